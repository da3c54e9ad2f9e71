#pragma once

#include <array>

#include "base/keeper.hpp"
#include "results/gauge.hpp"

namespace pawl {

/// The extremes and the mean over time of one expression during one run, for each component.
struct Track {
  Gauge gauge;
  bool hasRun = false;
  Vec3 least, greatest;

  Vec3 mean() const { return time_ > start_ ? integral_ / (time_ - start_) : last_; }

  /// Takes one instant. The mean counts the stretch since the last one as straight.
  void add(const Snapshot& now);
  /// Takes a step that starts at the last instant, in panels no longer than `widest`.
  void follow(Stretch& step, double widest);
  /// All but the gauge.
  void keep(Archive& archive);

 private:
  struct Point {
    double time;
    Vec3 value;
  };

  void include(Vec3 value);
  Point look(Stretch& step, double time);
  /// Where the expression next jumps or turns a corner, or has a pulse.
  std::optional<double> nextCorner(Stretch& step, double from, double to);
  /// Halves a panel until a quartic fits it.
  void takePanel(Stretch& step, const Point& a, const Point& middle, const Point& b, int depth);
  void findExtremes(Stretch& step, const Point* three);

  Vec3 last_, integral_;
  double start_ = 0, time_ = 0;
  double spareLooks_ = 0;  // rounding noise looks like detail at every scale, so halving is rationed
};

}  // namespace pawl
