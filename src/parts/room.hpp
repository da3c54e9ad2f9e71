#pragma once

#include <limits>
#include <optional>
#include <span>
#include <variant>
#include <vector>

#include "base/random.hpp"
#include "parts/ball_grid.hpp"
#include "parts/packing.hpp"

namespace pawl {

/// Throws if the region is too narrow for a ball of this radius.
void checkWidth(const std::variant<Box, Cylinder>& region, double radius);

/// The part of an order's region that obstacles and walls leave free.
class Room {
 public:
  /// Throws if the region is too narrow for the order's largest ball.
  Room(const PackingOrder& order, std::span<const Ball> obstacles, std::span<const HalfSpace> walls,
       std::span<const SolidObstacle> solids);

  /// An estimate that leaves out pores too small for a ball of this radius.
  double freeVolume(double radius, Random& random) const;

  /// A centre for a ball, with every free one as likely. Nothing if a long search finds none.
  std::optional<Vec3> anywhere(double radius, Random& random, int tries = 100'000) const;

  /// A free centre close to where a shift takes a ball that is free now. Nothing if it is wedged there.
  std::optional<Vec3> near(Ball ball, Vec3 shift) const;

  /// Whether the container, if there is one, walls the ball in. `near` does not check that.
  bool contains(Ball ball) const;

  /// Makes a ball an obstacle.
  void occupy(Ball ball);

 private:
  struct SizeClass {
    BallGrid bounds;
    std::vector<const SolidObstacle*> solids;  // what each holds; null for a ball
  };

  /// The way out of an obstacle or a wall that the ball overlaps. Its centre is at most `deepest` in a solid.
  std::optional<Vec3> wayOut(Ball ball, double deepest = std::numeric_limits<double>::infinity()) const;

  std::variant<Box, Cylinder> region_;
  double largest_;
  std::vector<SizeClass> obstacles_;
  std::vector<BallGrid> occupants_;  // each at most half as many as the one before
  const SolidObstacle* container_ = nullptr;
  std::span<const HalfSpace> walls_;
};

/// A point of the cube that reaches from -1 to 1 along each axis.
inline Vec3 inCube(Random& random) { return {random.uniform(-1, 1), random.uniform(-1, 1), random.uniform(-1, 1)}; }

}  // namespace pawl
