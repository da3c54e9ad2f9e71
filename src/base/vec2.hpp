#pragma once

#include <cmath>

namespace pawl {

struct Vec2 {
  double x = 0, y = 0;

  bool operator==(const Vec2&) const = default;
};

inline Vec2 operator+(Vec2 a, Vec2 b) { return {a.x + b.x, a.y + b.y}; }
inline Vec2 operator-(Vec2 a, Vec2 b) { return {a.x - b.x, a.y - b.y}; }
inline Vec2 operator-(Vec2 a) { return {-a.x, -a.y}; }
inline Vec2 operator*(Vec2 a, double s) { return {a.x * s, a.y * s}; }
inline Vec2 operator*(double s, Vec2 a) { return a * s; }
inline Vec2 operator/(Vec2 a, double s) { return {a.x / s, a.y / s}; }

inline double dot(Vec2 a, Vec2 b) { return a.x * b.x + a.y * b.y; }
inline double cross(Vec2 a, Vec2 b) { return a.x * b.y - a.y * b.x; }
inline double norm(Vec2 a) { return std::sqrt(dot(a, a)); }
inline Vec2 unit(Vec2 a) { return a / norm(a); }
/// A quarter turn counterclockwise.
inline Vec2 leftOf(Vec2 a) { return {-a.y, a.x}; }
/// The unit vector at this angle from +X.
inline Vec2 heading(double angle) { return {std::cos(angle), std::sin(angle)}; }
/// `a` turned by the angle of the unit vector `by`.
inline Vec2 turned(Vec2 a, Vec2 by) { return a * by.x + leftOf(a) * by.y; }
/// From `a` to `b`, counterclockwise, within half a turn either way.
inline double angleBetween(Vec2 a, Vec2 b) { return std::atan2(cross(a, b), dot(a, b)); }

}  // namespace pawl
