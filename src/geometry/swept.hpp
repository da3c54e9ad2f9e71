#pragma once

#include <optional>
#include <span>

#include "geometry/mesh.hpp"
#include "geometry/outline.hpp"

namespace pawl {

struct SweptOrder {
  std::optional<double> tolerance;  // of the facets; by default kToleranceShare of the profile's diagonal
  std::optional<Vec3> up;           // the profile's Y at the start; by default as the least turn of Z leaves it

  static constexpr double kToleranceShare = 1e-3;
};

/// The solid that a profile fills as its origin follows a path, with its Z ahead. Joints are mitred, and the profile
/// twists only as much as it must to meet itself on a closed path, which is one that ends exactly where it starts.
Mesh sweptAlong(const Region& profile, std::span<const Vec3> path, const SweptOrder& order);

}  // namespace pawl
