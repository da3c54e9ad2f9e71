#pragma once

#include <cstdint>

#include "batch/answer.hpp"
#include "results/output.hpp"

namespace pawl {

/// What a sweep shows while it runs: a bar on a terminal and lines elsewhere, what cases print, and the first faults.
class SweepProgress {
 public:
  /// Some of the `total` cases may be done already.
  SweepProgress(Output& output, uint64_t total, uint64_t done, uint64_t failed)
      : output_(output),
        total_(total),
        doneBefore_(done),
        done_(done),
        failed_(failed),
        began_(output.secondsSinceStart()) {}

  void add(uint64_t number, const Answer& answer);
  void update();

  uint64_t done() const { return done_; }
  uint64_t failed() const { return failed_; }

 private:
  Output& output_;
  uint64_t total_, doneBefore_, done_, failed_;
  uint64_t shownFailures_ = 0, shownWarnings_ = 0;
  double began_, nextBar_ = 0.3, nextLine_ = 5;
};

}  // namespace pawl
