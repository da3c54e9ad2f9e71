#pragma once

#include <optional>

#include "base/vec3.hpp"
#include "geometry/drafting.hpp"

namespace pawl {

/// A rational B-spline. It has more points than its degree, a weight above 0 for each, and degree + 1 more knots.
struct Spline {
  static constexpr size_t kHighestDegree = 25;

  size_t degree = 3;
  std::vector<Vec3> points;
  std::vector<double> weights, knots;

  /// The cubic through two points or more, by chord length. An end without a direction has no curvature.
  static Spline through(std::vector<Vec3> points, std::optional<Vec3> start, std::optional<Vec3> end, bool isClosed);

  /// As seen along Z. Its corners stay corners.
  Pieces toArcs(double tolerance) const;
};

}  // namespace pawl
