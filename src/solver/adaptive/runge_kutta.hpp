#pragma once

#include <array>
#include <span>
#include <vector>

#include "solver/adaptive/tableau.hpp"
#include "solver/equations.hpp"

namespace pawl {

/// One step at a time, with all switches held.
class RungeKutta {
 public:
  RungeKutta(Equations& equations, Switchboard& board);

  std::vector<double> start, end;  // y
  std::vector<double> fifthOrderError, thirdOrderError;
  /// Whoever finds these two also learns what the switches do there.
  std::span<double> startSlope() { return slopes_[0]; }
  std::span<const double> startSlope() const { return slopes_[0]; }
  std::span<double> endSlope() { return slopes_[dop853::kEnd]; }

  /// Finds `end` and the errors, from `start` and its slope.
  void attempt(double from, double to);
  /// y within the step. It needs the end's slope.
  std::span<const double> at(double time);
  /// Makes the end the next start.
  void accept();

 private:
  template <size_t kCount>
  void combine(const dop853::Row& weights, const double* base, std::span<double> sum) const;
  template <size_t kStage>
  void stage();
  void prepareDenseOutput();

  Equations& equations_;
  Switchboard& board_;
  double from_ = 0, to_ = 0;
  std::array<std::vector<double>, dop853::kStages> slopes_;
  std::array<std::vector<double>, 4> dense_;
  std::vector<double> between_;
  bool isDense_ = false;
};

}  // namespace pawl
