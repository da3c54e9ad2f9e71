#pragma once

#include <functional>
#include <span>

#include "batch/case_checkpoints.hpp"
#include "batch/optimize/answer_book.hpp"
#include "batch/optimize/optimization.hpp"
#include "batch/optimize/roll_call.hpp"

namespace pawl {

/// A case, as bytes that are the same in every task. Repeats count from 0.
std::string requestFor(const Case& values, uint32_t repeat);

/// This process's part in an optimisation: it gets answers from the journals, its own workers, or the other tasks.
class Task {
 public:
  /// `runner` knows the varied parameters. `onTick` is called often while it waits, and told whether
  /// this is the first task that is alive.
  Task(const OptimizeOptions& options, CaseRunner& runner, SweepFolder& folder, Output& output,
       std::function<void(bool leads)> onTick);

  /// The answer to each, which lasts as long as the task. Nothing after a request to stop, or a revision.
  std::optional<std::vector<const Answer*>> answer(std::span<const std::string> requests);

  /// See AnswerBook.
  bool takeRevision() { return book_.takeRevision(); }

 private:
  std::string work(std::string_view job);
  void run(std::span<const std::string* const> requests);
  void tick();

  const OptimizeOptions& options_;
  CaseRunner& runner_;
  std::map<uint32_t, CaseRunner> repeats_;  // a worker's, for the seeds after the first
  Output& output_;
  std::function<void(bool)> onTick_;
  AnswerBook book_;
  CaseCheckpoints checkpoints_;  // each by the hash of its request
  RollCall rollCall_;
  int workers_;
  Pool pool_;
};

}  // namespace pawl
