#include "batch/cluster/slurm_job.hpp"

#include <sstream>

#include "batch/cluster/slurm_tool.hpp"
#include "batch/cluster/surroundings.hpp"

namespace pawl {
namespace {

/// The user's own defaults for squeue could hide the job.
std::istringstream askSqueue(const std::string& fields) {
  const ToolReply reply = callTool({"squeue", "--noheader", "--jobs=" + slurmJobId(), "--Format=" + fields},
                                   {"SLURM_TIME_FORMAT=%s"}, {"SLURM_TIME_FORMAT=", "SQUEUE_"});
  return std::istringstream(reply.output);
}

}  // namespace

std::string slurmJobId() {
  const std::string job = environmentText("SLURM_JOB_ID");
  // One element of an array has the array's own number, which would name them all.
  const bool namesArray = !job.empty() && job == environmentText("SLURM_ARRAY_JOB_ID");
  return namesArray ? job + "_" + environmentText("SLURM_ARRAY_TASK_ID") : job;
}

int64_t slurmRestarts() { return environmentNumber("SLURM_RESTART_COUNT").value_or(0); }

std::optional<JobTimes> slurmJobTimes() {
  // Slurm 22.05 lacks these two. Where they are set, the controller is spared a question for each command.
  const std::optional<int64_t> start = environmentNumber("SLURM_JOB_START_TIME"),
                               end = environmentNumber("SLURM_JOB_END_TIME");
  if (start && end) return JobTimes{*start, *end};
  JobTimes times;
  std::istringstream reply = askSqueue("StartTime,EndTime");
  if (!(reply >> times.start)) return {};
  if (!(reply >> times.end)) times.end = INT32_MAX;  // a word, for a job without a limit
  return times;
}

bool mayRequeueSlurmJob() {
  int isBatch = 0, mayRequeue = 0;
  askSqueue("BatchFlag,Requeue") >> isBatch >> mayRequeue;
  return isBatch != 0 && mayRequeue != 0;
}

bool requeueSlurmJob() { return callTool({"scontrol", "requeue", slurmJobId()}).succeeded; }

}  // namespace pawl
