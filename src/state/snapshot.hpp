#pragma once

#include "model/model.hpp"
#include "state/state.hpp"

namespace pawl {

/// The model as it stands `lead` after the state's own time, which is less than a step. Accelerations are held over
/// that stretch, as the integrator holds them, so free flight is exact.
struct Snapshot {
  const Model& model;
  const State& state;
  double lead = 0;
  Switchboard* board = nullptr;  // for the formulas that are evaluated on it
  double interval = 0;           // DT, within a control system

  Snapshot at(double otherLead) const { return {model, state, otherLead}; }
  double time() const { return state.time + lead; }
  double cell(uint32_t index) const {
    return lead == 0 ? state.cells[index] : state.cells[index] + state.rates[index] * lead;
  }

  Vec3 acceleration(BodyId id) const {
    const Traits& traits = model.traitsOf(id);
    if (traits.isFixed) return traits.isForced ? state.turning.at(id).forcedAcceleration : Vec3{};
    const BodyState& body = state.bodies[id];
    const Vec3 applied = id < state.loads.size() ? state.loads[id].force + traits.force : traits.force;
    const Vec3 free = (body.contactForce + applied) / model.mass(id) + model.gravity;
    const double speedSquared = dot(body.velocity, body.velocity), gain = dot(free, body.velocity);
    const bool isHeldBack = traits.speedLimit && gain > 0 && speedSquared >= square(*traits.speedLimit) * (1 - 1e-12);
    return isHeldBack ? free - body.velocity * (gain / speedSquared) : free;
  }

  Vec3 velocity(BodyId id) const {
    return lead == 0 ? state.bodies[id].velocity : state.bodies[id].velocity + gain(acceleration(id));
  }

  Vec3 position(BodyId id) const {
    const BodyState& body = state.bodies[id];
    return lead == 0 ? body.position : body.position + (body.velocity + velocity(id)) * (lead / 2);
  }

  Vec3 spinRate(BodyId id) const {
    const auto found = state.turning.find(id);
    return found != state.turning.end() ? found->second.spinRate : Vec3{};
  }

  Vec3 spin(BodyId id) const { return lead == 0 ? state.bodies[id].spin : state.bodies[id].spin + gain(spinRate(id)); }
  /// The turn since the state's own time.
  Vec3 turn(BodyId id) const { return (state.bodies[id].spin + spin(id)) * (lead / 2); }
  Rotation attitude(BodyId id) const {
    return lead == 0 ? state.attitudeOf(id) : Rotation::by(turn(id)) * state.attitudeOf(id);
  }

  /// About the centre of mass, in world axes.
  Tensor inertia(BodyId id) const {
    return model.traitsOf(id).inertia ? model.inertia(id).turned(attitude(id)) : model.inertia(id);
  }

  /// Over the lead. A forced motion may have no known acceleration.
  Vec3 gain(Vec3 rate) const { return isFinite(rate) ? rate * lead : Vec3{}; }
};

/// Moves `state` by `lead` in time, to what a Snapshot shows there.
void shiftInTime(const Model& model, State& state, double lead);

}  // namespace pawl
