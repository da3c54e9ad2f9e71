#pragma once

// What `pawl sweep` does.

#include "batch/plan.hpp"
#include "batch/shard.hpp"

namespace pawl {

struct SweepOptions {
  MacroOptions macro;  // its `threads` are those of all jobs together
  PlanOptions plan;
  std::optional<int> jobs;
  std::optional<double> timeout;  // seconds for one case
  bool keepsFolders = false;

  Shard shard;
  bool continues = false;  // go on if the folder holds this same sweep, and refuse it if it holds anything else
};

/// Throws an Error for bad input, and if the folder cannot be written. What becomes of the cases is in the status.
Status runSweep(const SweepOptions& options, Console console);

}  // namespace pawl
