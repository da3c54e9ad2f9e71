#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <variant>
#include <vector>

#include "base/pose.hpp"

namespace pawl {

class Solid;

struct Ball {
  Vec3 centre;
  double radius;
};

/// Solid behind its unit normal.
struct HalfSpace {
  Vec3 point, normal;
};

struct SolidObstacle {
  const Solid* solid;
  Pose pose;
  bool isContainer = false;  // balls must also be walled in by it
};

struct Box {
  Vec3 corner, opposite;
};

struct Cylinder {
  Vec3 base, top;
  double radius;
};

struct PackingOrder {
  std::variant<Box, Cylinder> region;
  double smallest, largest;     // radii
  std::optional<size_t> count;  // without it the region is filled loosely
  uint64_t seed;
  size_t limit;  // more balls than this are refused
};

/// Balls spread over the region, wholly inside it and clear of each other, the obstacles, walls and solids. Their radii
/// are uniform over the range, and the same order gives the same bits. Throws an Error, without a place, if they do
/// not fit.
std::vector<Ball> pack(const PackingOrder& order, std::span<const Ball> obstacles, std::span<const HalfSpace> walls,
                       std::span<const SolidObstacle> solids = {});

}  // namespace pawl
