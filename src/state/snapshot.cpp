#include "state/snapshot.hpp"

#include <tuple>

namespace pawl {
namespace {

/// A forced motion may have no known acceleration.
Vec3 gain(Vec3 rate, double lead) { return isFinite(rate) ? rate * lead : Vec3{}; }

}  // namespace

Vec3 Snapshot::acceleration(BodyId id) const {
  const Traits& traits = model.traitsOf(id);
  if (traits.isFixed) return traits.isForced ? state.turning.at(id).forcedAcceleration : Vec3{};
  const BodyState& body = state.bodies[id];
  const Vec3 applied = id < state.loads.size() ? state.loads[id].force + traits.force : traits.force;
  const Vec3 free = (body.contactForce + applied) / model.mass(id) + model.gravity;
  const double speedSquared = dot(body.velocity, body.velocity), gain = dot(free, body.velocity);
  const bool isHeldBack = traits.speedLimit && gain > 0 && speedSquared >= square(*traits.speedLimit) * (1 - 1e-12);
  return isHeldBack ? free - body.velocity * (gain / speedSquared) : free;
}

Vec3 Snapshot::spinRate(BodyId id) const {
  const auto found = state.turning.find(id);
  return found != state.turning.end() ? found->second.spinRate : Vec3{};
}

Vec3 Snapshot::slideOf(const Marker& marker) const {
  if (marker.slide == kNone) return {};
  const Vec3 own{cell(marker.slide), cell(marker.slide + 1), cell(marker.slide + 2)};
  return marker.body != kNone ? attitude(marker.body) * own : own;
}

Vec3 Snapshot::velocityAhead(BodyId id) const { return state.bodies[id].velocity + gain(acceleration(id), lead); }

Vec3 Snapshot::positionAhead(BodyId id) const {
  return state.bodies[id].position + (state.bodies[id].velocity + velocityAhead(id)) * (lead / 2);
}

Vec3 Snapshot::spinAhead(BodyId id) const { return state.bodies[id].spin + gain(spinRate(id), lead); }

Rotation Snapshot::attitudeAhead(BodyId id) const { return Rotation::by(turn(id)) * state.attitudeOf(id); }

void shiftInTime(const Model& model, State& state, double lead) {
  const Snapshot then{model, state, lead};
  for (auto& [id, turning] : state.turning) turning.attitude = then.attitude(id);
  model.forEachBody(kEverything, [&](BodyId id) {
    if (!state.angles.empty()) state.angles[id] += then.turn(id);
    BodyState& body = state.bodies[id];
    std::tie(body.position, body.velocity, body.spin) = std::tuple(then.position(id), then.velocity(id), then.spin(id));
  });
  state.time = then.time();
}

}  // namespace pawl
