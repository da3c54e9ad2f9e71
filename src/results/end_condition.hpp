#pragma once

#include <optional>

#include "results/gauge.hpp"

namespace pawl {

/// A run's UNTIL: it ends once the condition has turned true and stayed so for a time.
class EndCondition {
 public:
  EndCondition(Gauge condition, double heldFor) : gauge(std::move(condition)), heldFor_(heldFor) {}

  Gauge gauge;

  /// When to end, as Observer::observe gives it. In free flight that is the very instant, and else the cycle.
  std::optional<double> observe(const Snapshot& now, const Cycle& cycle);
  bool wasEverFalse() const { return wasEverFalse_; }

 private:
  bool holds(const Snapshot& now, double lead) const;

  double heldFor_;
  bool wasEverFalse_ = false;
  std::optional<double> trueSince_;
};

}  // namespace pawl
