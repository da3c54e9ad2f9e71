#pragma once

#include <limits>
#include <string>
#include <vector>

#include "solver/equations.hpp"

namespace pawl {

/// How fast force laws, states and control systems make things change.
struct Liveliness {
  double rate = 0;       // the size of the largest eigenvalue of their Jacobian
  bool isDecay = false;  // that is more real than imaginary
  std::string subject;   // what takes most part in it
  double phaseRate = 0;  // of the fastest sine
  /// Where a cycle must fall for a jump that comes at a known time: just before it, and from there, just after.
  double nextJump = std::numeric_limits<double>::infinity();
};

/// Laws are any formulas, so this finds their fastest mode by the power method, on differences.
class LivelinessProbe {
 public:
  LivelinessProbe(Equations& equations, State& state) : equations_(equations), state_(state) {}

  /// It leaves the state as it was, apart from its forces. Later calls go on from the last one's mode.
  Liveliness measure(double step);

 private:
  void chooseScales(double step);
  /// Replaces `mode_` by its image, of length 1, and returns by how much it grew.
  double iterate();
  void findFastestMode(double step, int rounds, Liveliness& found);
  void lookAhead(double step, const Switchboard& now, Liveliness& found);

  Equations& equations_;
  State& state_;
  Switchboard board_;
  Random random_{1};
  double time_ = 0, rate_ = 0;
  std::vector<double> cells_, y_, slope_, scales_, mode_, nudged_, nudgedSlope_;
};

}  // namespace pawl
