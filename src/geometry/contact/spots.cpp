// From meetings to the few spots that stand for them.

#include <algorithm>

#include "geometry/contact/manifold.hpp"

namespace pawl {
namespace {

constexpr size_t kMostSpots = 10;  // in a group

Spot spotOf(const Meeting& meeting, const Transform& aInB) {
  const Core &a = meeting.ofA, &b = meeting.ofB;
  const double radii = a.radius + b.radius, distance = radii - meeting.depth;
  const bool isLineA = a.along != Vec3{}, isLineB = b.along != Vec3{};
  const bool areSkew = isLineA && isLineB && std::abs(dot(a.along, b.along)) < 1 - 1e-8;
  const bool isPlane =
      a.isFlat || b.isFlat || areSkew || meeting.isSpread || std::abs(radii) <= 2 * std::abs(meeting.depth);
  const Vec3 coreA = meeting.point + meeting.normal * (a.radius - meeting.depth / 2);  // so that the depth is exact now
  const Vec3 coreB = coreA - meeting.normal * distance;
  const auto across = [&](Vec3 line) { return unit(line - meeting.normal * dot(meeting.normal, line)); };
  if (const double sine = dot(meeting.normal, cross(a.along, b.along));
      std::abs(sine) > 0.1 && radii != 0 && !meeting.isSpread) {
    const Vec3 line = aInB.axes.partsOf(across(a.along)) * std::copysign(1, sine);
    return {aInB.locate(coreA), radii, coreB, a.radius, across(b.along), 1, line, Spot::kLines};
  }
  // Of two round things, the plane goes with the one that cannot roll far.
  const bool isOfA = !isPlane               ? isLineA && !isLineB
                     : a.isFlat || b.isFlat ? a.isFlat
                     : meeting.isSpread     ? a.radius < b.radius
                                            : std::abs(a.radius) < std::abs(b.radius);
  Vec3 direction = isPlane ? meeting.normal : isOfA ? a.along : b.along;
  if (!isPlane && direction != Vec3{}) direction = across(direction);
  const double sense = isPlane ? 0 : std::copysign(1, distance);
  if (isOfA) return {aInB.locate(coreA), radii, coreB, b.radius, aInB.axes.partsOf(direction), sense, {}, Spot::kOfA};
  return {aInB.locate(coreA), radii, coreB, a.radius, direction, sense, {}, Spot::kOfB};
}

/// Two unit vectors across a normal.
std::pair<Vec3, Vec3> tangentsOf(Vec3 normal) {
  const Vec3 first = unit(cross(normal, std::abs(normal.x) < 0.7 ? Vec3{1, 0, 0} : Vec3{0, 1, 0}));
  return {first, cross(normal, first)};
}

/// Keeps the deepest, and those that a tilt in each of eight directions would make so.
void thinOut(std::vector<const Meeting*>& group, double reach) {
  const Meeting& leader = *group[0];
  double spread = 0;
  for (const Meeting* one : group) spread = std::max(spread, norm(one->point - leader.point));
  const auto [u, v] = tangentsOf(leader.normal);
  std::vector<const Meeting*> kept{&leader};
  for (int k = 0; k < 8; ++k) {
    const Vec2 way = heading(k * kFullTurn / 8 + 0.1) * (4 * reach / spread);
    const Meeting* best = std::ranges::max(group, {}, [&, tilt = u * way.x + v * way.y](const Meeting* one) {
      return one->depth + dot(one->point, tilt);
    });
    if (std::ranges::count(kept, best) == 0) kept.push_back(best);
  }
  group = std::move(kept);
}

/// Shifts weight among the spots, evenly across the patch, so that their mean is under the pivot. A face of any outline
/// that lands flat then stays flat. If the pivot is not well within the patch it will tip anyway, and little is
/// shifted.
void balance(std::span<const Meeting* const> group, Vec3 pivot, std::span<Spot> spots) {
  constexpr double kLightest = 0.25;
  const auto [u, v] = tangentsOf(group[0]->normal);
  const auto count = static_cast<double>(spots.size());
  std::array<Vec2, kMostSpots> places;
  Vec2 mean;
  for (size_t k = 0; k < spots.size(); ++k) {
    places[k] = {dot(group[k]->point - pivot, u), dot(group[k]->point - pivot, v)};
    mean = mean + places[k] / count;
  }
  double xx = 0, xy = 0, yy = 0;
  for (Vec2& place : std::span(places).first(spots.size())) {
    place = place - mean;
    xx += place.x * place.x, xy += place.x * place.y, yy += place.y * place.y;
  }
  const double floor = 1e-4 * (xx + yy);  // for spots in a row
  xx += floor, yy += floor;
  const Vec2 slope = Vec2{xy * mean.y - yy * mean.x, xy * mean.x - xx * mean.y} * (count / (xx * yy - xy * xy));
  double lowest = 0;
  for (size_t k = 0; k < spots.size(); ++k) lowest = std::min(lowest, dot(slope, places[k]));
  if (!(lowest < 0)) return;
  const double share = square(square(std::min(1.0, (kLightest - 1) / lowest)));
  for (size_t k = 0; k < spots.size(); ++k) spots[k].weight += share * dot(slope, places[k]);
}

}  // namespace

void gatherSpots(std::span<const Meeting> meetings, const Transform& aInB, const Margins& margins, Vec3 pivot,
                 std::vector<Spot>& spots, std::vector<SpotGroup>& groups) {
  constexpr double kAlike = 0.9995, kSame = 0.9999;  // cosines
  spots.clear(), groups.clear();
  if (meetings.empty()) return;
  static thread_local std::vector<const Meeting*> left, group;
  left.clear();
  for (const Meeting& meeting : meetings) left.push_back(&meeting);
  std::ranges::sort(
      left, [](const Meeting* a, const Meeting* b) { return a->depth != b->depth ? a->depth > b->depth : a < b; });
  const double deepest = left[0]->depth, close = square(std::max(4 * deepest, 1e-4 * margins.size));

  while (!left.empty()) {
    const Meeting& leader = *left[0];
    group.clear();
    std::erase_if(left, [&](const Meeting* one) {
      const double height = dot(one->point - leader.point, one->normal + leader.normal) / 2;
      if (dot(one->normal, leader.normal) < kAlike || std::abs(height) > 3 * margins.range) return false;
      const auto repeats = [&](const Meeting* other) {
        return dot(one->point - other->point, one->point - other->point) < close &&
               dot(one->normal, other->normal) > kSame;
      };
      if (group.size() > 4 * kMostSpots || std::ranges::none_of(group, repeats)) group.push_back(one);
      return true;
    });
    if (group.empty()) break;  // its numbers are not finite, and the run's guards will say why
    if (group.size() > kMostSpots) thinOut(group, margins.reach);
    for (const Meeting* one : group) spots.push_back(spotOf(*one, aInB));
    if (group.size() > 1) balance(group, pivot, std::span(spots).last(group.size()));
    groups.push_back({static_cast<uint32_t>(spots.size()), leader.point, leader.normal, leader.depth, leader.drift,
                      leader.ofA.curvature + leader.ofB.curvature});
  }
}

}  // namespace pawl
