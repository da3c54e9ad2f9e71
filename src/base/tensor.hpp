#pragma once

#include <array>

#include "base/rotation.hpp"
#include "base/vec3.hpp"

namespace pawl {

/// A symmetric 3 by 3 matrix, such as an inertia tensor.
struct Tensor {
  Vec3 diagonal;  // xx, yy, zz
  Vec3 products;  // xy, xz, yz

  static Tensor isotropic(double value) { return {{value, value, value}, {}}; }
  /// v v^T.
  static Tensor outer(Vec3 v) { return {{v.x * v.x, v.y * v.y, v.z * v.z}, {v.x * v.y, v.x * v.z, v.y * v.z}}; }
  /// The inertia of a unit mass at `point` about the origin.
  static Tensor ofPoint(Vec3 point);

  bool operator==(const Tensor&) const = default;
  Tensor operator+(const Tensor& other) const { return {diagonal + other.diagonal, products + other.products}; }
  Tensor operator*(double scale) const { return {diagonal * scale, products * scale}; }
  Vec3 operator*(Vec3 a) const {
    return {dot({diagonal.x, products.x, products.y}, a), dot({products.x, diagonal.y, products.z}, a),
            dot({products.y, products.z, diagonal.z}, a)};
  }

  /// R T R^T: the tensor of the body after it is turned.
  Tensor turned(const Rotation& rotation) const;
  /// The eigenvalues, ascending.
  Vec3 principal() const;
  /// The inverse of the block of the axes that are not locked, with zeros for those that are.
  Tensor inverseWithout(std::array<bool, 3> locked) const;
};

}  // namespace pawl
