#pragma once

#include <vector>

#include "base/keeper.hpp"
#include "solver/adaptive/runge_kutta.hpp"

namespace pawl {

/// Judges a step's error against the size of each body's own motion, so that the verdict depends neither on the units,
/// nor on where the origin is, nor on how many other bodies there are.
class ErrorNorm {
 public:
  ErrorNorm(const Equations& equations, const RunOrder& order, std::span<const double> start);

  /// 1 is the most that may pass. Infinite if anything is not finite. `reached` is y where the step is to be cut, or
  /// its end; what lies beyond a cut may be far larger than anything that really happens.
  double of(const RungeKutta& step, double length, std::span<const double> reached);
  /// Remembers how large the step's numbers were.
  void accept();
  /// The group that had the largest error.
  const Equations::Group& worst() const { return equations_.groups()[worst_]; }
  void keep(Archive& archive);

 private:
  const Equations& equations_;
  double tolerance_, shortest_;
  std::vector<double> extents_, origin_;
  std::vector<double> sizes_, peaks_;  // by group
  size_t worst_ = 0;
};

}  // namespace pawl
