#pragma once

#include "geometry/contact/meeting.hpp"
#include "geometry/foot.hpp"

namespace pawl {

/// One of the spheres whose envelope a probe is.
struct Bead {
  Vec3 centre;
  double radius = 0;
  Vec3 way;         // in which the next lies
  double lean = 0;  // by how much the radius falls for each length along it
};

/// The sphere on the axis that touches a profile at `point`.
inline Bead beadOnAxis(Vec2 point, Vec2 normal) {
  const double radius = point.y / normal.y;
  return {{0, 0, point.x - normal.x * radius}, radius, {0, 0, 1}, normal.x};
}

/// Of a probe, in its own frame, from -1 at one end to 1 at the other.
[[gnu::always_inline]] inline Bead beadOf(const Feature& feature, double t) {
  if (const Knob* knob = std::get_if<Knob>(&feature.form)) return {.radius = knob->radius};
  if (const Rod* rod = std::get_if<Rod>(&feature.form))
    return beadOnAxis(rod->middle - leftOf(rod->normal) * (t * rod->halfLength), rod->normal);
  const Ring& ring = std::get<Ring>(feature.form);
  if (feature.role == Feature::Role::Point) return {{0, 0, ring.centre.x}, ring.radius};
  if (feature.role == Feature::Role::Circle) {
    // Its way has the length of the chord's point, which makes the slope of a plane's gap linear in t.
    const Vec2 chord{ring.around.cosine, t * ring.around.sine}, point = chord * (ring.centre.y / norm(chord));
    return {{point.x, point.y, ring.centre.x}, ring.radius, {-chord.y, chord.x, 0}};
  }
  constexpr double kFlattest = 0.02;  // beyond this the spheres grow without bound
  Vec2 normal = turned(ring.normal, unit(Vec2{ring.across.cosine, (ring.centre.y > 0 ? t : -t) * ring.across.sine}));
  if (normal.y < kFlattest) normal = {std::copysign(std::sqrt(1 - square(kFlattest)), normal.x), kFlattest};
  return beadOnAxis(ring.centre + normal * ring.radius, normal);
}

[[gnu::always_inline]] inline Bead operator*(const Transform& place, const Bead& own) {
  return {place * own.centre, own.radius, place.axes * own.way, own.lean};
}

/// The normals that a sharp edge has at one of its points.
struct Wedge {
  Vec3 way, middle;
  Span span;

  Vec3 clamp(Vec3 normal) const {
    const Vec3 aside = cross(way, middle);
    const Vec2 own{dot(normal, middle), dot(normal, aside)};
    if (span.excess(own) <= 0) return normal;
    return middle * span.cosine + aside * std::copysign(span.sine, own.y);
  }
};

/// How much a point may lie beyond a feature's ends, and a normal outside a sharp one's.
struct Slack {
  double closed, open, depth, angle;
  double lever;  // the length that one radian counts as
};

/// A feature in the axes in which it meets another. All arguments and results are in those.
struct PlacedFeature {
  const Feature& feature;
  Transform place;
  const Transform* body;  // null if those are its own body's
  double time;

  [[gnu::flatten]] Foot foot(Vec3 point) const {
    const Foot own =
        std::visit([&](const auto& form) { return footAt(form, place.locate(point), time); }, feature.form);
    return {place.axes * own.normal, own.distance};
  }
  Vec3 driftAt(Vec3 point) const {
    const Terrain* terrain = std::get_if<Terrain>(&feature.form);
    if (terrain == nullptr) return {};
    const Vec3 own = place.locate(point);
    return place.axes.z * terrain->relief.at({own.x, own.y}, time).rise;
  }
  double distanceTo(Vec3 point) const {
    return nearestOn(feature, body != nullptr ? body->locate(point) : point).distance;
  }
  Vec3 centre() const { return body != nullptr ? *body * feature.centre : feature.centre; }

  Wedge wedgeAt(Vec3 point) const;
  /// From a point of a sharp feature into its body.
  Vec3 inwardAt(Vec3 point) const;
  /// By how much a point of the endless feature, with its outward normal there, misses the real one. Not above 0 if it
  /// belongs to it.
  double missOf(Vec3 point, Vec3 normal, const Slack& slack) const;
  /// How far a point at this distance from it must move for the normal at its foot to turn by a radian, at least.
  double bendAt(double distance) const;
  Core coreAt(Vec3 point, Vec3 normal) const;
};

}  // namespace pawl
