#pragma once

// What an optimisation does before its first case.

#include "batch/optimize/optimization.hpp"
#include "batch/optimize/search.hpp"

namespace pawl {

/// Fills in the defaults, none of which depends on the machine. Throws if the budget is too small.
SearchPlan planSearch(const OptimizeOptions& options);

/// All that decides the history, apart from the macro.
std::string packPlan(const OptimizeOptions& options);

}  // namespace pawl
