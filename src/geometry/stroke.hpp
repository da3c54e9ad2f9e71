#pragma once

#include "base/vec3.hpp"
#include "geometry/drafting.hpp"

namespace pawl {

/// A piece in space. A line may slope, and an arc is level.
struct Stroke {
  Piece piece;
  double fromZ = 0, toZ = 0;

  static Stroke between(Vec3 from, Vec3 to, double bulge = 0) {
    return {{{from.x, from.y}, {to.x, to.y}, bulge}, from.z, to.z};
  }
  Vec3 from() const { return {piece.from.x, piece.from.y, fromZ}; }
  Vec3 to() const { return {piece.to.x, piece.to.y, toZ}; }
};

using Strokes = std::vector<Stroke>;

inline Strokes strokesAt(double z, std::span<const Piece> pieces) {
  Strokes strokes;
  strokes.reserve(pieces.size());
  for (const Piece& piece : pieces) strokes.push_back({piece, z, z});
  return strokes;
}

inline Strokes strokesThrough(std::span<const Vec3> points) {
  Strokes strokes;
  for (size_t k = 1; k < points.size(); ++k) strokes.push_back(Stroke::between(points[k - 1], points[k]));
  return strokes;
}

/// As seen along Z.
inline Pieces planOf(std::span<const Stroke> strokes) {
  Pieces pieces;
  pieces.reserve(strokes.size());
  for (const Stroke& stroke : strokes) pieces.push_back(stroke.piece);
  return pieces;
}

}  // namespace pawl
