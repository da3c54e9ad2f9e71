#pragma once

#include <cstddef>
#include <memory>
#include <vector>

#include "geometry/lump.hpp"

namespace pawl {

class Surface;

/// The shape of a body that is neither a sphere nor a plane, in its own axes and about its centre of mass.
class Solid {
 public:
  explicit Solid(std::vector<Lump> lumps);

  bool operator==(const Solid& other) const { return lumps_ == other.lumps_; }
  const std::vector<Lump>& lumps() const { return lumps_; }
  const Surface& surface() const { return *surface_; }

  /// 0 for an open surface.
  double volume() const { return volume_; }
  /// No point is further from the origin.
  double radius() const { return radius_; }
  /// The least gap of a caliper that holds it; 0 for an open surface.
  double width() const { return width_; }
  /// How far it reaches along a unit vector.
  double reachAlong(Vec3 direction) const;
  /// From the surface that collides, and below 0 inside. Beyond `range` it is `range`, inside too.
  double distanceTo(Vec3 point, double range) const;

 private:
  std::vector<Lump> lumps_;
  std::shared_ptr<const Surface> surface_;
  double volume_ = 0, radius_ = 0, width_ = 0;
};

/// Compares as the solid does, so that bodies of one shape share one copy of it.
struct SharedSolid : std::shared_ptr<const Solid> {
  bool operator==(const SharedSolid& other) const {
    return get() == other.get() || (get() != nullptr && other.get() != nullptr && **this == *other);
  }
};

}  // namespace pawl
