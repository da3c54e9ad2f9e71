#include "batch/cluster/surroundings.hpp"

#include <doctest/doctest.h>
#include <unistd.h>

#include <cstdlib>
#include <fstream>
#include <map>

#include "base/error.hpp"

namespace pawl {
namespace {

namespace fs = std::filesystem;
using Texts = std::map<std::string, std::string>;

/// What `read` gives when these are the only variables, even if the tests themselves run in a job.
template <class Read>
auto under(const Texts& variables, Read read) {
  struct Restorer {
    char** before = environ;
    ~Restorer() { environ = before; }
  } const restorer;
  std::vector<std::string> entries;
  for (const auto& [name, value] : variables) entries.push_back(fmt::format("{}={}", name, value));
  std::vector<char*> pointers(entries.size() + 1, nullptr);
  for (size_t k = 0; k < entries.size(); ++k) pointers[k] = entries[k].data();
  environ = pointers.data();
  return read();
}

Rank inArray(int id, int first, int last, int step, int count) {
  return under({{"SLURM_ARRAY_TASK_ID", std::to_string(id)},
                {"SLURM_ARRAY_TASK_MIN", std::to_string(first)},
                {"SLURM_ARRAY_TASK_MAX", std::to_string(last)},
                {"SLURM_ARRAY_TASK_STEP", std::to_string(step)},
                {"SLURM_ARRAY_TASK_COUNT", std::to_string(count)}},
               rankInArray);
}

double quotaWith(const Texts& files) {
  const fs::path root = fs::temp_directory_path() / fmt::format("pawl_cgroup_{}", getpid());
  for (const auto& [name, text] : files) {
    fs::create_directories((root / name).parent_path());
    std::ofstream(root / name) << text;
  }
  const double quota = cpuQuota(root).value_or(0);
  fs::remove_all(root);
  return quota;
}

TEST_CASE("an array may have any first index and step, but no gaps") {
  CHECK(under({}, rankInArray) == Rank{0, 1});
  CHECK(inArray(0, 0, 9, 1, 10) == Rank{0, 10});
  CHECK(inArray(10, 1, 10, 1, 10) == Rank{9, 10});
  CHECK(inArray(6, 3, 9, 3, 3) == Rank{1, 3});
  CHECK_THROWS_AS(inArray(2, 1, 7, 1, 3), Error);
  CHECK_THROWS_AS(inArray(4, 3, 9, 3, 3), Error);
}

TEST_CASE("tasks are those that srun or mpirun started") {
  CHECK(under({{"SLURM_PROCID", "0"}, {"SLURM_NTASKS", "4"}}, rankAmongTasks) == Rank{0, 1});
  Texts step{{"SLURM_PROCID", "2"}, {"SLURM_STEP_NUM_TASKS", "4"}};
  CHECK(under(step, rankAmongTasks) == Rank{2, 4});
  const auto withinStep = [&](Texts more) {
    return more.insert(step.begin(), step.end()), under(more, rankAmongTasks);
  };
  CHECK(withinStep({{"SLURM_PTY_PORT", "4000"}}) == Rank{0, 1});
  CHECK(withinStep({{"OMPI_COMM_WORLD_RANK", "7"}, {"OMPI_COMM_WORLD_SIZE", "8"}}) == Rank{7, 8});
  CHECK(withinStep({{"PMI_RANK", "5"}, {"PMI_SIZE", "6"}}) == Rank{5, 6});
  CHECK(withinStep({{"PMI_RANK", "x"}, {"PMI_SIZE", ""}}) == Rank{2, 4});
  CHECK_THROWS_AS(withinStep({{"PMI_RANK", "6"}, {"PMI_SIZE", "6"}}), Error);
}

TEST_CASE("tasks divide their node's CPUs") {
  const auto cpus = [](const Texts& variables, int usable) {
    return under(variables, [&] { return grantedCpus(usable, "/nowhere"); });
  };
  CHECK(cpus({{"SLURM_CPUS_ON_NODE", "12"}}, 64) == 12);
  CHECK(cpus({{"SLURM_CPUS_ON_NODE", "12"}, {"SLURM_CPUS_PER_TASK", "4"}}, 64) == 4);
  CHECK(cpus({{"SLURM_CPUS_ON_NODE", "12"}, {"SLURM_GTIDS", "4,5,6,7"}}, 64) == 3);
  CHECK(cpus({{"SLURM_CPUS_ON_NODE", "12"}, {"SLURM_GTIDS", "4,5,6,7"}}, 3) == 3);
  CHECK(cpus({{"SLURM_CPUS_ON_NODE", "12"}, {"SLURM_GTIDS", "0"}, {"OMPI_COMM_WORLD_LOCAL_SIZE", "2"}}, 64) == 6);
  CHECK(cpus({{"SLURM_CPUS_ON_NODE", "12"}, {"MPI_LOCALNRANKS", "24"}}, 64) == 1);
  CHECK(cpus({{"SLURM_CPUS_ON_NODE", "12"}}, 2) == 2);
}

TEST_CASE("the tightest quota among a cgroup and those above it counts") {
  CHECK(quotaWith({{"proc/self/cgroup", "0::/\n"}, {"sys/fs/cgroup/cpu.max", "max 100000\n"}}) == 0);
  CHECK(quotaWith({{"proc/self/cgroup", "0::/a/b\n"},
                   {"sys/fs/cgroup/a/cpu.max", "250000 100000\n"},
                   {"sys/fs/cgroup/a/b/cpu.max", "400000 100000\n"}}) == 2.5);
  CHECK(quotaWith({{"proc/self/cgroup", "3:cpuset:/\n2:cpu,cpuacct:/docker/1f\n0::/\n"},
                   {"sys/fs/cgroup/cpu,cpuacct/cpu.cfs_quota_us", "150000\n"},
                   {"sys/fs/cgroup/cpu,cpuacct/cpu.cfs_period_us", "50000\n"}}) == 3);
  CHECK(quotaWith({{"proc/self/cgroup", "1:cpu:/\n"}, {"sys/fs/cgroup/cpu/cpu.cfs_quota_us", "-1\n"}}) == 0);
}

}  // namespace
}  // namespace pawl
