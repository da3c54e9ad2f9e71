#pragma once

#include <algorithm>

#include "geometry/surface.hpp"
#include "model/model.hpp"

namespace pawl {

/// About the most that a unit force on a solid accelerates the point which it acts on: as at a corner of its box.
inline double peakMobilityOf(const Model& model, BodyId id) {
  const Traits& traits = model.traitsOf(id);
  const BoxTree& tree = traits.solid->surface().tree();
  if (traits.isFixed || tree.isEmpty()) return 0;
  const Tensor turning = model.inertia(id).inverseWithout(traits.lockedAxes);
  double most = 0;
  for (int k = 0; k < 8; ++k) {
    Vec3 arm = tree.bounds().centre;
    for (int axis = 0; axis < 3; ++axis) arm[axis] += ((k >> axis) % 2 == 0 ? 1 : -1) * tree.bounds().half[axis];
    arm = limited(arm, traits.solid->radius());
    const auto column = [&](Vec3 force) { return cross(turning * cross(arm, force), arm); };
    const Vec3 x = column({1, 0, 0}), y = column({0, 1, 0}), z = column({0, 0, 1});
    most = std::max(most, Tensor{{x.x, y.y, z.z}, {x.y, x.z, y.z}}.principal().z);
  }
  return 1 / model.mass(id) + most;
}

/// The inverse mass that the step is chosen for. Restitution is promised for a blow through the centres, which gets 20
/// steps; one on a corner gets at least 8.
inline double ringingMobility(double headOn, double atPoint) { return std::max(headOn, atPoint / square(2.5)); }

}  // namespace pawl
