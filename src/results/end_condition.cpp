#include "results/end_condition.hpp"

#include <algorithm>
#include <cmath>

namespace pawl {

bool EndCondition::holds(const Snapshot& now, double lead) const {
  const Snapshot then = now.at(lead);
  Reading condition(gauge.formula, then);
  if (!condition.take()) condition.fail("the UNTIL condition", {});
  return condition[0] != 0;
}

std::optional<double> EndCondition::observe(const Snapshot& now, double early, double late) {
  if (!holds(now, late)) {
    wasEverFalse_ = true;
    trueSince_.reset();
  } else if (wasEverFalse_ && !trueSince_) {
    double before = early, after = late;
    for (int halving = 0; halving < 50 && before < after; ++halving) {
      const double middle = (before + after) / 2;
      (holds(now, middle) ? after : before) = middle;
    }
    if (heldFor_ == 0) return after;
    trueSince_ = now.state.time + after;
  }
  if (!trueSince_ || *trueSince_ + heldFor_ - now.state.time > late) return {};
  return std::max(*trueSince_ + heldFor_ - now.state.time, early);
}

}  // namespace pawl
