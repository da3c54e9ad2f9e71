#pragma once

#include "state/state.hpp"

namespace pawl {

/// How a body whose orientation matters answers to a moment.
struct Rotor {
  /// The body gets an entry in `state`, if it has none.
  Rotor(const Model& model, State& state, BodyId id) : turning(&state.turning[id]), inertia(model.inertia(id)) {
    const Traits& traits = model.traitsOf(id);
    if (!traits.isFixed) mobility = inertia.inverseWithout(traits.lockedAxes);
    tumbles = !traits.isFixed && inertia != Tensor::isotropic(inertia.diagonal.x);
    isBall = !tumbles && traits.lockedCount() == 0, isPrincipal = inertia.products == Vec3{};
    const auto [x, y, z] = inertia.diagonal;
    coupling = {(y - z) * mobility.diagonal.x, (z - x) * mobility.diagonal.y, (x - y) * mobility.diagonal.z};
  }

  Turning* turning;
  Tensor inertia, mobility;  // in its own axes; mobility is the inverse, with zeros for locked axes
  Vec3 coupling;             // (Iy - Iz) / Ix and so on, if those are its principal axes
  bool tumbles, isBall, isPrincipal;

  /// Euler's equations without a moment, in the body's own axes.
  [[gnu::always_inline]] Vec3 ownGyroscopicRate(Vec3 ownSpin) const {
    if (!isPrincipal) return mobility * cross(inertia * ownSpin, ownSpin);
    return {coupling.x * ownSpin.y * ownSpin.z, coupling.y * ownSpin.z * ownSpin.x, coupling.z * ownSpin.x * ownSpin.y};
  }

  /// These two are in world axes.
  Vec3 rateUnder(Vec3 moment) const {
    return isBall ? moment * mobility.diagonal.x
                  : turning->attitude * (mobility * (turning->attitude.inverse() * moment));
  }
  Vec3 gyroscopicRate(Vec3 spin) const {
    return tumbles ? turning->attitude * ownGyroscopicRate(turning->attitude.inverse() * spin) : Vec3{};
  }
};

}  // namespace pawl
