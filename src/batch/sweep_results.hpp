#pragma once

#include "batch/census.hpp"
#include "batch/sweep_folder.hpp"

namespace pawl {

/// Turns the journals of all shards into sweep.csv, sweep.h5 and summary.json, and warns of parameters that changed
/// nothing. While cases are missing it writes them only if `acceptsGaps`. Returns what it has counted.
Census gatherResults(const SweepFolder& folder, const Plan& plan, const CaseRunner& runner, Output& output,
                     bool acceptsGaps);

}  // namespace pawl
