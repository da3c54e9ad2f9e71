#pragma once

#include "language/macro.hpp"

namespace pawl {

/// A requeued Slurm job runs its script from the top. If it gave this command before, this changes the options so that
/// they go on with those results, as `pawl resume` would.
void continueIfRequeued(MacroOptions& options);

/// Whether the command in `folder` has saved work since then, so that another start of the job would get further.
bool hasGained(const std::filesystem::path& folder, std::filesystem::file_time_type since);

}  // namespace pawl
