#pragma once

#include <vector>

#include "physics/contact/contact_system.hpp"
#include "solver/explicit/steering.hpp"
#include "solver/observer.hpp"

namespace pawl {

struct SweepFindings {
  CycleFindings contact;
  SteeringTally steering;
  double speedSpread = 0;  // no two bodies move faster than this relative to each other; not finite if any is not
};

/// The spread of the bodies' velocities as they stand in `slots`.
double speedSpreadOf(const Slots& slots);

/// One cycle of the leapfrog method: forces at the present positions, a kick for half the last step and half the
/// next, and a drift through the next. With a step of 0 before the first cycle and after the last, it is velocity
/// Verlet.
class Sweep {
 public:
  Sweep(const Model& model, State& state, Slots& slots, Steering& steering, ContactSystem& contacts, Team& team,
        const Kernels& kernels)
      : model_(model),
        state_(state),
        slots_(slots),
        steering_(steering),
        contacts_(contacts),
        team_(team),
        kernels_(kernels),
        shares_(team.parts()) {}

  /// Leaves in the State, as of the time of the forces, what `attention` asks for. `nominal` tunes the damping.
  SweepFindings run(double elapsed, double next, double nominal, Attention attention);

 private:
  struct alignas(128) Share {
    VelocityBounds bounds;
    SteeringTally steering;
  };

  void turn(SolidContacts& solids, uint32_t begin, uint32_t end);
  void sweep(Part& part, Share& share);
  void steer(uint32_t slot, const Twin& load, bool isShown, Share& share);

  const Model& model_;
  State& state_;
  Slots& slots_;
  Steering& steering_;
  ContactSystem& contacts_;
  Team& team_;
  const Kernels& kernels_;
  std::vector<Share> shares_;
  double elapsed_ = 0, next_ = 0;
  Attention attention_;
};

}  // namespace pawl
