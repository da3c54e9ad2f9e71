#pragma once

// What Slurm, mpirun or a container says about this process: which share of the work is its own, and on how many CPUs.

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>

namespace pawl {

/// One of several processes that run the same command.
struct Rank {
  int64_t index = 0, count = 1;  // from 0

  bool operator==(const Rank&) const = default;
};

/// Empty if the variable is not set, or for the second, is no whole number.
std::string environmentText(const char* name);
std::optional<int64_t> environmentNumber(const char* name);

/// Among the tasks that one `srun` or `mpirun` started together.
Rank rankAmongTasks();
/// Among the elements of a Slurm job array. Throws if its indices have gaps, as their order is then not to be seen.
Rank rankInArray();

/// The CPUs that are this process's own: at least one, and no more than `usable`, which is what its affinity allows.
int grantedCpus(int usable, const std::filesystem::path& root = "/");
/// The tightest CPU quota of the process's cgroup and of those above it, in CPUs. `root` is there for tests.
std::optional<double> cpuQuota(const std::filesystem::path& root = "/");

}  // namespace pawl
