#pragma once

#include <limits>
#include <span>
#include <vector>

#include "base/keeper.hpp"
#include "solver/equations.hpp"

namespace pawl {

/// Finds what the laws will do at known times. With the motion held, only what depends on the time changes.
class Timetable {
 public:
  struct Outlook {
    double phaseRate = 0;  // of the fastest sine
    /// Where a cycle must fall: just before a jump and, from there, just after it; or closely, through a pulse.
    double nextStop = std::numeric_limits<double>::infinity();
  };

  Timetable(Equations& equations, State& state) : equations_(equations), state_(state) {}

  /// `now` has the modes that were taken at `y`, where the slope is `slope`. `turn` is the accuracy, in radians a step.
  /// It changes the State.
  Outlook look(std::span<const double> y, std::span<const double> slope, const Switchboard& now, double step,
               double turn);
  void keep(Archive& archive);

 private:
  void surveyAt(double time, std::vector<double>& slope);
  /// The same before the next jump, where the forces are real ones and count towards their peaks.
  void sampleAt(double time, std::vector<double>& slope);
  /// The longest step up to `longest` over which the forces are nearly straight.
  double straightStep(double longest, double turn);

  Equations& equations_;
  State& state_;
  Switchboard board_;
  double time_ = 0, shortened_ = std::numeric_limits<double>::infinity();  // the last step, if a pulse set it
  std::span<const double> y_, slope_;
  std::vector<double> cells_, middle_, end_;
  std::vector<double> peaks_;  // of each part of the slope
};

}  // namespace pawl
