#pragma once

// The foot of the perpendicular from a point to a feature, taken as endless. All is in the feature's own frame.

#include "geometry/feature.hpp"

namespace pawl {

struct Foot {
  Vec3 normal;      // out of the feature
  double distance;  // below 0 behind it; a sharp feature has no behind
};

inline Foot footOn(const Knob& knob, Vec3 point) {
  const double length = norm(point);
  return {length > 0 ? point * (1 / length) : Vec3{0, 0, 1}, length - knob.radius};
}

inline Foot footOn(const Rod& rod, const Meridian& at) {
  return {at.raised(rod.normal), dot(at.profile - rod.middle, rod.normal)};
}

inline Foot footOn(const Ring& ring, const Meridian& at) {
  const Vec2 offset = at.profile - ring.centre;
  const double length = ring.radius < 0 ? -norm(offset) : norm(offset);
  return {at.raised(length != 0 ? offset * (1 / length) : ring.normal), length - ring.radius};
}

inline Foot footOn(const Rod& rod, Vec3 point) { return footOn(rod, Meridian(point)); }
inline Foot footOn(const Ring& ring, Vec3 point) { return footOn(ring, Meridian(point)); }
inline Foot footOn(const Flat&, Vec3 point) { return {{0, 0, 1}, point.z}; }

inline Vec3 timesEach(Vec3 a, Vec3 b) { return {a.x * b.x, a.y * b.y, a.z * b.z}; }

/// The foot is a^2 p / (a^2 + t), where t makes |a p / (a^2 + t)| = 1. One over that length is concave and nearly
/// linear in t, so Newton's method rises to the root from below.
inline Foot footOn(const Egg& egg, Vec3 point) {
  const Vec3 squares = timesEach(egg.radii, egg.radii), nudged = highestOf(sizesOf(point), egg.radii * 1e-9);
  const Vec3 stretched = timesEach(egg.radii, nudged);
  Vec3 inverses;
  double t = highestOf(stretched - squares);
  for (int turn = 0; turn < 50; ++turn) {
    inverses = {1 / (squares.x + t), 1 / (squares.y + t), 1 / (squares.z + t)};
    const Vec3 onSphere = timesEach(stretched, inverses);
    const double squared = dot(onSphere, onSphere);
    if (squared < 1 + 1e-14) break;
    t += (std::sqrt(squared) - 1) * squared / dot(timesEach(onSphere, onSphere), inverses);
  }
  const Vec3 away = timesEach(
      {std::copysign(nudged.x, point.x), std::copysign(nudged.y, point.y), std::copysign(nudged.z, point.z)}, inverses);
  return {unit(away), t * norm(away)};
}

inline Foot footAt(const auto& form, Vec3 point, double /*time*/) { return footOn(form, point); }

[[gnu::noinline]] inline Foot footAt(const Terrain& terrain, Vec3 point, double time) {
  Vec3 normal;
  const Vec3 foot = terrain.footOf(point, time, normal);
  return {normal, dot(point - foot, normal)};
}

/// The point at which a unit vector is the normal.
inline Vec3 facing(const Egg& egg, Vec3 normal) { return timesEach(egg.radii, unit(timesEach(egg.radii, normal))); }

}  // namespace pawl
