#include "results/end_condition.hpp"

#include <algorithm>
#include <cmath>

namespace pawl {

bool EndCondition::holds(const Snapshot& now, double lead) const {
  const double value = gauge.read({now.model, now.state, lead}).x;
  if (std::isnan(value)) {
    throw Error(Status::SimulationFailed,
                "at time {}: the UNTIL condition is not defined; guard its roots and divisions with CHOOSE",
                now.model.units.show(now.time(), dimension::kTime));
  }
  return value != 0;
}

std::optional<double> EndCondition::observe(const Snapshot& now, const Cycle& cycle) {
  if (!holds(now, 0)) {
    wasEverFalse_ = true;
    trueSince_.reset();
  } else if (wasEverFalse_ && !trueSince_) {
    double early = cycle.isFree ? -cycle.elapsed : 0, late = 0;
    for (int halving = 0; halving < 50 && early < late; ++halving) {
      const double middle = (early + late) / 2;
      (holds(now, middle) ? late : early) = middle;
    }
    if (heldFor_ == 0) return late;
    trueSince_ = cycle.time + late;
  }
  if (!trueSince_ || cycle.time < *trueSince_ + heldFor_) return {};
  return cycle.isFree ? std::max(*trueSince_ + heldFor_ - cycle.time, -cycle.elapsed) : 0;
}

}  // namespace pawl
