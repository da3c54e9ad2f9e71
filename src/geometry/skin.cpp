// The features of prisms and of bodies of revolution.

#include <algorithm>

#include "geometry/surface.hpp"

namespace pawl {
namespace {

constexpr double kEighth = kFullTurn / 8, kRounding = 1e-9;

Vec3 raised(Vec2 point, double z = 0) { return {point.x, point.y, z}; }
Vec2 normalOf(const Piece& piece, double share) { return -leftOf(piece.tangentAt(share)); }
/// A flatter one has its centre so far off that rounding would do more harm than straightening it does.
bool isCurved(const Piece& piece) { return std::abs(piece.bulge) > 1e-7; }
int partsOf(double angle, double most) { return std::max(1, static_cast<int>(std::ceil(angle / most - kRounding))); }

Ends endsOf(int part, int parts, Ends all) { return {part > 0 ? kSeam : all[0], part + 1 < parts ? kSeam : all[1]}; }
Ends endsAround(double angle) { return angle == kFullTurn ? Ends{kSeam, kSeam} : Ends{}; }

/// A piece of a loop, and how the loop turns at its two ends.
struct Stretch {
  Piece piece, next;
  double turnBefore, turnAfter;

  Ends open() const { return {openingFor(turnBefore), openingFor(turnAfter)}; }
  /// The seam of a line and an arc counts as a corner too, so that a body which lies on the line rests on both its
  /// ends.
  bool endsInCorner() const {
    constexpr double kRoughlySmooth = 1e-3;
    const bool isSeam = isCurved(piece) != isCurved(next) && piece.bulge + next.bulge > 0;
    return turnAfter >= (isSeam ? -kRoughlySmooth : kSmooth);
  }
  double halfTurn() const { return std::max(turnAfter, 0.0) / 2; }
  Vec2 normalAtEnd() const { return turned(normalOf(piece, 1), heading(turnAfter / 2)); }
};

std::vector<Stretch> stretchesOf(const Region& region, Skin& skin) {
  std::vector<Stretch> stretches;
  for (const Loop& loop : region.loops) {
    double before = angleBetween(loop.back().tangentAt(1), loop[0].tangentAt(0));
    for (size_t k = 0; k < loop.size(); ++k) {
      const Piece& next = loop[(k + 1) % loop.size()];
      const double after = angleBetween(loop[k].tangentAt(1), next.tangentAt(0));
      stretches.push_back({loop[k], next, std::exchange(before, after), after});
      skin.isConvex &= after > -kSmooth && loop[k].bulge >= 0 && region.loops.size() == 1;
    }
  }
  return stretches;
}

/// Adds a ring from azimuth 0 to `angle`. One that is searched along is cut into eighths of a turn at most.
void addRing(Skin& skin, const Transform& place, Ring ring, double angle, Ends open) {
  const int parts = ring.centre.y > 0 && ring.radius >= 0 ? partsOf(angle, kEighth) : 1;
  ring.around = Span::within(angle / (2 * parts));
  for (int part = 0; part < parts; ++part) {
    const Vec2 way = heading(angle * (part + 0.5) / parts);
    ring.openAround = endsOf(part, parts, open);
    skin.features.push_back({.place = place * Transform{{}, {raised(way), raised(leftOf(way))}}, .form = ring});
  }
}

/// At an arc's centre, with X towards its point at this share and Y along it there.
Transform placeOf(const Piece& arc, double share, double z) {
  const Vec2 outward = normalOf(arc, share) * std::copysign(1, arc.bulge);
  return {raised(arc.centre(), z), {raised(outward), raised(arc.tangentAt(share))}};
}

bool liesOnAxis(const Piece& piece) { return piece.from.y == 0 && piece.to.y == 0 && !piece.isArc(); }

/// The face at which a prism, or part of a turn, ends, with its edges and corners. It looks along the Z of `place`.
void addCap(Skin& skin, const Transform& place, const std::vector<Stretch>& stretches, const Flat& face,
            bool isTurned) {
  skin.features.push_back({.place = place, .form = face});
  for (const Stretch& stretch : stretches) {
    const Piece& piece = stretch.piece;
    if (isCurved(piece)) {
      const Ring rim{.centre = {0, piece.radius()},
                     .normal = unit(Vec2{1, std::copysign(1, piece.bulge)}),
                     .across = Span::within(kEighth)};
      addRing(skin, place * placeOf(piece, 0, 0), rim, std::abs(piece.sweep()), stretch.open());
    } else if (!isTurned || !liesOnAxis(piece)) {
      skin.features.push_back(edgeOf(place * raised(piece.from), place * raised(piece.to),
                                     place.axes * unit(raised(normalOf(piece, 0.5), 1)), kEighth, stretch.open()));
    }
    if (!stretch.endsInCorner() || (isTurned && piece.to.y == 0)) continue;
    const Axes& axes = place.axes;
    skin.features.push_back(
        cornerOf(place * raised(piece.to),
                 {axes * raised(-piece.tangentAt(1)), axes * raised(stretch.next.tangentAt(0)), -axes.z},
                 std::array{axes * raised(normalOf(piece, 1)), axes * raised(normalOf(stretch.next, 0)), axes.z}));
  }
}

Flat faceOf(const Region& region) {
  const Loop& loop = region.loops[0];
  const auto isPlain = [&](const Piece& piece) {
    return !piece.isArc() && std::ranges::all_of(loop, [&](const Piece& other) {
      return cross(piece.to - piece.from, other.from - piece.from) >= 0;
    });
  };
  if (region.loops.size() > 1 || loop.size() > 4 || !std::ranges::all_of(loop, isPlain))
    return {.section = std::make_shared<Section>(region)};
  Flat face;
  for (const Piece& piece : loop) face.sides[face.count++] = {piece.from, normalOf(piece, 0)};
  return face;
}

void addFeatures(const Prism& prism, Skin& skin) {
  const std::vector<Stretch> stretches = stretchesOf(prism.section, skin);
  const Flat face = faceOf(prism.section);
  const double length = prism.length;
  addCap(skin, {{}, {.z = {0, 0, -1}}}, stretches, face, false);
  addCap(skin, {{0, 0, length}}, stretches, face, false);
  for (const Stretch& stretch : stretches) {
    const Piece& piece = stretch.piece;
    const Ends open = stretch.open();
    if (isCurved(piece)) {
      const Rod wall{Span::within(std::abs(piece.sweep()) / 2),
                     open,
                     {0, piece.radius()},
                     {0, std::copysign(1, piece.bulge)},
                     length / 2};
      skin.features.push_back({.place = placeOf(piece, 0.5, length / 2), .form = wall});
    } else {
      const std::array corners{raised(piece.from), raised(piece.to), raised(piece.to, length),
                               raised(piece.from, length)};
      skin.features.push_back(facetOf(corners, {0, open[1], 0, open[0]}));
    }
    if (stretch.endsInCorner()) {
      skin.features.push_back(
          edgeOf(raised(piece.to), raised(piece.to, length), raised(stretch.normalAtEnd()), stretch.halfTurn(), {}));
    }
  }
}

/// Where a profile meets the axis, at this share of its piece.
void addTip(Skin& skin, const Piece& piece, double share, double angle) {
  const Vec2 normal = normalOf(piece, share), away = piece.tangentAt(share) * (1 - 2 * share);
  Feature tip = cornerOf({0, 0, piece.at(share).x}, {}, {});
  if (angle == kFullTurn) {
    if (normal.y < kSmooth) return;
    tip.normals = {{0, 0, std::copysign(1, normal.x)}, std::atan2(normal.y, std::abs(normal.x))};
  } else {
    std::vector<Vec3>& ridges = std::get<Knob>(tip.form).ridges;
    ridges.push_back({0, 0, -std::copysign(1, normal.x)});
    for (int k = 0; k <= 8; ++k) ridges.push_back(Meridian({}, heading(angle * k / 8)).raised(away));
  }
  skin.features.push_back(std::move(tip));
}

void addTurnedFace(Skin& skin, const Stretch& stretch, double angle) {
  const Piece& piece = stretch.piece;
  const Ends open{piece.from.y == 0 ? 2 : stretch.open()[0], piece.to.y == 0 ? 2 : stretch.open()[1]};
  const Ends around = endsAround(angle);
  if (!isCurved(piece)) {
    const Vec2 way = heading(angle / 2);
    const Rod rod{Span::within(angle / 2), around, piece.at(0.5), normalOf(piece, 0.5), piece.length() / 2, open};
    skin.features.push_back({.place = {{}, {raised(way), raised(leftOf(way))}}, .form = rod});
    return;
  }
  Ring ring{.centre = piece.centre(), .radius = std::copysign(piece.radius(), piece.bulge)};
  if (std::abs(ring.centre.y) < 1e-7 * piece.radius()) ring.centre.y = 0;
  const int parts = partsOf(std::abs(piece.sweep()), 2 * kEighth);
  ring.across = Span::within(std::abs(piece.sweep()) / (2 * parts));
  for (int part = 0; part < parts; ++part) {
    ring.normal = normalOf(piece, (part + 0.5) / parts);
    ring.openAcross = endsOf(part, parts, open);
    addRing(skin, {}, ring, angle, around);
  }
}

void addFeatures(const Revolved& body, Skin& skin) {
  const std::vector<Stretch> stretches = stretchesOf(body.section, skin);
  const double angle = body.angle, half = kFullTurn / 2;
  const bool isWhole = angle == kFullTurn;
  for (const Stretch& stretch : stretches) {
    const Piece& piece = stretch.piece;
    if (liesOnAxis(piece)) {
      if (angle < half - kSmooth) {
        skin.features.push_back(
            edgeOf({0, 0, piece.from.x}, {0, 0, piece.to.x}, raised(-heading(angle / 2)), (half - angle) / 2, {}));
      }
      continue;
    }
    skin.isConvex &= normalOf(piece, 0.5).y > -kSmooth && (isWhole || angle <= half);
    addTurnedFace(skin, stretch, angle);
    if (piece.from.y == 0) addTip(skin, piece, 0, angle);
    if (piece.to.y == 0) {
      addTip(skin, piece, 1, angle);
    } else if (stretch.endsInCorner()) {
      const Ring rim{.centre = piece.to, .normal = stretch.normalAtEnd(), .across = Span::within(stretch.halfTurn())};
      addRing(skin, {}, rim, angle, endsAround(angle));
    }
  }
  if (isWhole) return;
  const Flat face = faceOf(body.section);
  addCap(skin, {{}, {{0, 0, 1}, {1, 0, 0}, {0, -1, 0}}}, stretches, face, true);
  addCap(skin, {{}, {{0, 0, 1}, raised(heading(angle)), raised(leftOf(heading(angle)))}}, stretches, face, true);
}

void addFeatures(const Relief& relief, Skin& skin) {
  skin.features.push_back({.form = Terrain(relief)});
  skin.isConvex = false;
}

void addFeatures(const Ellipsoid& ellipsoid, Skin& skin) { skin.features.push_back({.form = Egg{ellipsoid.radii}}); }

}  // namespace

Feature edgeOf(Vec3 from, Vec3 to, Vec3 middle, double angle, Ends open) {
  const Vec3 along = unit(to - from);
  // A Rod's profile runs against its Z, so that its normal points away from the axis.
  return {.place = {(from + to) / 2, {middle, cross(middle, along), -along}},
          .form = Rod{Span::within(angle), {}, {}, {0, 1}, norm(to - from) / 2, open}};
}

Feature facetOf(std::span<const Vec3> corners, std::array<Opening, 4> open) {
  const Vec3 x = unit(corners[1] - corners[0]), z = unit(cross(x, corners[2] - corners[0]));
  const Transform place{corners[0], {x, cross(z, x), z}};
  Flat flat{.open = open, .count = static_cast<int>(corners.size())};
  for (size_t k = 0; k < corners.size(); ++k) {
    const Vec3 from = place.locate(corners[k]), to = place.locate(corners[(k + 1) % corners.size()]);
    flat.sides[k] = {{from.x, from.y}, -leftOf(unit(Vec2{to.x - from.x, to.y - from.y}))};
  }
  return {.place = place, .form = flat};
}

Feature cornerOf(Vec3 point, std::vector<Vec3> ridges, std::span<const Vec3> normals) {
  Feature corner{.place = {point}, .form = Knob{0, std::move(ridges)}};
  Vec3 sum;
  for (const Vec3 normal : normals) sum += normal;
  if (norm(sum) < kRounding) return corner;
  Sheaf sheaf{unit(sum), 0};
  for (const Vec3 normal : normals)
    sheaf.angle = std::max(sheaf.angle, std::atan2(norm(cross(normal, sheaf.axis)), dot(normal, sheaf.axis)));
  if (sheaf.angle < kFullTurn / 4) corner.normals = sheaf;  // a wider one does not hold all that lies between them
  return corner;
}

void Skin::add(const Lump& lump, uint32_t number) {
  const size_t first = features.size();
  std::visit([&](const auto& form) { addFeatures(form, *this); }, lump.form);
  const Transform place = Transform::of(lump.pose);
  for (Feature& feature : std::span(features).subspan(first)) {
    feature.lump = number, feature.place = place * feature.place;
    if (Knob* knob = std::get_if<Knob>(&feature.form)) {
      feature.place.axes = {}, feature.normals.axis = place.axes * feature.normals.axis;
      for (Vec3& ridge : knob->ridges) ridge = place.axes * ridge;
    }
  }
}

}  // namespace pawl
