#pragma once

#include <string>
#include <vector>

#include "parts/cubics.hpp"

namespace pawl {

/// A curve through points.
struct Interpolation {
  enum class Kind : uint8_t { Constant, Linear, Quadratic, Spline };

  Kind kind;
  Outside outside;
  std::vector<double> x, y;     // at least one point; x ascends, and stands twice at a jump
  std::vector<double> slopes;   // of a Quadratic
  double startSlope, endSlope;  // of a Spline; NaN for a free end, which is straight
  std::string name, unit;       // of the curve and of x, for when it fails outside
};

/// Takes time in proportion to the number of points.
Term interpolate(const Interpolation& points, Term x);

/// To load one into.
std::shared_ptr<Cubics> emptyTable();

}  // namespace pawl
