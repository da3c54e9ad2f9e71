#pragma once

#include <span>
#include <vector>

#include "base/keeper.hpp"
#include "geometry/contact/meeting.hpp"
#include "geometry/surface.hpp"

namespace pawl {

/// How far a point within `radius` of the origin can be from where it was.
inline double reachBetween(const Pose& then, const Pose& now, double radius) {
  const Rotation &a = then.attitude, &b = now.attitude;
  const double shift = norm(now.position - then.position);
  return radius > 0 ? shift + 2 * radius * norm(b.v * a.w - a.v * b.w - cross(b.v, a.v)) : shift;
}

/// Two bodies whose contact is wanted. A is a sphere, or else the smaller.
struct Couple {
  const Surface *a, *b;  // the first is null for a sphere
  double radius;         // that holds A
  double size;           // the smaller least width

  double lever() const { return a != nullptr ? radius : 0; }
};

/// A meeting, held in the bodies' own axes so that it can follow them through a small motion: exactly for a sphere or
/// a cylinder that rolls, and else to the second order.
struct Spot {
  Vec3 inA, inB;   // the cores
  Vec3 direction;  // the normal of a plane; or the line that one core is, if either is
  double radii;    // their sum
  double arm;      // the radius of the core that `direction` does not belong to
  double weight;   // its part in the patch
  double sense;    // 0 for a plane; else the normal joins the cores, and this is -1 if they are in a hollow
  bool isOfA;      // `direction` is in A's axes

  struct Place {
    Vec3 point, normal;
    double depth;
  };

  [[gnu::always_inline]] Place locate(const Transform& a, const Transform& b) const {
    const Vec3 coreA = a * inA, coreB = b * inB;
    Vec3 normal = (isOfA ? a : b).axes * direction;
    double distance = dot(coreA - coreB, normal);
    if (sense != 0) {
      const Vec3 apart = coreA - coreB - normal * distance;
      distance = sense * std::sqrt(dot(apart, apart) + 1e-300), normal = apart * (1 / distance);
    }
    const double depth = radii - distance;
    return {isOfA ? coreB + normal * (arm - depth / 2) : coreA - normal * (arm - depth / 2), normal, depth};
  }
};

/// Spots that lie in one plane and face one way.
struct SpotGroup {
  uint32_t end;        // its spots follow those of the group before, up to this one
  Vec3 point, normal;  // the deepest one's, in B's axes
  double curvature;    // of both surfaces together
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
  };

  /// Finds the spots anew.
  void renew(const Couple& couple, const Request& request);
  /// How far spots would hold that were found now, if the motion is to add this depth.
  double reach(const Couple& couple, double depth) const;
  /// How far any point of A may have moved over B since then.
  double movedBy(const Couple& couple, const Pose& aInB) const { return reachBetween(solvedAt_, aInB, couple.lever()); }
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

  void search(const Couple& couple, const Transform& aInB, double range);

  Pose solvedAt_;
  double allowance_ = -1;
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
