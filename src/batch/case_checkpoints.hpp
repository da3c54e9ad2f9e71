#pragma once

#include <filesystem>
#include <set>

#include "batch/case_runner.hpp"

namespace pawl {

/// The checkpoints of cases that have no folder. A case gets one only if it lasts long, or is stopped.
class CaseCheckpoints {
 public:
  static constexpr double kSecondsToSave = 300;  // that a worker is given after a stop request

  CaseCheckpoints(const std::filesystem::path& results, std::optional<double> every)
      : folder_(results / kCheckpointFolder), every_(every) {
    std::error_code isMissing;
    for (const auto& entry : std::filesystem::directory_iterator(folder_, isMissing)) found_.insert(entry.path());
  }

  /// In a worker. A case whose checkpoint is damaged starts again.
  Answer run(CaseRunner& runner, uint64_t number, const Case& values, int threads) const {
    const std::filesystem::path file = fileOf(number);
    if (found_.contains(file)) {
      Answer answer = runner.run(values, threads, {file, every_}, true);
      if (answer.reason.find("cannot be loaded as a checkpoint") == std::string::npos) return answer;
    }
    return runner.run(values, threads, {file, every_});
  }

  /// A full disk is no fault of the case, which must stay to be done. So this saves the others' answers, and throws.
  static void checkDisk(const Answer& answer, const std::function<void()>& saveAnswers) {
    if (!answer.reason.starts_with("cannot write")) return;
    saveAnswers();
    throw Error(Status::SimulationFailed, "{}", answer.reason);
  }

  /// For a case that has its answer, after this many seconds.
  void discard(uint64_t number, double seconds, const std::function<void()>& syncAnswers) const {
    constexpr double kQuickest = 1e-3;  // no case that has written or read a checkpoint is faster
    std::error_code isMissing;
    if (seconds < kQuickest || !std::filesystem::exists(fileOf(number), isMissing)) return;
    syncAnswers();
    std::filesystem::remove(fileOf(number), isMissing);
  }

 private:
  std::filesystem::path fileOf(uint64_t number) const { return folder_ / fmt::format("{}.h5", number); }

  std::filesystem::path folder_;
  std::optional<double> every_;
  std::set<std::filesystem::path> found_;
};

}  // namespace pawl
