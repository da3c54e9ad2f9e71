#pragma once

// Constructions with loose lines and arcs.

#include <span>
#include <string>
#include <vector>

#include "base/vec3.hpp"
#include "geometry/outline.hpp"

namespace pawl {

using Pieces = std::vector<Piece>;

/// In one element, and in one outline.
constexpr size_t kMostPieces = 1'000'000;
void checkPieceCount(double count);

/// "(1.5, 2)", for messages.
std::string spell(Vec2 point);
std::string spell(Vec3 point);

/// The arc about a centre, counterclockwise unless the sweep is below 0. One that all but closes comes in halves.
Pieces arcAbout(Vec2 centre, Vec2 from, double sweep);
/// Counterclockwise between two points. Throws unless they are equally far from the centre, to 1%.
Piece arcBetween(Vec2 centre, Vec2 from, Vec2 to);
/// The line or the arc that leaves `from` in this direction.
Piece arcLeaving(Vec2 from, Vec2 direction, Vec2 to);

/// Above 0 if it turns left.
double curvatureOf(const Piece& piece);
double distanceBetween(const Piece& piece, Vec2 point);
/// The share at which it is farthest along a direction.
double shareFarthest(const Piece& piece, Vec2 direction);
/// Where two pieces cross, or touch to within `slack`. A point may come more than once.
std::vector<Vec2> meetingsOf(const Piece& a, const Piece& b, double slack);

/// The upright rectangle round some pieces.
struct Frame2 {
  Vec2 low, high;

  static Frame2 around(std::span<const Piece> pieces);
  double diagonal() const { return norm(high - low); }
  /// A distance that is surely more than the rounding of coordinates in it.
  double rounding() const { return 1e-14 * (norm(low) + norm(high)); }
};

}  // namespace pawl
