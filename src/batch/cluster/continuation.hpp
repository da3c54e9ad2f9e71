#pragma once

#include "language/macro.hpp"

namespace pawl {

/// A requeued Slurm job runs its script from the top. If it gave this command before, this changes the options so that
/// they go on with those results, as `pawl resume` would.
void continueIfRequeued(MacroOptions& options);

/// A number that grows as the run, sweep or optimisation in a folder goes on.
uint64_t workDoneIn(const std::filesystem::path& folder);
/// Whether another start of the job would get further than this one, which found `workBefore` in the folder.
bool hasGained(const std::filesystem::path& folder, uint64_t workBefore);

}  // namespace pawl
