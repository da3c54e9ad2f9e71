#pragma once

// The corners, edges and faces of a surface. A sharp edge is a round face whose radius is 0, so few kinds cover them
// all. Each is described in a frame of its own; round ones turn about its Z, to both sides of its X, and their
// profile is drawn as (height, distance from the axis).

#include <array>
#include <cstdint>
#include <memory>
#include <numbers>
#include <utility>
#include <variant>
#include <vector>

#include "geometry/relief.hpp"
#include "geometry/section.hpp"

namespace pawl {

/// The directions within an angle of (1, 0), to either side.
struct Span {
  double cosine = -1, sine = 0;

  static Span within(double angle) {
    return angle < std::numbers::pi ? Span{std::cos(angle), std::sin(angle)} : Span{};
  }
  /// The sine of the angle by which a unit vector is outside, or 1 if that is more than a right one. Not above 0
  /// inside.
  double excess(Vec2 way) const {
    const double aside = std::abs(way.y);
    return cosine > 0 && way.x * cosine + aside * sine < 0 ? 1 : aside * cosine - way.x * sine;
  }
  Vec2 clamp(Vec2 way) const { return excess(way) <= 0 ? way : Vec2{cosine, std::copysign(sine, way.y)}; }
};

/// How a feature ends. At a ridge it is *closed*, and this is 0. Where its neighbour goes on smoothly or rises from it,
/// it is *open*. Something that is pressed into such a crease is under neither of them, so it counts as going on by
/// this many times the depth.
using Opening = float;
using Ends = std::array<Opening, 2>;  // its lower and its upper one

/// Turns of less than this, in radians, count as smooth.
constexpr double kSmooth = 1e-6;
constexpr Opening kSeam = 1e-6F;

/// For a turn that is above 0 over a ridge.
inline Opening openingFor(double turn) {
  return turn >= kSmooth ? 0 : static_cast<Opening>(std::clamp<double>(-1.3 * turn, kSeam, 2));
}

/// A corner, or with a radius a whole sphere. Its axes are the body's.
struct Knob {
  double radius = 0;
  std::vector<Vec3> ridges;  // the directions of the edges that leave it
  Span cone;                 // the angle of its Sheaf
};

/// A line turned about the axis: a cylinder, a cone or a flat ring. On the axis it is a straight edge.
struct Rod {
  Span around;
  Ends openAround{};
  Vec2 middle, normal;
  double halfLength = 0;
  Ends openAlong{};

  bool isSharp() const { return middle.y == 0; }
};

/// An arc turned about the axis: part of a torus or of a sphere. Without a radius it is a circular edge.
struct Ring {
  Span around;
  Ends openAround{};
  Vec2 centre, normal;  // in the middle of the arc
  double radius = 0;    // below 0 if it is hollow
  Span across;
  Ends openAcross{};

  bool isSharp() const { return radius == 0; }
};

/// A plane face that looks along Z: a triangle or a convex quadrilateral, any Section, or with neither an endless one.
struct Flat {
  struct Side {
    Vec2 from, outward;
  };
  std::array<Side, 4> sides;
  std::array<Opening, 4> open{};
  int count = 0;
  std::shared_ptr<const Section> section;
};

/// An ellipsoid.
struct Egg {
  Vec3 radii;
};

/// Directions within `angle` of `axis`.
struct Sheaf {
  Vec3 axis{0, 0, 1};
  double angle = std::numbers::pi;
};

struct Feature {
  /// How it meets another. Of two, the one that comes first here is the *probe*, and the other the *target*.
  enum class Role : uint8_t {
    Point,    // a sphere
    Circle,   // spheres along a circle
    Line,     // spheres along a line, whose radius changes evenly
    Spindle,  // the same, but it does not: a barrel or a waist
    Egg,
    Saddle,  // these cannot be probes; a line can touch only the first between its ends
    Hollow,
    Plane,
    Terrain,  // a target for all, and its summits touch planes
  };

  Transform place;  // in the body
  Sheaf normals;    // in the body's axes
  Vec3 centre;      // of a ball that holds it
  double bound = 0;
  /// The angle by which a normal may miss a sharp feature. A face that lies nearly flat on another then touches all
  /// round, and not only at its lowest corner.
  double leeway = 0;
  Role role = Role::Plane;
  bool isSharp = false;
  uint32_t lump = 0;
  std::variant<Knob, Rod, Ring, Flat, Egg, Terrain> form;
};

/// Fills in all that follows from its place and form, and returns its box. A corner's `normals` are the caller's.
Bounds complete(Feature& feature);

/// How far a feature reaches along a unit vector in the body's axes.
double reachOf(const Feature& feature, Vec3 direction);
/// The distance of its furthest point from the body's origin.
double furthestOf(const Feature& feature);

struct Nearest {
  double distance;
  double height;  // above the tangent plane at the nearest point
};
/// For a point in the body's axes.
Nearest nearestOn(const Feature& feature, Vec3 point);

/// A point or a direction as a round feature sees it.
struct Meridian {
  Vec2 way;      // from the axis, a unit vector
  Vec2 profile;  // (height, distance from the axis)

  explicit Meridian(Vec3 point) : way{point.x, point.y}, profile{point.z, norm(way)} {
    way = profile.y > 0 ? way * (1 / profile.y) : Vec2{1, 0};
  }
  /// In the half plane that looks along `chosen`.
  Meridian(Vec3 point, Vec2 chosen) : way(chosen), profile(flattened(point)) {}

  Vec2 flattened(Vec3 v) const { return {v.z, v.x * way.x + v.y * way.y}; }
  Vec3 raised(Vec2 v) const { return {way.x * v.y, way.y * v.y, v.x}; }
};

/// `v` as seen from the unit vector `middle`.
inline Vec2 relativeTo(Vec2 middle, Vec2 v) { return {dot(middle, v), cross(middle, v)}; }

}  // namespace pawl
