#pragma once

#include <cmath>

#include "base/vec3.hpp"

namespace pawl {

/// A unit quaternion. `a * b` turns by b, then by a.
struct Rotation {
  double w = 1;
  Vec3 v;

  /// The turn about `angle`'s direction by its length, in radians.
  static Rotation by(Vec3 angle) {
    const double size = norm(angle);
    if (size == 0) return {};
    return {std::cos(size / 2), angle * (std::sin(size / 2) / size)};
  }

  Rotation inverse() const { return {w, -v}; }

  Vec3 operator*(Vec3 point) const {
    const Vec3 twice = 2 * cross(v, point);
    return point + w * twice + cross(v, twice);
  }

  Rotation operator*(const Rotation& first) const {
    const Rotation product{w * first.w - dot(v, first.v), w * first.v + first.w * v + cross(v, first.v)};
    const double length = std::sqrt(square(product.w) + dot(product.v, product.v));
    return {product.w / length, product.v / length};
  }
};

}  // namespace pawl
