#include "geometry/swept.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/pose.hpp"
#include "geometry/drafting.hpp"
#include "geometry/mending/steps.hpp"
#include "geometry/triangulation.hpp"

namespace pawl {
namespace {

constexpr double kMostTriangles = 2e6;
constexpr double kThinnest = 1e-6;  // of the profile's diagonal, for a triangle whose normal can be trusted

void checkTriangleCount(double count) {
  if (!(count <= kMostTriangles))
    throw Error("this needs over {:.0f} triangles; raise TOLERANCE, or give the path fewer points", kMostTriangles);
}

/// The profile as polygons.
struct Facets {
  std::vector<Vec2> points;
  std::vector<std::vector<uint32_t>> polygons;
  std::vector<Corners> face;

  void add(Vec2 point) { polygons.back().push_back(points.size()), points.push_back(point); }

  /// The n - 1 corners between an arc's ends lie at k times its radius. With the angle a between them, the facets keep
  /// its area if (2 k + (n - 2) k^2) sin a = n a. That puts them at most about a^2 / 6 radii off the arc.
  void addWithin(const Piece& arc, double tolerance) {
    constexpr double kWidestAngle = 0.5;
    const double sweep = std::abs(arc.sweep()), radius = arc.radius();
    const double n = std::max(2.0, std::ceil(sweep / std::min(kWidestAngle, std::sqrt(5 * tolerance / radius))));
    checkTriangleCount(2 * (n + static_cast<double>(points.size())));
    const double ratio = sweep / std::sin(sweep / n), k = ratio / (1 + std::sqrt(1 + (n - 2) * ratio));
    for (int corner = 1; corner < n; ++corner) add(arc.at(corner / n) + (arc.at(corner / n) - arc.centre()) * (k - 1));
  }

  double longestSide() const {
    double longest = 0;
    for (const std::vector<uint32_t>& polygon : polygons) {
      for (size_t k = 0; k < polygon.size(); ++k)
        longest = std::max(longest, norm(points[polygon[(k + 1) % polygon.size()]] - points[polygon[k]]));
    }
    return longest;
  }
};

Facets facetsOf(const Region& profile, double tolerance, double thinnest) {
  Facets facets;
  for (const Loop& loop : profile.loops) {
    facets.polygons.emplace_back();
    for (const Piece& piece : loop) {
      facets.add(piece.from);
      if (piece.isArc()) facets.addWithin(piece, tolerance);
    }
  }
  Mesh face{.triangles = triangulate(facets.points, facets.polygons)};
  if (face.triangles.empty())
    throw Error("facets within {:g} of the profile's arcs cross each other; give a lower TOLERANCE", tolerance);
  for (const Vec2 point : facets.points) face.vertices.push_back({point.x, point.y, 0});
  flipSlivers(face, thinnest);
  facets.face = std::move(face.triangles);
  return facets;
}

/// A straight part of the path, between two planes.
struct Leg {
  Vec3 from, to;
  Axes axes;                    // Z is ahead
  Vec3 startNormal, endNormal;  // of any length

  double length() const { return norm(to - from); }
  /// Where the line through a point of the profile meets each plane.
  Vec3 startOf(Vec2 point) const { return from + inPlane(point, startNormal); }
  Vec3 endOf(Vec2 point) const { return to + inPlane(point, endNormal); }
  /// The X of the next leg. The mirror image in the mitre is the least turn that keeps it square to the path.
  Vec3 nextX() const { return unit(axes.x - unit(endNormal) * (2 * dot(axes.x, unit(endNormal)))); }

 private:
  Vec3 inPlane(Vec2 point, Vec3 normal) const {
    const Vec3 offset = axes * Vec3{point.x, point.y, 0};
    return offset - axes.z * (dot(offset, normal) / dot(axes.z, normal));
  }
};

Vec3 firstX(Vec3 ahead, std::optional<Vec3> up) {
  if (!up) return Axes::of(turnOfZTo(ahead)).x;
  if (!(norm(cross(*up, ahead)) > kThinnest * norm(*up)))
    throw Error("UP does not point away from the start of the path, which runs along {}; give another", spell(ahead));
  return unit(cross(*up, ahead));
}

std::vector<Leg> legsOf(std::span<const Vec3> path, std::optional<Vec3> up) {
  const size_t count = path.size() - 1;
  const bool isClosed = path.front() == path.back();
  const auto ahead = [&](size_t leg) { return unit(path[leg % count + 1] - path[leg % count]); };
  const auto normalAt = [&](size_t point) {
    if (!isClosed && point % count == 0) return ahead(std::min(point, count - 1));
    const Vec3 normal = ahead(point + count - 1) + ahead(point);
    if (norm(normal) < kThinnest)
      throw Error("the path turns straight back at {}; widen that bend", spell(path[point]));
    return normal;
  };
  std::vector<Leg> legs;
  for (size_t k = 0; k < count; ++k) {
    const Vec3 x = k == 0 ? firstX(ahead(0), up) : legs.back().nextX();
    legs.push_back({path[k], path[k + 1], {x, cross(ahead(k), x), ahead(k)}, normalAt(k), normalAt(k + 1)});
  }
  return legs;
}

/// Per length of a closed path: what brings the profile round to where it started.
double twistOf(std::span<const Leg> legs) {
  constexpr double kRounding = 1e-9;
  const Vec3 arriving = legs.front().axes.partsOf(legs.back().nextX());
  const double angle = -std::atan2(arriving.y, arriving.x);
  double length = 0;
  for (const Leg& leg : legs) length += leg.length();
  return std::abs(angle) > kRounding ? angle / length : 0;
}

/// Adds the profile's points, turned by an angle, at a share of the way along a leg.
void addRing(Mesh& mesh, const Facets& facets, const Leg& leg, double share, double angle, double thinnest) {
  const Vec2 turn = heading(angle);
  for (const Vec2 point : facets.points) {
    const Vec3 start = leg.startOf(turned(point, turn)), end = leg.endOf(turned(point, turn));
    if (dot(end - start, leg.axes.z) <= thinnest) {
      throw Error("the path bends too tightly for the profile between {} and {}; widen the bend, or narrow the profile",
                  spell(leg.from), spell(leg.to));
    }
    mesh.vertices.push_back(start + (end - start) * share);
  }
}

/// Between the rings that start at two vertices. A twisted quadrilateral gains on one diagonal what it loses on the
/// other.
void addBand(Mesh& mesh, const Facets& facets, uint32_t first, uint32_t second, bool usesOtherDiagonal) {
  for (const std::vector<uint32_t>& polygon : facets.polygons) {
    for (size_t k = 0; k < polygon.size(); ++k) {
      const uint32_t from = polygon[k], to = polygon[(k + 1) % polygon.size()];
      std::array quad{first + from, first + to, second + to, second + from};
      if (usesOtherDiagonal) std::ranges::rotate(quad, quad.begin() + 1);
      mesh.triangles.insert(mesh.triangles.end(), {{quad[0], quad[1], quad[2]}, {quad[0], quad[2], quad[3]}});
    }
  }
}

double diagonalOf(const Region& profile) {
  Pieces pieces;
  for (const Loop& loop : profile.loops) pieces.insert(pieces.end(), loop.begin(), loop.end());
  return Frame2::around(pieces).diagonal();
}

}  // namespace

Mesh sweptAlong(const Region& profile, std::span<const Vec3> path, const SweptOrder& order) {
  const double size = diagonalOf(profile), thinnest = kThinnest * size;
  const double tolerance = order.tolerance.value_or(SweptOrder::kToleranceShare * size);
  const Facets facets = facetsOf(profile, tolerance, thinnest);
  const std::vector<Leg> legs = legsOf(path, order.up);
  const bool isClosed = path.front() == path.back();
  const double twist = isClosed ? twistOf(legs) : 0;

  // A band that twists by t is off by t / 4 of a side at a diagonal, and by t^2 / 8 of its reach between the rings.
  const double reach = norm(std::ranges::max(facets.points, {}, [](Vec2 point) { return norm(point); }));
  const double mostTwist = std::min(2 * tolerance / facets.longestSide(), 2 * std::sqrt(tolerance / reach));
  const auto bandsOn = [&](const Leg& leg) {
    return std::max(1.0, 2 * std::ceil(std::abs(twist) * leg.length() / mostTwist / 2));
  };
  const auto perRing = static_cast<uint32_t>(facets.points.size());
  double bands = 0;
  for (const Leg& leg : legs) bands += bandsOn(leg);
  checkTriangleCount(2 * bands * perRing);

  Mesh mesh;
  double angle = 0;
  for (const Leg& leg : legs) {
    const double count = bandsOn(leg);
    for (int band = 0; band < count; ++band) {
      addRing(mesh, facets, leg, band / count, angle, thinnest);
      angle += twist * leg.length() / count;
    }
  }
  const auto last = static_cast<uint32_t>(isClosed ? 0 : mesh.vertices.size());
  for (uint32_t band = 0; band < bands; ++band)
    addBand(mesh, facets, band * perRing, band + 1 < bands ? (band + 1) * perRing : last, band % 2 == 1);
  if (isClosed) return mesh;

  addRing(mesh, facets, legs.back(), 1, 0, thinnest);
  for (const auto& [a, b, c] : facets.face)
    mesh.triangles.insert(mesh.triangles.end(), {{a, c, b}, {last + a, last + b, last + c}});
  return mesh;
}

}  // namespace pawl
