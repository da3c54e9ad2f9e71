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
    // The turn of one step is mostly so small that the series is exact to the last bit.
    if (const double s = dot(angle, angle); s < 1e-3) {
      const double cosine = (1 - s * (1.0 / 8)) + s * s * (1.0 / 384 - s * (1.0 / 46080));
      return {cosine, angle * ((0.5 - s * (1.0 / 48)) + s * s * (1.0 / 3840 - s * (1.0 / 645120)))};
    }
    const double size = norm(angle);
    return {std::cos(size / 2), angle * (std::sin(size / 2) / size)};
  }

  bool operator==(const Rotation&) const = default;
  Rotation inverse() const { return {w, -v}; }

  Vec3 operator*(Vec3 point) const {
    const Vec3 twice = 2 * cross(v, point);
    return point + w * twice + cross(v, twice);
  }

  Rotation operator*(const Rotation& first) const {
    const Rotation product{w * first.w - dot(v, first.v), w * first.v + first.w * v + cross(v, first.v)};
    const double scale = 1.5 - 0.5 * (square(product.w) + dot(product.v, product.v));  // 1 / length, as that is near 1
    return {product.w * scale, product.v * scale};
  }
};

}  // namespace pawl
