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
  double closed, open, angle;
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

  /// Of a probe, from -1 at one end to 1 at the other.
  Bead beadAt(double t) const;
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
