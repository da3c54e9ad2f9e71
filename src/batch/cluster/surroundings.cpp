#include "batch/cluster/surroundings.hpp"

#include <unistd.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <cstdlib>
#include <fstream>

#include "base/error.hpp"

namespace pawl {
namespace {

namespace fs = std::filesystem;

std::optional<Rank> rankFrom(const char* indexName, const char* countName) {
  const std::optional<int64_t> index = environmentNumber(indexName), count = environmentNumber(countName);
  if (!index || !count) return {};
  if (*index < 0 || *index >= *count)
    throw Error("{}={} does not fit {}={}; unset them, or give --shard", indexName, *index, countName, *count);
  return Rank{*index, *count};
}

int64_t tasksOnThisNode() {
  for (const char* name : {"OMPI_COMM_WORLD_LOCAL_SIZE", "MPI_LOCALNRANKS"}) {
    if (const std::optional<int64_t> count = environmentNumber(name)) return std::max<int64_t>(*count, 1);
  }
  if (environmentNumber("SLURM_PTY_PORT")) return 1;
  return std::ranges::count(environmentText("SLURM_GTIDS"), ',') + 1;
}

/// Version 2 has "QUOTA PERIOD" in one file, with "max" for none. Version 1 has two files, and -1 for none.
std::optional<double> quotaOf(const fs::path& group, bool isVersion2) {
  double quota = 0, period = 0;
  if (isVersion2) {
    std::ifstream(group / "cpu.max") >> quota >> period;
  } else {
    std::ifstream(group / "cpu.cfs_quota_us") >> quota;
    if (quota > 0) std::ifstream(group / "cpu.cfs_period_us") >> period;
  }
  return quota > 0 && period > 0 ? std::optional(quota / period) : std::nullopt;
}

}  // namespace

std::string environmentText(const char* name) {
  const char* text = std::getenv(name);
  return text == nullptr ? "" : text;
}

std::optional<int64_t> environmentNumber(const char* name) {
  const std::string text = environmentText(name);
  int64_t number = 0;
  const auto [end, problem] = std::from_chars(text.data(), text.data() + text.size(), number);
  return problem == std::errc() && *end == '\0' ? std::optional(number) : std::nullopt;
}

Rank rankAmongTasks() {
  // mpirun comes first: inside a job it starts its own daemons with srun, and its ranks inherit their variables.
  if (const auto rank = rankFrom("OMPI_COMM_WORLD_RANK", "OMPI_COMM_WORLD_SIZE")) return *rank;
  if (const auto rank = rankFrom("PMI_RANK", "PMI_SIZE")) return *rank;
  // The shell of `srun --pty` is one of its step's tasks, but what is typed there runs in no other.
  if (environmentNumber("SLURM_PTY_PORT")) return {};
  // Not SLURM_NTASKS, which the lone process of a batch script has too.
  return rankFrom("SLURM_PROCID", "SLURM_STEP_NUM_TASKS").value_or(Rank{});
}

Rank rankInArray() {
  const std::optional<int64_t> id = environmentNumber("SLURM_ARRAY_TASK_ID");
  if (!id) return {};
  const int64_t first = environmentNumber("SLURM_ARRAY_TASK_MIN").value_or(0),
                last = environmentNumber("SLURM_ARRAY_TASK_MAX").value_or(0),
                count = environmentNumber("SLURM_ARRAY_TASK_COUNT").value_or(0),
                step = std::max<int64_t>(environmentNumber("SLURM_ARRAY_TASK_STEP").value_or(1), 1);
  if (*id < first || *id > last || (*id - first) % step != 0 || (last - first) / step + 1 != count) {
    throw Error(
        "the {} indices of this job array are no range such as 0-9 or 10-50:5, so index {} names no share of the "
        "work; submit a range, which shares out all that is left to do, or give each element its --shard I/N",
        count, *id);
  }
  return {(*id - first) / step, count};
}

int grantedCpus(int usable, const fs::path& root) {
  // Where the launcher binds each task to its CPUs, `usable` is that share already, and must not be divided again.
  int64_t onNode = environmentNumber("SLURM_CPUS_ON_NODE").value_or(sysconf(_SC_NPROCESSORS_ONLN));
  if (const std::optional<double> quota = cpuQuota(root)) onNode = std::min<int64_t>(onNode, std::llround(*quota));
  const int64_t own = std::min(onNode / tasksOnThisNode(), environmentNumber("SLURM_CPUS_PER_TASK").value_or(usable));
  return static_cast<int>(std::clamp<int64_t>(own, 1, usable));
}

std::optional<double> cpuQuota(const fs::path& root) {
  std::optional<double> least;
  std::ifstream groups(root / "proc/self/cgroup");
  for (std::string number, controllers, path;
       std::getline(groups, number, ':') && std::getline(groups, controllers, ':') && std::getline(groups, path);) {
    const bool isVersion2 = controllers.empty();
    if (!isVersion2 && ("," + controllers + ",").find(",cpu,") == std::string::npos) continue;
    // A container may see its group's full path, though only that group is mounted: then the top has the quota.
    for (fs::path group = fs::path(path).relative_path();; group = group.parent_path()) {
      const std::optional<double> quota = quotaOf(root / "sys/fs/cgroup" / controllers / group, isVersion2);
      if (quota) least = std::min(*quota, least.value_or(*quota));
      if (group.empty()) break;
    }
  }
  return least;
}

}  // namespace pawl
