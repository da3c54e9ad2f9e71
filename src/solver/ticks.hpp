#pragma once

#include <algorithm>
#include <cmath>

namespace pawl {

/// The multiples of an interval.
struct Ticks {
  double interval;

  /// Dividing gives 0.3, not 0.30000000000000004, for the usual intervals of 1 / n.
  double operator[](double number) const {
    const double rate = std::round(1 / interval);
    return 1 / rate == interval ? number / rate : number * interval;
  }

  /// Times this near are the same, as the durations of many runs add up with rounding.
  double slackAt(double time) const { return std::min(1e-12 * std::max(time, interval), 1e-3 * interval); }
  bool fallsOn(double time) const { return std::abs((*this)[std::round(time / interval)] - time) <= slackAt(time); }

  /// The first after `time`, but not past `end`.
  double next(double time, double end) const {
    const double tick = (*this)[std::floor((time + 2 * slackAt(time)) / interval) + 1];
    return tick < end - slackAt(tick) ? tick : end;
  }
};

}  // namespace pawl
