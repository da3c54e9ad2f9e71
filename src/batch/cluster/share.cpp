#include "batch/cluster/share.hpp"

#include "base/error.hpp"
#include "batch/cluster/surroundings.hpp"

namespace pawl {
namespace {

Shard shardOf(Rank element, Rank task) {
  const auto most = static_cast<int64_t>(Shard::kMost);
  if (task.count > most / element.count)
    throw Error("the job has more than {} tasks, which is the most that can share a folder; ask for fewer", most);
  return {static_cast<uint64_t>(element.index * task.count + task.index + 1),
          static_cast<uint64_t>(element.count * task.count)};
}

}  // namespace

std::optional<Shard> shardAmongTasks() {
  const Rank task = rankAmongTasks();
  return task.count > 1 ? std::optional(shardOf({}, task)) : std::nullopt;
}

std::optional<Shard> shardInJob() {
  return environmentNumber("SLURM_ARRAY_TASK_ID") ? shardOf(rankInArray(), rankAmongTasks()) : shardAmongTasks();
}

}  // namespace pawl
