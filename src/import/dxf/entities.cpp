#include "import/dxf/entities.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "geometry/biarcs.hpp"
#include "geometry/lump.hpp"
#include "geometry/spline.hpp"

namespace pawl::dxf {
namespace {

constexpr unsigned kClosed = 1, kInSpace = 8, kControlVertex = 16, kMeshes = 16 + 64;

Vec2 inPlan(Vec3 point) { return {point.x, point.y}; }

/// Counterclockwise. Ends that are a whole turn apart, or the same, make a full turn.
double sweepBetween(double first, double last) {
  const double sweep = last - first - kFullTurn * std::floor((last - first) / kFullTurn);
  return sweep < 1e-12 || (sweep < 1e-6 && std::abs(last - first) > 1) ? kFullTurn : sweep;
}

void checkSpline(const Spline& spline, Place place) {
  const size_t count = spline.points.size();
  if (count <= spline.degree || spline.knots.size() != count + spline.degree + 1 || spline.weights.size() != count) {
    throw Error(place, "{} points, {} weights and {} knots make no spline of degree {}; save the file again", count,
                spline.weights.size(), spline.knots.size(), spline.degree);
  }
  if (!std::ranges::is_sorted(spline.knots) || std::ranges::min(spline.weights) <= 0)
    throw Error(place, "a spline's knots must ascend, and its weights be above 0; save the file again");
}

Spline splineOf(const Record& entity) {
  std::vector<Vec3> fitted = entity.points(11);
  fitted.erase(std::ranges::unique(fitted).begin(), fitted.end());
  if (entity.find(10) == nullptr && fitted.size() > 1) {
    const auto direction = [&](int code) {
      return entity.find(code) != nullptr && norm(entity.point(code)) > 0 ? std::optional(entity.point(code))
                                                                          : std::nullopt;
    };
    return Spline::through(std::move(fitted), direction(12), direction(13), entity.hasFlag(kClosed));
  }
  const double degree = entity.number(71, 3);
  if (degree < 1 || degree > Spline::kHighestDegree)
    throw Error(entity.place, "a spline's degree must be from 1 to {}; convert it", Spline::kHighestDegree);
  Spline spline{static_cast<size_t>(degree), entity.points(10), entity.numbers(41), entity.numbers(40)};
  const size_t count = spline.points.size();
  if (spline.weights.empty()) spline.weights.assign(count, 1);
  for (size_t k = 0; entity.find(40) == nullptr && count > spline.degree && k <= count + spline.degree; ++k)
    spline.knots.push_back(static_cast<double>(std::clamp(k, spline.degree, count)));
  checkSpline(spline, entity.place);
  return spline;
}

struct Pen {
  std::optional<double> tolerance;
  Pieces pieces;

  double toleranceFor(double size, Vec2 where) const {
    return std::max(tolerance.value_or(1e-5 * size), 1e-9 * size + 1e-12 * norm(where));
  }

  /// centre + u cos t + v sin t
  void ellipse(Vec2 centre, Vec2 u, Vec2 v, double first, double sweep) {
    const auto curve = [&](double t) { return centre + u * std::cos(t) + v * std::sin(t); };
    const double size = 2 * std::max(norm(u), norm(v)), sense = cross(u, v) < 0 ? -1 : 1;
    if (size == 0) return;
    const bool isRound = norm(v - leftOf(u) * sense) <= 1e-9 * size;
    std::ranges::copy(isRound ? arcAbout(centre, curve(first), sense * sweep)
                              : fitArcs(curve, first, first + sweep, 0.05, toleranceFor(size, centre)),
                      std::back_inserter(pieces));
  }

  /// One that lies in the X-Y plane of `own`.
  void draw(const Piece& piece, const Transform& own) {
    const auto placed = [&](Vec2 point) { return inPlan(own * Vec3{point.x, point.y, 0}); };
    const Vec2 u = inPlan(own.axes.x), v = inPlan(own.axes.y);
    const double sense = cross(u, v) < 0 ? -1 : 1;
    if (std::abs(piece.bulge) < 1e-8 || piece.from == piece.to) {
      pieces.push_back({placed(piece.from), placed(piece.to)});
    } else if (norm(v - leftOf(u) * sense) <= 1e-9 * norm(u)) {
      pieces.push_back({placed(piece.from), placed(piece.to), sense * piece.bulge});
    } else {
      const double size = std::min(piece.length(), 2 * piece.radius()) * std::max(norm(u), norm(v));
      const auto curve = [&](double share) { return placed(piece.at(share)); };
      std::ranges::copy(fitArcs(curve, 0, 1, 0.02, toleranceFor(size, curve(0))), std::back_inserter(pieces));
    }
  }

  void spline(const Record& entity, const Transform& place) {
    Spline spline = splineOf(entity);
    for (Vec3& point : spline.points) point = place * point;
    const Frame2 frame = Frame2::around(planOf(strokesThrough(spline.points)));
    if (frame.diagonal() > 0) pieces = spline.toArcs(toleranceFor(frame.diagonal(), frame.low));
  }
};

/// In the entity's own axes. Each vertex has the bulge of the piece that leaves it.
Strokes polylineOf(std::span<const Record> records) {
  const Record& entity = records[0];
  std::vector<Vec3> points;
  std::vector<double> bulges;
  if (entity.type == "LWPOLYLINE") {
    points = entity.points(10);
    for (const Tag& tag : entity.tags) {
      if (tag.code == 10) bulges.push_back(0);
      if (tag.code == 42 && !bulges.empty()) bulges.back() = tag.number();
    }
  }
  for (size_t k = 1; k < records.size() && records[k].type == "VERTEX"; ++k) {
    if (records[k].hasFlag(kControlVertex)) continue;
    points.push_back(records[k].point(10)), bulges.push_back(records[k].number(42));
  }
  if (entity.hasFlag(kClosed) && !points.empty()) points.push_back(points.front());
  Strokes strokes = strokesThrough(points);
  for (size_t k = 0; k < strokes.size(); ++k) strokes[k].piece.bulge = bulges[k];
  return strokes;
}

Pieces circularOf(const Record& entity) {
  const Vec2 centre = inPlan(entity.point(10));
  const double radius = std::abs(entity.required(40));
  if (entity.type == "CIRCLE") return circleOf(centre, radius);
  const double first = entity.required(50) * kFullTurn / 360, last = entity.required(51) * kFullTurn / 360;
  if (std::abs(last - first) < 1e-12) return {};
  return arcAbout(centre, centre + heading(first) * radius, sweepBetween(first, last));
}

}  // namespace

Axes ownAxesOf(const Record& entity) {
  const Vec3 normal{entity.number(210), entity.number(220), entity.number(230, 1)};
  if (norm(normal) == 0) return {};
  const Vec3 z = unit(normal);
  const bool isUpright = std::abs(z.x) < 1.0 / 64 && std::abs(z.y) < 1.0 / 64;
  const Vec3 x = unit(cross(isUpright ? Vec3{0, 1, 0} : Vec3{0, 0, 1}, z));
  return {x, cross(z, x), z};
}

bool isOutline(const Record& entity) {
  const std::string& type = entity.type;
  return type == "LINE" || type == "ARC" || type == "CIRCLE" || type == "LWPOLYLINE" || type == "ELLIPSE" ||
         type == "SPLINE" || (type == "POLYLINE" && !entity.hasFlag(kMeshes));
}

Strokes strokesOfEntity(std::span<const Record> records, const Transform& place, std::optional<double> tolerance) {
  const Record& entity = records[0];
  if (entity.type == "POLYLINE" && entity.hasFlag(kInSpace)) {
    Strokes strokes = polylineOf(records);
    for (Stroke& stroke : strokes) stroke = Stroke::between(place * stroke.from(), place * stroke.to());
    return strokes;
  }
  Pen pen{tolerance};
  const Axes axes = ownAxesOf(entity);
  if (entity.type == "LINE") {
    pen.pieces = {{inPlan(place * entity.point(10)), inPlan(place * entity.point(11))}};
  } else if (entity.type == "SPLINE") {
    pen.spline(entity, place);
  } else if (entity.type == "ELLIPSE") {
    const Vec3 major = entity.point(11), minor = cross(axes.z, major) * entity.required(40);
    pen.ellipse(inPlan(place * entity.point(10)), inPlan(place.axes * major), inPlan(place.axes * minor),
                entity.number(41), sweepBetween(entity.number(41), entity.number(42, kFullTurn)));
  } else {
    const Transform own = place * Transform{axes.z * entity.number(38, entity.number(30)), axes};
    for (const Piece& piece : entity.type.ends_with("POLYLINE") ? planOf(polylineOf(records)) : circularOf(entity))
      pen.draw(piece, own);
  }
  return strokesAt(0, pen.pieces);
}

}  // namespace pawl::dxf
