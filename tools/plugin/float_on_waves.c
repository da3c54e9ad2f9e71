// A float that heaves and rolls on waves which travel along Y. Z is up, and the calm surface is at Z = 0.

#include <math.h>
#include <pawl_plugin.h>
#include <stdio.h>
#include <stdlib.h>

static const double kTurn = 6.283185307179586;

typedef struct Sea {
  PawlHandle body, highest;
  double gravity, amplitude, frequency, waveNumber, harmonics;
  double heaveStiffness, heaveDamping, rollStiffness, rollDamping;
} Sea;

/// WAVE(phase, harmonics): the shape of a wave whose first harmonic has an amplitude of 1.
static double wave(void* user, const double* x) {
  (void)user;
  double sum = 0;
  for (int i = 1; i <= fmin(x[1], 1000); ++i) sum += sin(i * x[0]) / (i * i);
  return sum;
}

static double waveSlope(void* user, const double* x, int32_t which) {
  (void)user;
  double sum = 0;
  for (int i = 1; i <= fmin(x[1], 1000); ++i) sum += cos(i * x[0]) / i;
  return which == 0 ? sum : 0;
}

static void start(const PawlHost* pawl, void* user) {
  Sea* sea = user;
  sea->body = pawl->findBody(pawl, "float");
  sea->highest = pawl->findState(pawl, "highest");
  sea->gravity = pawl->number(pawl, "g");
  sea->amplitude = pawl->number(pawl, "amplitude");
  sea->harmonics = pawl->number(pawl, "harmonics");
  sea->heaveStiffness = pawl->number(pawl, "heave_stiffness");
  sea->heaveDamping = pawl->number(pawl, "heave_damping");
  sea->rollStiffness = pawl->number(pawl, "roll_stiffness");
  sea->rollDamping = pawl->number(pawl, "roll_damping");
  const double period = pawl->number(pawl, "period");
  if (period <= 0 || sea->gravity <= 0) {
    pawl->fail(pawl, "there are no such waves; make period and g positive");
    return;
  }
  sea->frequency = kTurn / period;
  sea->waveNumber = sea->frequency * sea->frequency / sea->gravity;  // in deep water
}

static void forces(const PawlHost* pawl, void* user) {
  const Sea* sea = user;
  const PawlVector position = pawl->position(pawl, sea->body);
  const double at[] = {sea->frequency * pawl->time(pawl) - sea->waveNumber * position.y, sea->harmonics};
  const double surface = sea->amplitude * wave(NULL, at);
  const double slope = -sea->waveNumber * sea->amplitude * waveSlope(NULL, at, 0);

  const double lift = pawl->mass(pawl, sea->body) * sea->gravity + sea->heaveStiffness * (surface - position.z) -
                      sea->heaveDamping * pawl->velocity(pawl, sea->body).z;
  pawl->addForce(pawl, sea->body, (PawlVector){0, 0, lift}, PawlWorldAxes);

  const PawlQuaternion attitude = pawl->attitude(pawl, sea->body);
  const double roll = 2 * atan2(attitude.x, attitude.w);
  const double moment = sea->rollStiffness * (slope - roll) - sea->rollDamping * pawl->spin(pawl, sea->body).x;
  pawl->addMoment(pawl, sea->body, (PawlVector){moment, 0, 0}, PawlWorldAxes);
}

static void stepEnd(const PawlHost* pawl, void* user) {
  const Sea* sea = user;
  const double highest = fmax(pawl->state(pawl, sea->highest, 0), pawl->position(pawl, sea->body).z);
  pawl->setState(pawl, sea->highest, 0, highest);
}

static void finish(const PawlHost* pawl, void* user) {
  const Sea* sea = user;
  char line[80];
  const double metres = pawl->state(pawl, sea->highest, 0) / pawl->unit(pawl, "m");
  if (snprintf(line, sizeof line, "the float has risen by up to %.3g m", metres) > 0) pawl->log(pawl, line);
}

PAWL_DEFINE_PLUGIN_VERSION

void pawlPluginLoad(const PawlHost* pawl) {
  Sea* sea = calloc(1, sizeof(Sea));
  if (sea == NULL) {
    pawl->fail(pawl, "out of memory");
    return;
  }
  const PawlPlugin plugin = {.size = sizeof plugin,
                             .name = "float_on_waves",
                             .user = sea,
                             .start = start,
                             .forces = forces,
                             .stepEnd = stepEnd,
                             .finish = finish,
                             .unload = free};
  pawl->describe(pawl, &plugin);
  const PawlFunction shape = {.size = sizeof shape, .name = "WAVE", .arguments = 2, .value = wave, .slope = waveSlope};
  pawl->addFunction(pawl, &shape);
}
