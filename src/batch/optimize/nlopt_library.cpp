#include "batch/optimize/nlopt_library.hpp"

#include <dlfcn.h>

#include "base/error.hpp"

namespace pawl {
namespace {

NloptLibrary load() {
  void* library = dlopen(PAWL_NLOPT_FILE, RTLD_NOW | RTLD_LOCAL);
  const auto find = [&]<class Function>(Function& function, const char* name) {
    function = library != nullptr ? reinterpret_cast<Function>(dlsym(library, name)) : nullptr;
    if (function != nullptr) return;
    throw Error("cannot load NLopt ({}); install it, which on Debian is the package libnlopt0", dlerror());
  };
  NloptLibrary nlopt{};
  find(nlopt.create, "nlopt_create");
  find(nlopt.destroy, "nlopt_destroy");
  find(nlopt.setObjective, "nlopt_set_min_objective");
  find(nlopt.addConstraints, "nlopt_add_inequality_mconstraint");
  find(nlopt.setLowerBounds, "nlopt_set_lower_bounds1");
  find(nlopt.setUpperBounds, "nlopt_set_upper_bounds1");
  find(nlopt.setFirstStep, "nlopt_set_initial_step1");
  find(nlopt.setTolerance, "nlopt_set_xtol_abs1");
  find(nlopt.setMostCalls, "nlopt_set_maxeval");
  find(nlopt.stop, "nlopt_force_stop");
  find(nlopt.optimize, "nlopt_optimize");
  return nlopt;
}

}  // namespace

const NloptLibrary& nloptLibrary() {
  static const NloptLibrary kLibrary = load();
  return kLibrary;
}

}  // namespace pawl
