#pragma once

// What `pawl sweep --slurm` does.

#include "batch/sweep.hpp"

namespace pawl {

struct Submission {
  std::vector<std::string> sbatchArguments;
  std::vector<std::string> resumeArguments;  // options of the command that `pawl resume` would not take over
};

/// Makes the sweep's folder, with copies of its inputs, and submits a job array that resumes it. Throws if that fails.
Status submitSweep(const SweepOptions& options, const Submission& submission, Console console);

}  // namespace pawl
