#pragma once

#include <memory>

#include "base/vec2.hpp"
#include "base/vec3.hpp"

namespace pawl {

class Formula;

/// The surface z = f(x, y, time) over a rectangle, solid below.
struct Relief {
  /// Of the arguments x and y, and of the time. It gives f, and its derivatives by x, y, xx, xy, yy and the time.
  std::shared_ptr<const Formula> law;
  Vec2 low, high;       // the rectangle's corners, in the law's terms
  double time = 0;      // at which it is measured outside a run
  Vec3 scale{1, 1, 1};  // from the law's terms to the lump's

  struct Point {
    double height;
    Vec2 slope;
    Vec3 bend;  // xx, xy, yy
    double rise;
  };

  bool operator==(const Relief&) const = default;
  bool moves() const;
  /// Throws where the law has no value. Beyond the rectangle it goes on as a plane.
  Point at(Vec2 place, double when) const;
};

/// A Relief as a feature.
struct Terrain {
  Relief relief;
  Vec2 centre, half;
  double lowest = 0, highest = 0, steepest = 0;  // these three by samples, with room to spare

  explicit Terrain(Relief of);

  /// The point whose normal passes through `point`.
  Vec3 footOf(Vec3 point, double when, Vec3& normal) const;
  /// Climbs from `start` to a point that is highest along the unit vector `up`. False if it finds none within `range`.
  bool climb(Vec3& start, Vec3 up, double range, double when) const;
};

}  // namespace pawl
