#pragma once

#include <nlopt.h>

namespace pawl {

/// The functions of NLopt that pawl calls. Debian has it only as a shared library, which would slow every start of
/// pawl if it were linked, so it is loaded on first use.
struct NloptLibrary {
  decltype(&nlopt_create) create;
  decltype(&nlopt_destroy) destroy;
  decltype(&nlopt_set_min_objective) setObjective;
  decltype(&nlopt_add_inequality_mconstraint) addConstraints;
  decltype(&nlopt_set_lower_bounds1) setLowerBounds;
  decltype(&nlopt_set_upper_bounds1) setUpperBounds;
  decltype(&nlopt_set_initial_step1) setFirstStep;
  decltype(&nlopt_set_xtol_abs1) setTolerance;
  decltype(&nlopt_set_maxeval) setMostCalls;
  decltype(&nlopt_force_stop) stop;
  decltype(&nlopt_optimize) optimize;
};

/// Throws an Error if it is not installed.
const NloptLibrary& nloptLibrary();

}  // namespace pawl
