// A plug-in that does what the macro's variable `act` says, to the body or marker that `who` names.

#include <math.h>
#include <pawl_plugin.h>
#include <stdlib.h>
#include <string.h>

typedef struct Actor {
  const char* act;
  PawlHandle who, memory;
  PawlVector load;
} Actor;

static int does(const Actor* actor, const char* act) { return strcmp(actor->act, act) == 0; }

static void start(const PawlHost* pawl, void* user) {
  Actor* actor = user;
  actor->act = pawl->text(pawl, "act");
  pawl->log(pawl, pawl->unitSystem(pawl));
  if (does(actor, "keep handles") && actor->who != 0) return;
  const char* who = pawl->text(pawl, "who");
  actor->who = pawl->has(pawl, "is_marker") ? pawl->findMarker(pawl, who) : pawl->findBody(pawl, who);
  actor->memory = pawl->findState(pawl, "memory");
  actor->load = pawl->vector(pawl, "load");
  if (pawl->isCheck(pawl) && does(actor, "refuse check")) pawl->fail(pawl, "only checked");
}

static void forces(const PawlHost* pawl, void* user) {
  const Actor* actor = user;
  const PawlHandle who = actor->who;
  const PawlVector offset = {0, 1, 0};
  if (does(actor, "push") || does(actor, "keep handles")) pawl->addForce(pawl, who, actor->load, PawlWorldAxes);
  if (does(actor, "push if there") && pawl->exists(pawl, who)) pawl->addForce(pawl, who, actor->load, PawlWorldAxes);
  if (does(actor, "thrust")) pawl->addForce(pawl, who, actor->load, PawlBodyAxes);
  if (does(actor, "lever")) pawl->addForceAt(pawl, who, pawl->pointPosition(pawl, who, offset), actor->load, 0);
  if (does(actor, "twist")) pawl->addMoment(pawl, who, actor->load, PawlBodyAxes);
  if (does(actor, "latch")) pawl->addForce(pawl, who, (PawlVector){pawl->state(pawl, actor->memory, 0), 0, 0}, 0);
  if (does(actor, "blow up")) pawl->addForce(pawl, who, (PawlVector){pawl->time(pawl) > 0.5 ? NAN : 0, 0, 0}, 0);
  if (does(actor, "bad handle")) pawl->position(pawl, 999);
  if (does(actor, "wrong handle")) pawl->position(pawl, actor->memory);
  if (does(actor, "bad axes")) pawl->addForce(pawl, who, actor->load, 2);
  if (does(actor, "bad component")) pawl->state(pawl, actor->memory, 1);
  if (does(actor, "set in forces")) pawl->setState(pawl, actor->memory, 0, 1);
}

static void stepEnd(const PawlHost* pawl, void* user) {
  const Actor* actor = user;
  const double memory = pawl->state(pawl, actor->memory, 0), time = pawl->time(pawl);
  if (does(actor, "count")) pawl->setState(pawl, actor->memory, 0, memory + 1);
  if (time < 0.5) return;
  if (does(actor, "latch") && memory == 0) pawl->setState(pawl, actor->memory, 0, time);
  if (does(actor, "stop")) pawl->stop(pawl);
  if (does(actor, "fail")) pawl->fail(pawl, "the valve has stuck");
}

static void finish(const PawlHost* pawl, void* user) {
  const Actor* actor = user;
  const PawlVector offset = {0, 1, 0};
  if (does(actor, "lever")) pawl->setState(pawl, actor->memory, 0, pawl->pointVelocity(pawl, actor->who, offset).x);
  pawl->log(pawl, "finished");
}

PAWL_DEFINE_PLUGIN_VERSION

void pawlPluginLoad(const PawlHost* pawl) {
  const PawlPlugin plugin = {sizeof plugin, "actor", calloc(1, sizeof(Actor)), start, forces, stepEnd, finish, free};
  pawl->describe(pawl, &plugin);
}
