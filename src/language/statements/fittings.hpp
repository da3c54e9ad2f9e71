#pragma once

// How markers, elements and rules follow the bodies that they are on. A new kind of fitting needs its lines in
// carryFittings and in Copier::copyFittings, and nowhere else.

#include <map>

#include "language/session.hpp"

namespace pawl {

/// Mirrors space in a plane through `centre`, or scales it about that.
struct Similarity {
  Vec3 centre;
  Vec3 normal;  // of length 1, or 0 if it does not mirror
  double scale = 1;

  bool mirrors() const { return normal != Vec3{}; }
  Vec3 direction(Vec3 along) const { return along - normal * (2 * dot(normal, along)); }
  /// A spin or a moment.
  Vec3 axis(Vec3 about) const { return mirrors() ? -direction(about) : about; }
  Vec3 point(Vec3 at) const { return centre + direction(at - centre) * scale; }
  /// The same turn, as its image makes it.
  Rotation turn(const Rotation& original) const { return {original.w, axis(original.v)}; }
};

/// What has become of a body.
struct Fate {
  BodyId heir;  // itself, or a compound
  Pose before;
  Similarity map;
};

/// Once the heirs are in place. The fate of kNone is that of the ground under the subsystem `what`.
/// The bodies' contacts lose their history.
void carryFittings(Session& session, Item what, const std::map<BodyId, Fate>& fates);

/// With the kind that its statement gave it.
Item connectorItem(const Model& model, uint32_t id);

inline Pose poseOf(const State& state, BodyId id) {
  return id != kNone ? Pose{state.bodies[id].position, state.attitudeOf(id)} : Pose{};
}

}  // namespace pawl
