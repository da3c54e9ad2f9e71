#pragma once

// What a solid is made from, as plain data. A cuboid is a prism, and a cylinder is a body of revolution.

#include <memory>
#include <numbers>
#include <variant>

#include "base/pose.hpp"
#include "base/tensor.hpp"
#include "geometry/mesh.hpp"
#include "geometry/outline.hpp"
#include "geometry/relief.hpp"

namespace pawl {

constexpr double kFullTurn = 2 * std::numbers::pi;

/// From z = 0 to `length`.
struct Prism {
  Region section;
  double length = 0;

  bool operator==(const Prism&) const = default;
};

/// About Z, from +X towards +Y. The section's x runs along Z, and its y, which is never below 0, is the radius.
struct Revolved {
  Region section;
  double angle = kFullTurn;

  bool operator==(const Revolved&) const = default;
};

struct Ellipsoid {
  Vec3 radii;

  bool operator==(const Ellipsoid&) const = default;
};

struct Lump {
  std::variant<Prism, Revolved, Ellipsoid, Mesh, Relief> form;  // stored by number, so add only at the end
  Pose pose;
  bool collides = true;

  bool operator==(const Lump&) const = default;
  bool isRelief() const { return std::holds_alternative<Relief>(form); }
};

/// Mass properties at a density of 1.
struct Bulk {
  double volume = 0;
  Vec3 centre;
  Tensor inertia;  // about the centre

  Bulk operator+(const Bulk& other) const;
  Bulk placed(const Pose& pose) const { return {volume, pose * centre, inertia.turned(pose.attitude)}; }
};

/// Exact to rounding. An open mesh has no volume, and its centre is its origin.
Bulk bulkOf(const Lump& lump);

Lump sphereOf(double radius);
Lump scaled(Lump lump, double factor);
/// Its image in the plane x = 0.
Lump mirrored(Lump lump);

}  // namespace pawl
