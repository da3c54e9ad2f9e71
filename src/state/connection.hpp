#pragma once

// Where force elements are attached, and what their laws give.

#include "state/reading.hpp"

namespace pawl {

/// An anchor at one instant.
struct Attachment {
  Vec3 position, velocity;
  Vec3 arm;  // from its body's centre of mass
};

inline Vec3 offsetOf(const Anchor& anchor, const Model& model) {
  return anchor.marker != kNone ? model.markers[anchor.marker].pointInBody + anchor.offset : anchor.offset;
}

inline Attachment attachmentOf(const Anchor& anchor, const Snapshot& now) {
  const Vec3 offset = offsetOf(anchor, now.model);
  if (anchor.body == kNone) return {offset, {}, {}};
  if (offset == Vec3{}) return {now.position(anchor.body), now.velocity(anchor.body), {}};
  const Vec3 arm = now.attitude(anchor.body) * offset;
  return {now.position(anchor.body) + arm, now.velocity(anchor.body) + cross(now.spin(anchor.body), arm), arm};
}

/// A connector at one instant.
struct Connection {
  Connection(const Connector& connector, const Snapshot& now);

  double coordinate, rate;
  Load onA, onB;  // what an effort of 1 does

  std::array<double, 2> arguments() const { return {coordinate, rate}; }
};

/// Calls use(id, load) for each body that a force acts on, until its law is not finite. Then it returns false, and
/// `reading`, which is of that law, tells why.
template <class Use>
bool forEachLoad(const Force& force, const Snapshot& now, Reading& reading, Use use) {
  bool isFinite = true;
  now.model.forEachBody(force.on, [&](BodyId id) {
    if (!isFinite || (force.at.body == kNone && now.model.traitsOf(id).shape == Shape::Plane)) return;
    isFinite = reading.takeOf(id);
    Load load{reading.vector(0), reading.vector(3)};
    if (force.isInBodyAxes) load = {now.attitude(id) * load.force, now.attitude(id) * load.moment};
    if (offsetOf(force.at, now.model) != Vec3{}) load.moment += cross(attachmentOf(force.at, now).arm, load.force);
    if (isFinite) use(id, load);
  });
  return isFinite;
}

/// The power that a load puts into a body.
inline double powerOf(const Load& load, BodyId id, const Snapshot& now) {
  return dot(load.force, now.velocity(id)) + dot(load.moment, now.spin(id));
}

double effortOf(const Connector& connector, const Snapshot& now);
/// In all connectors.
double storedEnergy(const Snapshot& now);

}  // namespace pawl
