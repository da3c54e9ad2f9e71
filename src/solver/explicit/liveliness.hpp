#pragma once

#include <string>
#include <vector>

#include "base/keeper.hpp"
#include "solver/explicit/timetable.hpp"

namespace pawl {

/// How fast force laws, states and control systems make things change.
struct Liveliness {
  double rate = 0;       // the size of the largest eigenvalue of their Jacobian
  bool isDecay = false;  // that is more real than imaginary
  std::string subject;   // what takes most part in it
  Timetable::Outlook ahead;
  uint64_t cycles = 0;  // for how many it holds
};

/// Laws are any formulas, so this finds their fastest mode by the power method, on differences.
class LivelinessProbe {
 public:
  /// `turn` is the accuracy, in radians a step; 0 if the step is given.
  LivelinessProbe(Equations& equations, State& state, double turn)
      : equations_(equations), state_(state), turn_(turn), timetable_(equations, state) {}

  /// It leaves the state as it was, apart from its forces. Later calls go on from the last one's mode.
  Liveliness measure(double step);
  void keep(Archive& archive);

 private:
  /// A state of the model, with its slope and its modes, and the last guess at its fastest mode.
  struct Point {
    double time = 0;
    std::vector<double> y, slope, mode;
    Switchboard board;
  };

  void survey(Point& point);
  void chooseScales(double step);
  /// Replaces the point's mode by its image, of length 1, and returns by how much it grew.
  double iterate(Point& point);
  void follow(double rate);
  void findFastestMode(double step, int rounds, Liveliness& found);
  /// The fastest rate where the bodies will be after coasting for this long.
  double rateAfter(double time);
  void foresee(double step, Liveliness& found);

  Equations& equations_;
  State& state_;
  double turn_;
  Timetable timetable_;
  Random random_{1};
  double rate_ = 0, peak_ = 0, fall_ = 0.07;  // the last is the share that the rate may lose at one call
  Point now_, ahead_;
  std::vector<double> cells_, scales_, nudged_, nudgedSlope_;
};

}  // namespace pawl
