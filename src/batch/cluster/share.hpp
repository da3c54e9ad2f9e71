#pragma once

#include <optional>

#include "batch/shard.hpp"

namespace pawl {

/// This process's share among the tasks of `srun` or `mpirun`, which run at the same time. None if it is alone.
std::optional<Shard> shardAmongTasks();
/// Its share among the tasks of all elements of its job array, or else the same. An array of one element has a share
/// too, since it may be a part that was submitted again, and must join what the others have done.
std::optional<Shard> shardInJob();

}  // namespace pawl
