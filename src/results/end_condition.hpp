#pragma once

#include <optional>

#include "base/keeper.hpp"
#include "results/gauge.hpp"

namespace pawl {

/// A run's UNTIL: it ends once the condition has turned true and stayed so for a time.
class EndCondition {
 public:
  EndCondition() = default;
  EndCondition(Gauge condition, double heldFor) : gauge(std::move(condition)), heldFor_(heldFor) {}

  Gauge gauge;

  /// Looks at the lead `late`, and if it has turned true, for the instant since `early`. Returns the lead to end at.
  std::optional<double> observe(const Snapshot& now, double early, double late);
  /// When it will have held for long enough, if it is true now.
  std::optional<double> deadline() const { return trueSince_ ? std::optional(*trueSince_ + heldFor_) : std::nullopt; }
  bool wasEverFalse() const { return wasEverFalse_; }
  void keep(Archive& archive);

 private:
  bool holds(const Snapshot& now, double lead) const;

  double heldFor_ = 0;
  bool wasEverFalse_ = false;
  std::optional<double> trueSince_;
};

}  // namespace pawl
