#include "geometry/contact/manifold.hpp"

#include "geometry/archiving.hpp"

namespace pawl {
namespace {

/// Whether both bodies fill the space between a meeting's two surfaces, as far as they have an inside.
bool isReal(const Meeting& meeting, const Couple& couple, const Transform& aInB) {
  const auto holds = [&](const Surface* surface, Vec3 point) {
    return surface == nullptr || surface->hasSheets() ||
           surface->distanceTo(point, 2 * meeting.depth) < 0.05 * meeting.depth;
  };
  return std::ranges::all_of(std::array{-0.25, 0.25}, [&](double share) {
    const Vec3 point = meeting.point + meeting.normal * (share * meeting.depth);
    return holds(couple.a, aInB.locate(point)) && holds(couple.b, point);
  });
}

/// Whether two bodies with insides are in each other at a meeting by a fair part of its depth. One that has only grazed
/// past an edge is not. A point shows an overlap of at least the sum of its depths in both.
bool isThick(const Meeting& meeting, const Couple& couple, const Transform& aInB) {
  if (couple.a == nullptr || couple.a->hasSheets() || couple.b->hasSheets() || couple.b->isPermeable()) return true;
  const Vec3 inward = -(aInB.axes * meeting.a->normals.axis + meeting.b->normals.axis);
  const Vec3 aside = inward - meeting.normal * dot(inward, meeting.normal);
  return std::ranges::any_of(std::array{Vec3{}, meeting.normal / 2, meeting.normal / -2, aside}, [&](Vec3 offset) {
    const Vec3 point = meeting.point + offset * meeting.depth;
    const double range = 3 * meeting.depth;
    return couple.a->distanceTo(aInB.locate(point), range) + couple.b->distanceTo(point, range) < -meeting.depth / 4;
  });
}

/// Whether a feature stays behind a plane, which is in B's axes.
bool staysBehind(const Feature& feature, const Transform& body, Vec3 point, Vec3 normal, double slack) {
  return reachOf(feature, body.axes.partsOf(normal)) <= dot(point - body.origin, normal) + slack;
}

/// Whether undoing the overlap of `parting` would part the features of `parted` too.
bool parts(const Meeting& parting, const Meeting& parted, const Transform& aInB, double rounding) {
  constexpr double kAlike = 0.9;
  const double half = 0.51 * std::abs(parting.depth) + rounding;
  return parting.depth > -rounding && dot(parting.normal, parted.normal) < kAlike &&
         std::abs(dot(parted.point - parting.point, parting.normal)) <= half &&
         staysBehind(*parted.b, {}, parting.point, parting.normal, half) &&
         staysBehind(*parted.a, aInB, parting.point, -parting.normal, half);
}

/// A block that has sunk a little into a table also overlaps the table's side from within, as it nears the edge, and
/// meets the side of the next board at a seam. Neither is a contact. Of two that part each other, the shallower stays.
void dropGhosts(std::vector<Meeting>& meetings, const Transform& aInB, double size) {
  const auto isAlike = [&](const Meeting& one) { return dot(one.normal, meetings[0].normal) > 0.98; };
  if (std::ranges::all_of(meetings, isAlike) || meetings.size() > 200) return;
  const double rounding = 1e-8 * size;
  for (const bool isMutual : {false, true}) {
    std::vector<Meeting> kept;
    std::ranges::copy_if(meetings, std::back_inserter(kept), [&](const Meeting& one) {
      return std::ranges::none_of(meetings, [&](const Meeting& other) {
        return parts(other, one, aInB, rounding) &&
               (isMutual ? other.depth < one.depth : one.depth <= -rounding || !parts(one, other, aInB, rounding));
      });
    });
    if (!kept.empty()) meetings = std::move(kept);
  }
}

}  // namespace

/// A spot that has run off its feature onto the next is wrong by up to moved^2 / size, which is a small part of the
/// depth.
double Manifold::reach(const Couple& couple, double depth) const {
  const double share = std::sqrt(0.08 * (std::max(depth_, 0.0) + depth) / couple.size);
  return couple.size * std::clamp(share, couple.a != nullptr ? 1e-4 : 2e-3, 8e-3);
}

/// Two gears move far less against each other where they mesh than their centres do.
void Manifold::findZone(const Couple& couple, Vec3 position) {
  constexpr double kSmallest = 0.3;  // of A's radius, so that A does not turn far between looks
  if (couple.a == nullptr) return;
  const double own = couple.radius + 2 * searched_, other = couple.radiusOfB + 2 * searched_, apart = norm(position);
  const double along =
      couple.radiusOfB > 0 ? (apart + (own * own - other * other) / apart) / 2 : position.z - 2 * searched_;
  const double radius =
      along > 0 ? std::sqrt(std::max(own * own - along * along, square(kSmallest * couple.radius))) : own;
  const bool pays = radius < couple.radius && along < couple.radius;
  zone_ = !pays ? 0 : couple.radiusOfB > 0 ? along / apart : along, lever_ = pays ? radius : couple.radius;
}

void Manifold::search(const Couple& couple, const Transform& aInB, double range) {
  // A thick skin makes searches rare, and a thin one keeps finely cut shapes to few candidates.
  constexpr size_t kFew = 12, kMany = 600;
  const double usual = 0.4 * couple.size;
  skin_ = searched_ < 0                    ? usual / 4
          : candidates_.size() > kMany     ? skin_ / 2
          : candidates_.size() < kMany / 3 ? 2 * skin_
                                           : skin_;
  skin_ = std::max(3 * range, std::min(skin_, candidates_.size() < kFew ? std::max(usual, couple.radius) : usual));
  candidates_.clear();
  travel_ = 0, searched_ = skin_;

  const BoxTree& tree = couple.b->tree();
  if (tree.isEmpty() || (couple.a != nullptr && couple.a->tree().isEmpty())) return;
  if (couple.a == nullptr) {
    tree.forEachNear(aInB.origin, couple.radius + skin_, [&](uint32_t b) { candidates_.push_back({0, b, 0}); });
    return;
  }
  const BoundsGauge gauge(aInB);
  if (const double gap = gauge.gap(couple.a->tree().bounds(), tree.bounds()); gap > std::max(usual / 16, 2 * range)) {
    searched_ = gap;
    findZone(couple, aInB.origin);
    return;
  }
  findZone(couple, aInB.origin);
  couple.a->tree().forEachPair(tree, gauge, skin_, [&](uint32_t a, uint32_t b, double gap) {
    const double due = std::max(gap, turnToMeet(couple.a->features()[a], couple.b->features()[b], aInB.axes, lever_));
    if (due < skin_) candidates_.push_back({a, b, due});
  });
}

void Manifold::renew(const Couple& couple, const Request& request) {
  const double moved = allowance_ < 0 ? 0 : movedBy(couple, request.aInB), depth = std::max(depth_, 0.0);
  const double expected = depth + request.depth + 1e-9 * couple.size;
  const double risen = couple.moves() ? 0.05 * couple.size : 0;  // by a formula; no more than any body moves in a step
  const double grown = 1.5 * std::max(depth_ + moved + risen, 0.0) + 1e-6 * couple.size;
  Margins margins{.size = couple.size,
                  .reach = reach(couple, request.depth),
                  .deepest = std::max(grown, request.placed),
                  .depth = expected,
                  .time = request.time};
  // What touches was near at the last look, unless a step has gone far past the allowance.
  margins.range = std::max({margins.reach + depth, moved - 2 * std::max(allowance_, 0.0), request.placed});
  const Transform aInB = Transform::of(request.aInB);
  solvedAt_ = request.aInB, travel_ += moved;
  if (travel_ + margins.range >= searched_) search(couple, aInB, margins.range);
  margins.lever = couple.a != nullptr ? lever_ : couple.radius;

  static thread_local std::vector<Meeting> meetings;
  meetings.clear();
  static thread_local Feature ball{.role = Feature::Role::Point};
  ball.bound = std::get<Knob>(ball.form).radius = couple.radius;
  const double now = travel_ + margins.range;
  double due = searched_;
  for (Candidate& candidate : candidates_) {
    if (candidate.due < now) {
      const Feature& a = couple.a != nullptr ? couple.a->features()[candidate.a] : ball;
      candidate.due = travel_ + meet(a, couple.b->features()[candidate.b], aInB, margins, meetings);
    }
    due = std::min(due, candidate.due);
  }
  std::erase_if(meetings, [&](const Meeting& one) {
    return one.depth > grown && !(isReal(one, couple, aInB) && isThick(one, couple, aInB));
  });
  dropGhosts(meetings, aInB, couple.size);
  gatherSpots(meetings, aInB, margins, request.pivot, spots_, groups_);

  depth_ = meetings.empty()
               ? travel_ - due
               : std::max(std::ranges::max_element(meetings, {}, &Meeting::depth)->depth, std::max(depth_, 0.0) / 2);
  allowance_ = meetings.empty() ? std::max(margins.reach, due - travel_) : margins.reach;
  for (const Meeting& one :
       meetings) {  // a turn changes the depth by the radius that a spot leaves out, times half its square
    const double doubt = one.ofA.doubt + one.ofB.doubt, error = 0.04 * std::max(expected, std::abs(one.depth));
    if (doubt > 0)
      allowance_ = std::min(
          allowance_, std::max(1e-4 * couple.size, std::min(margins.lever, doubt) * std::sqrt(2 * error / doubt)));
  }
  if (couple.moves() && !candidates_.empty()) allowance_ = 0;
  for (const Spot& spot : spots_) {  // in a close fit the normal swings round with little motion
    if (spot.sense < 0) allowance_ = std::min(allowance_, std::max(0.2 * std::abs(spot.radii), expected));
  }
}

void Manifold::Candidate::keep(Archive& archive) { archive("a", a)("b", b)("due", due); }

void Manifold::keep(Archive& archive) {
  archive("solved_at", solvedAt_)("allowance", allowance_)("candidates", candidates_)("depth", depth_);
  archive("travel", travel_)("skin", skin_)("searched", searched_)("zone", zone_)("lever", lever_);
  archive.within("spots", [&] {
    spots_.resize(archive.length(spots_.size()));
    for (Spot& s : spots_) {
      archive("in_a", s.inA)("in_b", s.inB)("direction", s.direction)("radii", s.radii)("arm", s.arm);
      archive("weight", s.weight)("sense", s.sense)("owner", s.owner)("line_of_a", s.lineOfA);
    }
  });
  archive.within("groups", [&] {
    groups_.resize(archive.length(groups_.size()));
    for (SpotGroup& g : groups_)
      archive("end", g.end)("point", g.point)("normal", g.normal)("depth", g.depth)("drift", g.drift)("curvature",
                                                                                                      g.curvature);
  });
}

}  // namespace pawl
