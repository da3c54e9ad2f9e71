#pragma once

#include <unordered_map>

#include "model/model.hpp"
#include "physics/slots.hpp"
#include "state/state.hpp"

namespace pawl {

/// What a thread's steered bodies did in one cycle.
struct SteeringTally {
  double work = 0;  // of constant moments
  double dissipated = 0;
  double fastestTumble =
      0;  // the spin of a body with unequal moments of inertia, or a share of that of one with a marker
  BodyId tumbler = kNone;
};

/// Gives each sphere its Drive, and moves those that the kernel cannot: with a speed limit, or whose orientation
/// matters. Their contacts still take the tuned path.
class Steering {
 public:
  /// Those whose orientation matters get an entry in `state`.
  Steering(const Model& model, State& state, Slots& slots);

  struct Load {
    Vec3 force, torque;
  };

  /// Turns the body through the step that has `elapsed`, then accelerates it for half of that and half of the `next`.
  /// Its velocity and spin in between, at the time of the forces, go to `atCycle` unless it is null.
  void advance(uint32_t slot, Load contact, double elapsed, double next, BodyState* atCycle, SteeringTally& tally);

 private:
  struct Rotor {
    Turning* turning;
    Tensor inertia, mobility;  // in its own axes; mobility is the inverse, with zeros for locked axes
    bool tumbles, isMarked;
  };

  static Vec3 turn(const Rotor& rotor, Vec3 spin, double duration);

  const Model& model_;
  Slots& slots_;
  std::unordered_map<BodyId, Rotor> rotors_;
};

}  // namespace pawl
