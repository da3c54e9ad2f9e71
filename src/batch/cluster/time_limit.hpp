#pragma once

#include <filesystem>
#include <iosfwd>
#include <optional>

#include "batch/cluster/slurm_job.hpp"

namespace pawl {

/// Stops a command shortly before its Slurm job would be killed, and has the job requeued to go on.
class JobTimeLimit {
 public:
  /// Sets the time to stop the command that writes to `folder`. None outside a job, or if its end is not known.
  static std::optional<JobTimeLimit> watch(const std::filesystem::path& folder, std::ostream& notes);

  /// Whether this is what has stopped the command, and no signal or --max-wall.
  bool isReached() const;
  /// Once the command has saved its work. It tells `notes` what comes of it, and if the job is requeued, returns only
  /// as Slurm ends this start.
  void requeue(std::ostream& notes) const;

 private:
  JobTimeLimit(JobTimes times, std::filesystem::path folder);

  double secondsToSave() const;
  double stopTime() const { return static_cast<double>(times_.end) - secondsToSave(); }
  std::string reasonNotToRequeue() const;

  JobTimes times_;
  std::filesystem::path folder_;
  double commandStart_;
  std::filesystem::file_time_type commandStartForFiles_ = std::filesystem::file_time_type::clock::now();
};

}  // namespace pawl
