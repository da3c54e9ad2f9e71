#include "batch/cluster/time_limit.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <ostream>
#include <thread>

#include "batch/cluster/continuation.hpp"
#include "batch/cluster/surroundings.hpp"
#include "results/stop_request.hpp"

namespace pawl {
namespace {

constexpr int kMostRestarts = 100;  // the last guard against a job that spends its owner's allowance for ever

double now() { return std::chrono::duration<double>(std::chrono::system_clock::now().time_since_epoch()).count(); }

/// False if a signal cuts it short.
bool waitUntil(double time) {
  while (isOutOfTime() && now() < time) std::this_thread::sleep_for(std::chrono::milliseconds(50));
  return isOutOfTime();
}

}  // namespace

JobTimeLimit::JobTimeLimit(JobTimes times, std::filesystem::path folder)
    : times_(times), folder_(std::move(folder)), commandStart_(now()) {}

std::optional<JobTimeLimit> JobTimeLimit::watch(const std::filesystem::path& folder, std::ostream& notes) {
  if (slurmJobId().empty()) return {};
  const std::optional<JobTimes> times = slurmJobTimes();
  if (!times) notes << "note: squeue did not tell when this Slurm job ends; give --max-wall to stop in time\n";
  // An end in the past is no limit: the job was extended, or this shell has outlived it.
  if (!times || static_cast<double>(times->end) <= now()) return {};
  JobTimeLimit limit(*times, folder);
  stopAfter(limit.stopTime() - now());
  return limit;
}

double JobTimeLimit::secondsToSave() const {
  return std::clamp(static_cast<double>(times_.end - times_.start) / 20, 10.0, 300.0);
}

// The timer and the calendar are two clocks, which may drift apart a little.
bool JobTimeLimit::isReached() const { return isOutOfTime() && now() > stopTime() - secondsToSave() / 5; }

std::string JobTimeLimit::reasonNotToRequeue() const {
  if (!mayRequeueSlurmJob()) return "only a batch job that allows it can be requeued (sbatch --requeue)";
  if (slurmRestarts() >= kMostRestarts) return fmt::format("it has been requeued {} times already", kMostRestarts);
  // A command that began late is excused, as the script's earlier ones will have nothing to do next time.
  const auto start = static_cast<double>(times_.start);
  const bool hadAllTheTime = commandStart_ - start < std::max(2.0, (stopTime() - start) / 50);
  if (!hadAllTheTime || hasGained(folder_, commandStartForFiles_)) return "";
  return "it would do the same again: it began afresh although it had been requeued, or saved nothing in all its "
         "time. Keep the command and its --out the same for each start, or ask for more --time";
}

void JobTimeLimit::requeue(std::ostream& notes) const {
  const std::string job = slurmJobId(), reason = reasonNotToRequeue();
  notes << fmt::format("Slurm job {} is near its time limit, and is {}\n", job,
                       reason.empty() ? "to be requeued" : "not requeued, as " + reason);
  if (!reason.empty()) return;
  // Requeueing ends the other tasks too, which may still be saving. The first of them to ask does it for all.
  if (rankAmongTasks().count > 1 && !waitUntil(stopTime() + secondsToSave() / 2)) return;
  if (requeueSlurmJob()) {
    waitUntil(now() + 60);  // or the script would go on to its next line, with results that are not whole
  } else if (isOutOfTime()) {
    notes << fmt::format("scontrol did not requeue job {}; submit a job that runs `pawl resume`\n", job);
  }
}

}  // namespace pawl
