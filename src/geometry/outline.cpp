#include "geometry/outline.hpp"

#include <algorithm>

namespace pawl {

double Piece::length() const { return isArc() ? radius() * std::abs(sweep()) : norm(to - from); }

Vec2 Piece::centre() const { return (from + to) / 2 + leftOf(to - from) * ((1 / bulge - bulge) / 4); }

double Piece::radius() const { return norm(to - from) * std::abs(1 / bulge + bulge) / 4; }

/// By chords rather than from the centre, which a nearly straight arc has too far away.
Vec2 Piece::at(double share) const {
  if (share == 1) return to;
  if (!isArc()) return from + (to - from) * share;
  const double half = sweep() / 2;
  return from + turned(to - from, heading(half * (share - 1))) * (std::sin(half * share) / std::sin(half));
}

Vec2 Piece::tangentAt(double share) const { return turned(unit(to - from), heading(sweep() * (share - 0.5))); }

Piece Piece::between(double fromShare, double toShare) const {
  return {at(fromShare), at(toShare), std::tan(std::atan(bulge) * (toShare - fromShare))};
}

double Piece::shareNearest(Vec2 point) const {
  const Vec2 chord = to - from, offset = point - (from + to) / 2;
  const Vec2 own = Vec2{dot(offset, chord), cross(chord, offset)} / dot(chord, chord);
  const double ahead = isArc() ? std::atan2(4 * bulge * own.x, 1 - bulge * bulge - 4 * bulge * own.y) / sweep() : own.x;
  return std::clamp(0.5 + ahead, 0.0, 1.0);
}

double areaOf(const Loop& loop) {
  double twice = 0;
  for (const Piece& piece : loop) {
    twice += cross(piece.from - loop[0].from, piece.to - loop[0].from);
    if (!piece.isArc()) continue;
    const double sweep = piece.sweep(), squared = sweep * sweep, radius = piece.radius();
    twice += radius * radius * (squared < 1e-5 ? sweep * squared * (1 - squared / 20) / 6 : sweep - std::sin(sweep));
  }
  return twice / 2;
}

Loop polygonOf(const std::vector<Vec2>& corners) {
  Loop loop;
  for (size_t k = 0; k < corners.size(); ++k) loop.push_back({corners[k], corners[(k + 1) % corners.size()]});
  return loop;
}

Loop circleOf(Vec2 centre, double radius) {
  const Vec2 right = centre + Vec2{radius, 0}, left = centre - Vec2{radius, 0};
  return {{right, left, 1}, {left, right, 1}};
}

}  // namespace pawl
