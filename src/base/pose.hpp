#pragma once

#include "base/rotation.hpp"

namespace pawl {

/// Where one frame stands in another. `a * b` applies b, then a.
struct Pose {
  Vec3 position;
  Rotation attitude;

  bool operator==(const Pose&) const = default;
  Vec3 operator*(Vec3 point) const { return position + attitude * point; }
  Pose operator*(const Pose& first) const { return {*this * first.position, attitude * first.attitude}; }
  Pose inverse() const { return {attitude.inverse() * -position, attitude.inverse()}; }
};

/// Three orthogonal unit vectors: a rotation that is quicker to apply than a quaternion.
struct Axes {
  Vec3 x{1, 0, 0}, y{0, 1, 0}, z{0, 0, 1};

  static Axes of(const Rotation& turn) {
    const Vec3 v = turn.v, twice = 2 * v, w = twice * turn.w;
    const double xx = twice.x * v.x, yy = twice.y * v.y, zz = twice.z * v.z;
    const double xy = twice.x * v.y, xz = twice.x * v.z, yz = twice.y * v.z;
    return {{1 - yy - zz, xy + w.z, xz - w.y}, {xy - w.z, 1 - xx - zz, yz + w.x}, {xz + w.y, yz - w.x, 1 - xx - yy}};
  }

  Vec3 operator*(Vec3 own) const { return x * own.x + y * own.y + z * own.z; }
  Axes operator*(const Axes& inner) const { return {*this * inner.x, *this * inner.y, *this * inner.z}; }
  /// The inverse: a vector's parts along these axes.
  Vec3 partsOf(Vec3 vector) const { return {dot(x, vector), dot(y, vector), dot(z, vector)}; }
  Axes inverse() const { return {{x.x, y.x, z.x}, {x.y, y.y, z.y}, {x.z, y.z, z.z}}; }
};

/// A Pose with Axes.
struct Transform {
  Vec3 origin;
  Axes axes;

  static Transform of(const Pose& pose) { return {pose.position, Axes::of(pose.attitude)}; }

  Vec3 operator*(Vec3 own) const { return origin + axes * own; }
  Transform operator*(const Transform& inner) const { return {*this * inner.origin, axes * inner.axes}; }
  Vec3 locate(Vec3 point) const { return axes.partsOf(point - origin); }
  Transform inverse() const { return {-axes.partsOf(origin), axes.inverse()}; }
};

/// The shortest turn that takes +Z to a unit vector; for -Z, half a turn about X.
inline Rotation turnOfZTo(Vec3 direction) {
  const double sideways = square(direction.x) + square(direction.y);
  const double w = direction.z > 0 ? 1 + direction.z : sideways / (1 - direction.z);
  const double length = std::sqrt(w * w + sideways);
  return length > 0 ? Rotation{w / length, Vec3{-direction.y, direction.x, 0} / length} : Rotation{0, {1, 0, 0}};
}

}  // namespace pawl
