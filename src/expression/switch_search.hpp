#pragma once

#include <array>
#include <functional>
#include <optional>
#include <vector>

#include "base/parabola.hpp"

namespace pawl {

/// Finds the first instant in a step at which one of many continuous margins falls below 0, even if it rises again.
class SwitchSearch {
 public:
  using Margins = std::vector<double>;

  struct Crossing {
    double time;    // the margin is below 0 there, and was not a rounding error earlier
    size_t margin;  // which one
  };

  explicit SwitchSearch(std::function<const Margins&(double time)> marginsAt) : marginsAt_(std::move(marginsAt)) {}

  /// None of the margins at the start is below 0.
  std::optional<Crossing> first(double from, const Margins& atStart, double to, const Margins& atEnd);

 private:
  struct Look {
    double time;
    Margins margins;
  };

  void look(Look& into, double time) { into.time = time, into.margins = marginsAt_(time); }
  /// Moves `after_` to any earlier place where this margin dips below 0 between the looks.
  void findDip(size_t margin);
  /// The first crossing between `before_` and `after_`, if the weighted margins were straight.
  Crossing guess(double weightBefore, double weightAfter) const;
  Crossing locate();

  std::function<const Margins&(double)> marginsAt_;
  std::array<Look, 5> looks_;
  Look before_, after_, between_;
  std::vector<Sample> samples_;
};

}  // namespace pawl
