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
  const Vec3 slide = anchor.marker != kNone ? now.slideOf(now.model.markers[anchor.marker]) : Vec3{};
  if (anchor.body == kNone) return {offset, slide, {}};
  const Vec3 centre = now.position(anchor.body), velocity = now.velocity(anchor.body) + slide;
  if (offset == Vec3{}) return {centre, velocity, {}};
  const Vec3 arm = now.attitude(anchor.body) * offset;
  return {centre + arm, velocity + cross(now.spin(anchor.body), arm), arm};
}

/// A connector at one instant.
struct Connection {
  Connection(const Connector& connector, const Snapshot& now);

  double coordinate, rate;
  Load onA, onB;  // what an effort of 1 does

  std::array<double, 2> arguments() const { return {coordinate, rate}; }
};

/// Those that a force acts on. A field passes planes by.
std::vector<BodyId> bodiesUnder(const Force& force, const Model& model);

/// Calls use(id, load) for each of these bodies of a force. Returns false if a load is not finite.
template <class Use>
bool forEachLoad(const Force& force, std::span<const BodyId> ids, const Snapshot& now, Reading& law, Use use) {
  const bool isOffCentre = offsetOf(force.at, now.model) != Vec3{};
  const auto place = [&](BodyId id, const auto& outputs) {
    Load load{outputs.vector(0), outputs.vector(3)};
    if (force.isInBodyAxes) load = {now.attitude(id) * load.force, now.attitude(id) * load.moment};
    if (isOffCentre) load.moment += cross(attachmentOf(force.at, now).arm, load.force);
    use(id, load);
  };
  if (force.on.kind != ItemKind::Body) return Readings::forEach(ids, law, place);
  const bool isFinite = law.take();
  for (const BodyId id : ids) place(id, law);
  return isFinite;
}

/// The reading that forEachLoad starts from.
inline Reading readingOf(const Force& force, const Snapshot& now) {
  return {force.law, now, {}, force.on.kind == ItemKind::Body ? force.on.id : kNone};
}

/// The power that a load puts into a body.
inline double powerOf(const Load& load, BodyId id, const Snapshot& now) {
  return dot(load.force, now.velocity(id)) + dot(load.moment, now.spin(id));
}

double effortOf(const Connector& connector, const Snapshot& now);
/// In all connectors.
double storedEnergy(const Snapshot& now);

}  // namespace pawl
