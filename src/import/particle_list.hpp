#pragma once

#include <optional>
#include <vector>

#include "base/source.hpp"
#include "base/units.hpp"
#include "base/vec3.hpp"

namespace pawl {

struct ListedParticle {
  Vec3 centre;
  double radius;
  Vec3 velocity, spin;
};

/// Reads a table of spheres into `units`. Its columns are found by name, or else are x y z r [vx vy vz [wx wy wz]].
/// `lengthUnit` is the size, in `units`, of a length in the columns that state no unit of their own.
std::vector<ListedParticle> readParticles(const Source& source, const UnitSystem& units,
                                          std::optional<double> lengthUnit);

}  // namespace pawl
