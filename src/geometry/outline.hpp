#pragma once

// Plane figures of lines and circular arcs.

#include <vector>

#include "base/vec2.hpp"

namespace pawl {

/// A line, or an arc of less than a full turn.
struct Piece {
  Vec2 from, to;
  double bulge = 0;  // tan(sweep / 4): 0 for a line, 1 for a half circle that runs counterclockwise

  bool operator==(const Piece&) const = default;
  bool isArc() const { return bulge != 0; }
  Piece reversed() const { return {to, from, 0 - bulge}; }
  /// The angle that it turns through, counterclockwise.
  double sweep() const { return 4 * std::atan(bulge); }
  double length() const;
  /// These two are for arcs. The radius is above 0.
  Vec2 centre() const;
  double radius() const;

  /// At this share of its length.
  Vec2 at(double share) const;
  Vec2 tangentAt(double share) const;
  Piece between(double fromShare, double toShare) const;
  /// The share at which it comes nearest to a point, from 0 to 1.
  double shareNearest(Vec2 point) const;
};

/// Each piece starts exactly where the one before it ends, and the first where the last does.
using Loop = std::vector<Piece>;

/// Loops that cross neither themselves nor each other, with the material on their left: an outer one runs
/// counterclockwise, and a hole clockwise.
struct Region {
  std::vector<Loop> loops;

  bool operator==(const Region&) const = default;
};

/// Above 0 if it runs counterclockwise.
double areaOf(const Loop& loop);

/// Both run counterclockwise, if the corners do.
Loop polygonOf(const std::vector<Vec2>& corners);
Loop circleOf(Vec2 centre, double radius);

}  // namespace pawl
