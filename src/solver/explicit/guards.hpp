#pragma once

#include "solver/explicit/sweep.hpp"
#include "solver/observer.hpp"

namespace pawl {

/// Ends a run that has gone wrong, with the body, the time and a remedy.
class Guards {
 public:
  Guards(const Model& model, const Slots& slots, const PairRules& rules, double smallestSize, Observer& observer)
      : model_(model), slots_(slots), rules_(rules), smallestSize_(smallestSize), observer_(observer) {}

  /// After each cycle, whose drift took `step`.
  void check(double time, double step, const SweepFindings& found) const {
    if (!std::isfinite(found.speedSpread)) checkFinite(time);
    if (found.contact.deepest.value > kWarnedOverlap) judgeOverlap(time, found.contact.deepest);
    if (found.speedSpread * step > kFatalOverlap * smallestSize_) checkLeaps(time + step, step);
  }

  void checkFinite(double time) const;

 private:
  void judgeOverlap(double time, const Worst& deepest) const;
  void checkLeaps(double time, double step) const;

  const Model& model_;
  const Slots& slots_;
  const PairRules& rules_;
  double smallestSize_;
  Observer& observer_;
};

}  // namespace pawl
