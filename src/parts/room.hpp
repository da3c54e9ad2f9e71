#pragma once

#include <optional>
#include <span>
#include <variant>
#include <vector>

#include "base/random.hpp"
#include "parts/ball_grid.hpp"
#include "parts/packing.hpp"

namespace pawl {

/// The part of an order's region that obstacles and walls leave free.
class Room {
 public:
  /// Throws if the region is too narrow for the order's largest ball.
  Room(const PackingOrder& order, std::span<const Ball> obstacles, std::span<const HalfSpace> walls);

  /// An estimate that leaves out pores too small for a ball of this radius.
  double freeVolume(double radius, Random& random) const;

  /// A centre for a ball, with every free one as likely. Nothing if a long search finds none.
  std::optional<Vec3> anywhere(double radius, Random& random) const;

  /// A free centre close to the ball's own. Nothing if the ball is wedged.
  std::optional<Vec3> near(Ball ball) const;

 private:
  /// The way out of an obstacle or a wall that the ball overlaps.
  std::optional<Vec3> wayOut(Ball ball) const;

  std::variant<Box, Cylinder> region_;
  std::vector<BallGrid> obstacles_;  // one grid for each class of size
  std::span<const HalfSpace> walls_;
};

/// A point of the cube that reaches from -1 to 1 along each axis.
inline Vec3 inCube(Random& random) { return {random.uniform(-1, 1), random.uniform(-1, 1), random.uniform(-1, 1)}; }

}  // namespace pawl
