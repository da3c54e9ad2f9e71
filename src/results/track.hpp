#pragma once

#include <algorithm>
#include <cmath>

#include "results/gauge.hpp"

namespace pawl {

/// The extremes and the mean over time of one expression during one run, for each component.
struct Track {
  Gauge gauge;
  bool hasRun = false;
  Vec3 least, greatest;

  Vec3 mean() const { return time_ > start_ ? integral_ / (time_ - start_) : last_; }

  void add(const Snapshot& now) {
    const Vec3 value = gauge.read(now);
    if (!hasRun) least = greatest = last_ = value, integral_ = {}, start_ = time_ = now.time();
    for (int axis = 0; axis < 3; ++axis) {
      if (value[axis] < least[axis] || std::isnan(value[axis])) least[axis] = value[axis];
      if (value[axis] > greatest[axis] || std::isnan(value[axis])) greatest[axis] = value[axis];
    }
    integral_ += (last_ + value) * ((now.time() - time_) / 2);
    last_ = value, time_ = now.time(), hasRun = true;
  }

 private:
  Vec3 last_, integral_;
  double start_ = 0, time_ = 0;
};

}  // namespace pawl
