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

  Vec3 acceleration(BodyId id) const;

  Vec3 velocity(BodyId id) const { return lead == 0 ? state.bodies[id].velocity : velocityAhead(id); }
  Vec3 position(BodyId id) const { return lead == 0 ? state.bodies[id].position : positionAhead(id); }
  Vec3 spinRate(BodyId id) const;
  Vec3 spin(BodyId id) const { return lead == 0 ? state.bodies[id].spin : spinAhead(id); }
  /// The turn since the state's own time.
  Vec3 turn(BodyId id) const { return (state.bodies[id].spin + spin(id)) * (lead / 2); }
  Rotation attitude(BodyId id) const { return lead == 0 ? state.attitudeOf(id) : attitudeAhead(id); }

  /// How fast a control system moves a marker over its body, in world axes.
  Vec3 slideOf(const Marker& marker) const;

  /// About the centre of mass, in world axes.
  Tensor inertia(BodyId id) const {
    return model.traitsOf(id).inertia ? model.inertia(id).turned(attitude(id)) : model.inertia(id);
  }

 private:
  // Out of line, so that the common case is small enough to be inlined.
  Vec3 velocityAhead(BodyId id) const;
  Vec3 positionAhead(BodyId id) const;
  Vec3 spinAhead(BodyId id) const;
  Rotation attitudeAhead(BodyId id) const;
};

/// Moves `state` by `lead` in time, to what a Snapshot shows there.
void shiftInTime(const Model& model, State& state, double lead);

}  // namespace pawl
