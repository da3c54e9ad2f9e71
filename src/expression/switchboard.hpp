#pragma once

#include <cstddef>
#include <limits>
#include <vector>

#include "base/source.hpp"

namespace pawl {

/// The jumps and corners that formulas pass as they are evaluated, in that order.
///
/// One evaluation takes each switch's mode from its operand. Later ones, of the same formulas, hold those modes, and
/// note only how far each operand is from changing its mode.
class Switchboard {
 public:
  static constexpr double kFar = std::numeric_limits<double>::infinity();

  struct Switch {
    double mode;
    double low, high;  // the mode holds from `low` up to, but not including, `high`
    Place place;
    bool isLandmark;  // no corner, but a place where a short smooth pulse may be
  };

  std::vector<Switch> switches;
  std::vector<double> margins;  // two for each switch; below 0 once its mode no longer holds
  std::vector<double> phases;   // the arguments of sines and cosines
  std::vector<double> slack;    // by switch, where there is any: how far past its range a mode is kept

  void take() { switches.clear(), margins.clear(), phases.clear(), isHolding_ = false; }
  void hold() { next_ = 0, phases.clear(), isHolding_ = true; }
  bool isHolding() const { return isHolding_; }

  /// `find` gives the Switch for `x`, and is called only while modes are taken.
  template <class Find>
  double modeOf(double x, Find find) {
    if (!isHolding_) {
      next_ = switches.size();
      switches.push_back(find());
      if (next_ < slack.size()) switches.back().low -= slack[next_], switches.back().high += slack[next_];
      margins.resize(2 * switches.size());
    }
    const Switch& held = switches[next_];
    margins[2 * next_] = x - held.low;
    margins[2 * next_ + 1] = held.high - x - std::numeric_limits<double>::min();
    ++next_;
    return held.mode;
  }

  /// 1 if `x` is not negative, else 0.
  double sideOf(double x, const Place& place) {
    return modeOf(x, [&] { return x >= 0 ? Switch{1, 0, kFar, place, false} : Switch{0, -kFar, 0, place, false}; });
  }

  /// It is passed once `x` is `leeway` beyond 0.
  double landmarkAt(double x, double leeway, const Place& place) {
    return modeOf(
        x, [&] { return x >= 0 ? Switch{1, -leeway, kFar, place, true} : Switch{0, -kFar, leeway, place, true}; });
  }

 private:
  size_t next_ = 0;
  bool isHolding_ = false;
};

}  // namespace pawl
