#include "geometry/section.hpp"

#include <limits>

namespace pawl {

Section::Section(const Region& region) {
  constexpr double kShortArc = 0.8;  // radians; the triangle of such an arc's ends and tangents holds it closely
  std::vector<Bounds> boxes;
  for (const Loop& loop : region.loops) {
    for (const Piece& whole : loop) {
      const int parts = 1 + static_cast<int>(std::abs(whole.sweep()) / kShortArc);
      for (int part = 0; part < parts; ++part) {
        const Piece piece = pieces_.emplace_back(whole.between(1.0 * part / parts, (part + 1.0) / parts));
        const Vec2 peak = (piece.from + piece.to - leftOf(piece.to - piece.from) * std::tan(piece.sweep() / 2)) / 2;
        boxes.push_back(Bounds{{piece.from.x, piece.from.y}} | Bounds{{piece.to.x, piece.to.y}} |
                        Bounds{{peak.x, peak.y}});
      }
    }
  }
  tree_ = BoxTree(boxes);
}

/// Where a corner is nearest, the piece that the point stands more squarely to tells the side.
double Section::distanceTo(Vec2 point) const {
  constexpr double kTie = 1 + 1e-9;
  double range = std::numeric_limits<double>::infinity(), least = range, height = 0;
  tree_.forEachNear({point.x, point.y, 0}, range, [&](uint32_t k) {
    const double share = pieces_[k].shareNearest(point);
    const Vec2 offset = point - pieces_[k].at(share);
    const double distance = norm(offset);
    if (distance > range) return;
    const double own = cross(offset, pieces_[k].tangentAt(share));
    if (distance * kTie < least || std::abs(own) > std::abs(height)) height = own;
    least = std::min(least, distance), range = least * kTie;
  });
  return std::copysign(least, height);
}

}  // namespace pawl
