// A plug-in that only adds functions. The environment may ask for one more: EXTRA is its name, ARGUMENTS their count.

#include <math.h>
#include <pawl_plugin.h>
#include <stdlib.h>

static double sine(void* user, const double* x) {
  (void)user;
  return sin(x[0]);
}

static double root(void* user, const double* x) {
  (void)user;
  return sqrt(x[0]);
}

static double digits(void* user, const double* x) {
  (void)user;
  double number = 0;
  for (int k = 0; k < 6; ++k) number = 10 * number + x[k];
  return number;
}

static double answer(void* user, const double* x) {
  (void)x;
  return *(const double*)user;
}

/// Wrong on purpose, to show whose slope is used.
static double seven(void* user, const double* x, int32_t which) {
  (void)user, (void)x;
  return 7 + which;
}

PAWL_DEFINE_PLUGIN_VERSION

void pawlPluginLoad(const PawlHost* pawl) {
  static double number = 42;
  const size_t size = sizeof(PawlFunction);
  const PawlFunction all[] = {{size, "sine", 1, NULL, sine},
                              {size, "root", 1, NULL, root},
                              {size, "digits", 6, NULL, digits},
                              {size, "answer", 0, &number, answer},
                              {size, "sloped", 1, NULL, sine, seven}};
  for (size_t k = 0; k < sizeof all / size; ++k) pawl->addFunction(pawl, &all[k]);

  const char *name = getenv("EXTRA"), *count = getenv("ARGUMENTS");
  const PawlFunction extra = {size, name, count != NULL ? (int32_t)strtol(count, NULL, 10) : 1, &number, answer};
  if (name != NULL) pawl->addFunction(pawl, &extra);
}
