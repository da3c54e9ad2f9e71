#include "geometry/lump.hpp"

#include <algorithm>

namespace pawl {
namespace {

template <class Move>
void reshape(Region& region, Move move, bool flips) {
  for (Loop& loop : region.loops) {
    for (Piece& piece : loop) {
      piece = flips ? Piece{move(piece.to), move(piece.from), piece.bulge}
                    : Piece{move(piece.from), move(piece.to), piece.bulge};
    }
    if (flips) std::ranges::reverse(loop);
  }
}

struct Scale {
  double factor;

  void operator()(Region& region) const {
    reshape(region, [&](Vec2 point) { return point * factor; }, false);
  }
  void operator()(Prism& prism) const { (*this)(prism.section), prism.length *= factor; }
  void operator()(Revolved& revolved) const { (*this)(revolved.section); }
  void operator()(Relief& relief) const { relief.scale = relief.scale * factor; }
  void operator()(Ellipsoid& ellipsoid) const { ellipsoid.radii = ellipsoid.radii * factor; }
  void operator()(Mesh& mesh) const {
    for (Vec3& vertex : mesh.vertices) vertex = vertex * factor;
  }
};

struct Mirror {
  Rotation& attitude;

  void operator()(Prism& prism) const {
    reshape(prism.section, [](Vec2 point) { return Vec2{-point.x, point.y}; }, true);
  }
  void operator()(const Revolved& revolved) const {
    if (revolved.angle < kFullTurn) attitude = attitude * Rotation::by({0, 0, std::numbers::pi - revolved.angle});
  }
  void operator()(const Ellipsoid&) const {}
  void operator()(Relief& relief) const { relief.scale.x = -relief.scale.x; }
  void operator()(Mesh& mesh) const {
    for (Vec3& vertex : mesh.vertices) vertex.x = -vertex.x;
    for (auto& triangle : mesh.triangles) std::swap(triangle[1], triangle[2]);
  }
};

}  // namespace

Lump sphereOf(double radius) {
  const Vec2 top{radius, 0}, bottom{-radius, 0};
  return {Revolved{{{{{top, bottom, 1}, {bottom, top}}}}}};
}

Lump scaled(Lump lump, double factor) {
  std::visit(Scale{factor}, lump.form);
  lump.pose.position = lump.pose.position * factor;
  return lump;
}

Lump mirrored(Lump lump) {
  auto& [position, attitude] = lump.pose;
  position.x = -position.x, attitude.v = {attitude.v.x, -attitude.v.y, -attitude.v.z};
  std::visit(Mirror{attitude}, lump.form);
  return lump;
}

}  // namespace pawl
