#pragma once

#include <string>
#include <vector>

#include "batch/answer.hpp"
#include "batch/optimize/goal.hpp"

namespace pawl {

/// One point of the search, with a case for each repeat.
struct Trial {
  /// `answers` must outlive it, and stay as they are.
  Trial(Stage madeIn, Point at, std::vector<NamedDatum> values, std::vector<const Answer*> answers, const Goal& goal);

  Stage stage;
  Point point;
  std::vector<NamedDatum> parameters;
  std::vector<const Answer*> cases;
  std::vector<NamedDatum> means, standardErrors;  // of the results that all its cases have
  Score score;
};

/// The trials so far, in the order of the search.
class History {
 public:
  void add(Trial trial);

  const std::vector<Trial>& trials() const { return trials_; }
  /// The earliest of the best, which may be infeasible. Null while all have failed.
  const Trial* best() const { return best_ ? &trials_[*best_] : nullptr; }
  const Trial* bestFeasible() const { return best_ && best()->score.isFeasible() ? best() : nullptr; }
  /// Of the first case of a trial, from 1.
  size_t caseNumberOf(const Trial& trial) const { return (&trial - trials_.data()) * trial.cases.size() + 1; }

  size_t cases = 0, failures = 0, warnings = 0;

 private:
  std::vector<Trial> trials_;
  std::optional<size_t> best_;
};

}  // namespace pawl
