#pragma once

// What an optimisation does before its first case.

#include "batch/optimize/optimization.hpp"
#include "batch/optimize/search.hpp"
#include "batch/sweep_folder.hpp"

namespace pawl {

/// Fills in the defaults, none of which depends on the machine. Throws if the budget is too small.
SearchPlan planSearch(const OptimizeOptions& options);

/// Makes the folder this optimisation's, or joins it there, and has the macro's files read from its copies.
/// Returns where earlier results were moved to, if anywhere.
std::optional<std::filesystem::path> startFolder(SweepFolder& folder, const OptimizeOptions& options,
                                                 const Program& program);

}  // namespace pawl
