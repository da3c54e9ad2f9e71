#pragma once

#include <filesystem>
#include <set>

#include "batch/case_runner.hpp"
#include "batch/journal.hpp"
#include "batch/pool.hpp"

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

  /// In a worker.
  Answer run(CaseRunner& runner, uint64_t number, const Case& values, int threads) const {
    const std::filesystem::path file = fileOf(number);
    return runner.run(values, threads, {file, every_}, found_.contains(file));
  }

  /// Once a case's answer is in the journal.
  void discard(const Reply& reply, JournalWriter& journal) const {
    constexpr double kQuickest = 1e-3;  // seconds; no case that has written or read one is faster
    std::error_code isMissing;
    if (reply.seconds < kQuickest || !std::filesystem::exists(fileOf(reply.id), isMissing)) return;
    journal.sync();
    std::filesystem::remove(fileOf(reply.id), isMissing);
  }

 private:
  std::filesystem::path fileOf(uint64_t number) const { return folder_ / fmt::format("{}.h5", number); }

  std::filesystem::path folder_;
  std::optional<double> every_;
  std::set<std::filesystem::path> found_;
};

}  // namespace pawl
