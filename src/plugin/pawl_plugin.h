// The interface between pawl and a plug-in: a shared library that `pawl run --plugin FILE` loads. C99 or C++.
//
// A plug-in holds PAWL_DEFINE_PLUGIN_VERSION once, defines pawlPluginLoad, and links nothing of pawl's.
//
// Versions. A plug-in works with every pawl of its major version whose minor version is at least its own; any other
// refuses it before calling anything but pawlPluginVersion. Within a major version nothing here changes its meaning or
// its place. A struct that starts with `size` may gain members at its end, for which 0 means "as before": zero such a
// struct, and set `size` to its sizeof.
//
// Repeatability. A macro gives the same bits on any number of threads and with any recording, provided that `forces`
// and all functions are pure: they change nothing, and what they give depends only on what they are given or read.
//
// Faults. A call of the host that is wrong, or made from the wrong callback, does nothing and returns zeros, as does
// every later call in that callback. pawl reports the first fault once the callback has returned. No exception ever
// leaves the host; no exception or longjmp may leave a callback.
//
// Numbers are in the macro's units, angles in radians, and vectors in world axes unless stated. Strings are UTF-8, and
// pawl copies those that it keeps.

#ifndef PAWL_PLUGIN_H
#define PAWL_PLUGIN_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/// 1000 * major + minor. A macro, so that #if can test it.
#define PAWL_PLUGIN_VERSION 1000  // NOLINT(modernize-macro-to-enum)

#ifdef __GNUC__
#define PAWL_EXPORT __attribute__((visibility("default")))
#else
#define PAWL_EXPORT
#endif

typedef struct PawlVector {
  double x, y, z;
} PawlVector;

/// Of unit length. It turns a vector from a body's own axes into the world's.
typedef struct PawlQuaternion {
  double w, x, y, z;
} PawlQuaternion;

/// A body, a marker or a STATE. It is never 0, and is good until `start` is next called.
typedef uint64_t PawlHandle;

/// The axes that a force or a moment is given in.
enum { PawlWorldAxes = 0, PawlBodyAxes = 1 };

typedef struct PawlHost PawlHost;

/// A function of the language. It is called at any time after loading, before `start` too, and perhaps from several
/// threads at once. So it must be pure, and must not call the host. Its arguments are finite.
typedef struct PawlFunction {
  size_t size;
  const char* name;   // letter case is ignored
  int32_t arguments;  // 0 to 6
  void* user;         // handed to `value` and `slope`
  /// NaN where it is not defined.
  double (*value)(void* user, const double* arguments);
  /// The derivative with respect to the argument `which`, from 0. If NULL, pawl takes central differences.
  double (*slope)(void* user, const double* arguments, int32_t which);
  /// The step of those differences, and of those for higher derivatives: about a thousandth of the distance over which
  /// the function bends. If 0, it is 1/2048, and grows with an argument beyond 1024.
  double step;
} PawlFunction;

/// Any member but `size` may be NULL. Callbacks are called one at a time, on the thread that runs the macro.
typedef struct PawlPlugin {
  size_t size;
  const char* name;  // for the log and for messages; by default the file's
  void* user;        // handed to each callback

  /// Before each RUN. `pawl check` calls it too, for the first.
  void (*start)(const PawlHost* pawl, void* user);
  /// Whenever forces are needed: also at trial states, back in time, and after `finish` if the macro reads an
  /// acceleration. A fault at a trial state is forgotten if a shorter step avoids it.
  void (*forces)(const PawlHost* pawl, void* user);
  /// Once after each step that counts, before the WHEN blocks and sampled control systems of that instant.
  void (*stepEnd)(const PawlHost* pawl, void* user);
  /// After each RUN that has not failed.
  void (*finish)(const PawlHost* pawl, void* user);
  /// Once, last of all, even after a failure.
  void (*unload)(void* user);
} PawlPlugin;

/// What a plug-in may ask of pawl, within pawlPluginLoad or a callback, and on that thread. Each function takes the
/// pointer that it was reached through.
struct PawlHost {
  size_t size;
  uint32_t version;  // pawl's PAWL_PLUGIN_VERSION

  // Anywhere.
  void (*log)(const PawlHost* pawl, const char* line);  // to run.log
  /// Ends the macro: with status 2 (bad input) from pawlPluginLoad or `start`, else with 3 (the simulation failed).
  void (*fail)(const PawlHost* pawl, const char* message);
  /// Such as "m_kg_s".
  const char* (*unitSystem)(const PawlHost* pawl);
  /// The size of a unit such as "mm" or "N*s/m", in the macro's units.
  double (*unit)(const PawlHost* pawl, const char* unit);

  // In pawlPluginLoad.
  void (*describe)(const PawlHost* pawl, const PawlPlugin* plugin);  // at most once
  void (*addFunction)(const PawlHost* pawl, const PawlFunction* function);

  // In `start`. Names are full ones, such as "ball[3]" or "bogie[1].frame".
  /// Whether this is `pawl check`, in which no step and no `finish` will follow.
  int32_t (*isCheck)(const PawlHost* pawl);
  /// Whether a name stands for anything. For the others here, one that does not is a fault.
  int32_t (*has)(const PawlHost* pawl, const char* name);
  PawlHandle (*findBody)(const PawlHost* pawl, const char* name);
  PawlHandle (*findMarker)(const PawlHost* pawl, const char* name);
  PawlHandle (*findState)(const PawlHost* pawl, const char* name);
  /// These three give the value of a PARAMETER or a variable. The text lasts as long as a handle.
  double (*number)(const PawlHost* pawl, const char* name);
  PawlVector (*vector)(const PawlHost* pawl, const char* name);
  const char* (*text)(const PawlHost* pawl, const char* name);

  // In any callback. `of` is a body, whose point is its centre of mass, or a marker, which also stands for its body.
  double (*time)(const PawlHost* pawl);
  /// 0 once the macro has deleted it. Any other use of it is then a fault.
  int32_t (*exists)(const PawlHost* pawl, PawlHandle handle);
  PawlVector (*position)(const PawlHost* pawl, PawlHandle of);
  PawlVector (*velocity)(const PawlHost* pawl, PawlHandle of);
  PawlVector (*spin)(const PawlHost* pawl, PawlHandle of);
  PawlQuaternion (*attitude)(const PawlHost* pawl, PawlHandle of);
  double (*mass)(const PawlHost* pawl, PawlHandle of);
  /// These two are of the point that is `offset` away, in the body's own axes.
  PawlVector (*pointPosition)(const PawlHost* pawl, PawlHandle of, PawlVector offset);
  PawlVector (*pointVelocity)(const PawlHost* pawl, PawlHandle of, PawlVector offset);
  /// `component` is 0 for a number, and 0 to 2 for a vector.
  double (*state)(const PawlHost* pawl, PawlHandle state, int32_t component);

  // In `forces`. Loads add up.
  void (*addForce)(const PawlHost* pawl, PawlHandle on, PawlVector force, int32_t axes);  // at its point
  /// `position` is in the world, whatever the axes of the force.
  void (*addForceAt)(const PawlHost* pawl, PawlHandle on, PawlVector position, PawlVector force, int32_t axes);
  void (*addMoment)(const PawlHost* pawl, PawlHandle on, PawlVector moment, int32_t axes);

  // In `start`, `stepEnd` and `finish`.
  /// A STATE is the place for what a plug-in remembers: it is part of the model's state, and the macro can read it.
  void (*setState)(const PawlHost* pawl, PawlHandle state, int32_t component, double value);

  // In `stepEnd`.
  /// Ends this RUN at this instant, as STOP does. The macro goes on.
  void (*stop)(const PawlHost* pawl);
};

PAWL_EXPORT uint32_t pawlPluginVersion(void);
/// Called once, before the macro is compiled.
PAWL_EXPORT void pawlPluginLoad(const PawlHost* pawl);

#define PAWL_DEFINE_PLUGIN_VERSION \
  uint32_t pawlPluginVersion(void) { return PAWL_PLUGIN_VERSION; }

#ifdef __cplusplus
}
#endif

#endif
