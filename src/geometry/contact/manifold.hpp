#pragma once

#include <span>
#include <vector>

#include "base/keeper.hpp"
#include "geometry/contact/meeting.hpp"
#include "geometry/surface.hpp"

namespace pawl {

/// Two bodies whose contact is wanted. A is a sphere, or else the smaller.
struct Couple {
  const Surface *a, *b;      // the first is null for a sphere
  double radius, radiusOfB;  // that hold them; the second is 0 for a plane
  double size;               // the smaller least width

  bool moves() const { return b->moves() || (a != nullptr && a->moves()); }
};

/// A meeting, held in the bodies' own axes so that it can follow them through a small motion: exactly for a sphere or
/// a cylinder that rolls, and else to the second order.
/// The kernels read it in rows of four numbers.
struct Spot {
  static constexpr double kOfB = 0, kOfA = 1, kLines = 2;

  Vec3 inA;  // the cores
  double radii;
  Vec3 inB;
  double arm;         // the radius of the core that `direction` does not belong to
  Vec3 direction;     // the normal of a plane; or the line that one core is, if either is
  double sense;       // 0 for a plane; else the normal joins the cores, and this is -1 if they are in a hollow
  Vec3 lineOfA;       // if both are lines, and not parallel; `direction` is then B's
  double owner;       // of `direction`
  double weight = 1;  // its part in the patch
};

/// Spots that lie in one plane and face one way.
struct SpotGroup {
  uint32_t end;        // its spots follow those of the group before, up to this one
  Vec3 point, normal;  // the deepest one's, in B's axes
  double depth;
  Vec3 drift;        // as in a Meeting
  double curvature;  // of both surfaces together
};

/// What is near what between two bodies, kept up as they move. All that it says depends only on the calls made to it.
class Manifold {
 public:
  struct Request {
    Pose aInB;
    double depth;  // that the motion will soon add
    Vec3 pivot;    // in B: a patch that is pressed evenly pushes through this point, if it can
    /// How deep the macro may have placed them. Overlaps up to this are taken if they prove to be real.
    double placed = 0;
    double time = 0;
  };

  /// Finds the spots anew.
  void renew(const Couple& couple, const Request& request);
  /// How far spots would hold that were found now, if the motion is to add this depth.
  double reach(const Couple& couple, double depth) const;
  /// How far A may have moved over B since then, anywhere that they could touch.
  double movedBy(const Couple& couple, const Pose& aInB) const {
    const Vec3 shift = aInB.position - solvedAt_.position;
    if (couple.a == nullptr) return norm(shift);
    const Rotation &now = aInB.attitude, &then = solvedAt_.attitude;
    const Rotation back{now.w * then.w + dot(now.v, then.v), then.v * now.w - now.v * then.w - cross(then.v, now.v)};
    const Vec3 arm = zoneFrom(couple, aInB.position);
    return norm(shift + arm - back * arm) + 2 * lever_ * norm(back.v);
  }
  /// How fast that grows. The motion is A's, in B's axes.
  double speedOf(const Couple& couple, Vec3 position, Vec3 velocity, Vec3 spin) const {
    return norm(velocity + cross(spin, zoneFrom(couple, position))) + lever_ * norm(spin);
  }
  /// The spots hold, and nothing else touches, until it has moved this far. Below 0 at first.
  double allowance() const { return allowance_; }
  /// For two that touched when the last run ended.
  void expectDepth(double depth) { depth_ = std::max(depth_, depth); }

  std::span<const Spot> spots() const { return spots_; }
  std::span<const SpotGroup> groups() const { return groups_; }
  void keep(Archive& archive);

 private:
  /// Two features within the skin, which cannot meet before `travel_` is near `due`.
  struct Candidate {
    uint32_t a, b;
    double due;

    void keep(Archive& archive);
  };

  /// From A's centre to that of the *zone*: a ball that holds what the bodies' own balls have in common.
  Vec3 zoneFrom(const Couple& couple, Vec3 position) const {
    return couple.radiusOfB > 0 ? position * -zone_ : Vec3{0, 0, -zone_};
  }
  void findZone(const Couple& couple, Vec3 position);
  void search(const Couple& couple, const Transform& aInB, double range);

  Pose solvedAt_;
  double allowance_ = -1;
  double zone_ = 0, lever_ = 0;  // the second is its radius
  std::vector<Spot> spots_;
  std::vector<SpotGroup> groups_;
  std::vector<Candidate> candidates_;
  double depth_ = 0;                              // the most at the last look; below 0 if they were apart
  double travel_ = 0, skin_ = 0, searched_ = -1;  // since the search; how far it looks; and how far it holds
};

/// Sorts meetings into groups of spots. In spots.cpp.
void gatherSpots(std::span<const Meeting> meetings, const Transform& aInB, const Margins& margins, Vec3 pivot,
                 std::vector<Spot>& spots, std::vector<SpotGroup>& groups);

/// At least how deep two solids are in each other, by a short search for a point well inside both. In intrusion.cpp.
double intrusionOf(const Surface& a, const Surface& b, const Transform& aInB, double worthFinding);

}  // namespace pawl
