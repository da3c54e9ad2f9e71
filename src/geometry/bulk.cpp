// Mass properties: of a section by Green's theorem, and of a mesh by its tetrahedra.

#include <boost/math/quadrature/gauss.hpp>

#include "geometry/lump.hpp"

namespace pawl {
namespace {

/// The integrals of x^i y^j over a region, about `origin`, for i + j up to 3.
using Moments = std::array<std::array<double, 4>, 4>;

Moments momentsOf(const Region& region, Vec2 origin) {
  using Rule = boost::math::quadrature::gauss<double, 8>;  // exact on a line, and to rounding on a short arc
  constexpr double kShortArc = 0.4;                        // radians
  Moments moments{};
  const auto add = [&](Vec2 point, double rise) {
    double alongX = rise;
    for (int i = 0; i < 4; ++i) {
      alongX *= point.x;
      double term = alongX / (i + 1);
      for (int j = 0; i + j < 4; ++j, term *= point.y) moments[i][j] += term;
    }
  };
  for (const Loop& loop : region.loops) {
    for (const Piece& whole : loop) {
      const Piece piece{whole.from - origin, whole.to - origin, whole.bulge};
      const int parts = 1 + static_cast<int>(std::abs(piece.sweep()) / kShortArc);
      const double half = piece.length() / (2 * parts);
      for (int node = 0; node < 8 * parts; ++node) {
        const int part = node / 8, k = node % 4;
        const double share = (part + 0.5 + Rule::abscissa()[k] * (node % 8 < 4 ? 0.5 : -0.5)) / parts;
        add(piece.at(share), piece.tangentAt(share).y * half * Rule::weights()[k]);
      }
    }
  }
  return moments;
}

/// From the integrals of x x, y y, z z and of x y, x z, y z about the centre.
Tensor inertiaFrom(Vec3 squares, Vec3 products) {
  const double noise = 1e-14 * (squares.x + squares.y + squares.z);  // so that a symmetric body has no products at all
  for (int k = 0; k < 3; ++k) products[k] = std::abs(products[k]) < noise ? 0 : -products[k];
  return {{squares.y + squares.z, squares.x + squares.z, squares.x + squares.y}, products};
}

Bulk bulkOf(const Prism& prism) {
  const Vec2 corner = prism.section.loops[0][0].from;
  const Moments first = momentsOf(prism.section, corner);
  const Vec2 centre = corner + Vec2{first[1][0], first[0][1]} / first[0][0];
  const Moments m = momentsOf(prism.section, centre);
  const double length = prism.length, volume = m[0][0] * length;
  return {volume,
          {centre.x, centre.y, length / 2},
          inertiaFrom({m[2][0] * length, m[0][2] * length, volume * length * length / 12}, {m[1][1] * length, 0, 0})};
}

Bulk bulkOf(const Revolved& body) {
  const double start = body.section.loops[0][0].from.x, angle = body.angle;
  const Moments first = momentsOf(body.section, {start, 0});
  const double height = start + first[1][1] / first[0][1];
  const Moments m = momentsOf(body.section, {height, 0});
  const Vec2 end = angle < kFullTurn ? heading(angle) : Vec2{1, 0};
  const Vec2 around{end.y, 1 - end.x};  // the integrals of the cosine and the sine
  const double volume = m[0][1] * angle, uneven = end.x * end.y / 2;
  const Vec2 centre = around * (m[0][2] / volume);
  return {volume,
          {centre.x, centre.y, height},
          inertiaFrom(
              {m[0][3] * (angle / 2 + uneven) - volume * square(centre.x),
               m[0][3] * (angle / 2 - uneven) - volume * square(centre.y), m[2][1] * angle},
              {m[0][3] * square(end.y) / 2 - volume * centre.x * centre.y, m[1][2] * around.x, m[1][2] * around.y})};
}

Bulk bulkOf(const Ellipsoid& ellipsoid) {
  const auto [a, b, c] = ellipsoid.radii;
  const double volume = 2 * kFullTurn / 3 * a * b * c;
  return {volume, {}, inertiaFrom(Vec3{a * a, b * b, c * c} * (volume / 5), {})};
}

Bulk bulkOf(const Relief&) { return {}; }

Bulk bulkOf(const Mesh& mesh) {
  if (mesh.kind != Mesh::Kind::Closed) return {};
  Bulk bulk{.centre = mesh.vertices[0]};
  for (int pass = 0; pass < 2; ++pass) {  // the second is about the centre
    Vec3 moment, squares, products;
    bulk.volume = 0;
    for (const auto& triangle : mesh.triangles) {
      const Vec3 a = mesh.vertices[triangle[0]] - bulk.centre, b = mesh.vertices[triangle[1]] - bulk.centre,
                 c = mesh.vertices[triangle[2]] - bulk.centre;
      const double volume = dot(a, cross(b, c)) / 6;
      bulk.volume += volume, moment += (a + b + c) * (volume / 4);
      for (const Vec3 p : {a, b, c, a + b + c}) {
        squares += Vec3{p.x * p.x, p.y * p.y, p.z * p.z} * (volume / 20);
        products += Vec3{p.x * p.y, p.x * p.z, p.y * p.z} * (volume / 20);
      }
    }
    bulk.centre += moment / bulk.volume, bulk.inertia = inertiaFrom(squares, products);
  }
  return bulk;
}

}  // namespace

Bulk Bulk::operator+(const Bulk& other) const {
  if (volume == 0 || other.volume == 0) return other.volume == 0 ? *this : other;
  const double share = other.volume / (volume + other.volume);
  const Vec3 apart = other.centre - centre;
  return {volume + other.volume, centre + apart * share,
          inertia + other.inertia + Tensor::ofPoint(apart) * (volume * share)};
}

Bulk bulkOf(const Lump& lump) {
  return std::visit([](const auto& form) { return bulkOf(form); }, lump.form).placed(lump.pose);
}

}  // namespace pawl
