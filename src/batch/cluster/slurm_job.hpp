#pragma once

// The Slurm job that this process runs in. Its times are in seconds since 1970.

#include <cstdint>
#include <optional>
#include <string>

namespace pawl {

struct JobTimes {
  int64_t start = 0, end = 0;
};

/// How Slurm's commands name the job; empty outside one.
std::string slurmJobId();
/// How often it has been requeued.
int64_t slurmRestarts();

/// None if Slurm does not say.
std::optional<JobTimes> slurmJobTimes();
/// Whether it is a batch job, and neither its owner nor the cluster has forbidden that.
bool mayRequeueSlurmJob();
/// False if Slurm refuses. Otherwise all the job's processes get SIGTERM soon.
bool requeueSlurmJob();

}  // namespace pawl
