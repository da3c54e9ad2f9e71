#include "solver/steering.hpp"

#include <unordered_set>

namespace pawl {
namespace {

/// Euler's equations without a torque, in the body's own axes.
Vec3 gyroscopicRate(const Tensor& inertia, const Tensor& mobility, Vec3 spin) {
  return mobility * cross(inertia * spin, spin);
}

}  // namespace

Steering::Steering(const Model& model, State& state, Slots& slots) : model_(model), slots_(slots) {
  std::unordered_set<BodyId> marked;
  for (const Marker& marker : model.markers) marked.insert(marker.body);
  for (auto& [id, turning] : state.turning) turning.spinRate = {};

  for (uint32_t slot = 0; slot < slots.spheres; ++slot) {
    const BodyId id = slots.ids[slot];
    const Traits& traits = model.traitsOf(id);
    if (traits.isFixed) continue;
    const bool isLocked = traits.lockedCount() == 3;
    const bool needsAxes = traits.lockedCount() > 0 || traits.inertia || traits.moment != Vec3{} || marked.contains(id);
    if (needsAxes || traits.force != Vec3{} || traits.speedLimit) slots.roles[slot] |= kSteered;
    if (!needsAxes || isLocked) continue;
    const Tensor inertia = model.inertia(id);
    rotors_[id] = {&state.turning[id], inertia, inertia.inverseWithout(traits.lockedAxes),
                   inertia != Tensor::isotropic(inertia.diagonal.x)};
  }
}

/// The implicit midpoint rule, which keeps the energy. Returns the spin at the end.
Vec3 Steering::turn(const Rotor& rotor, Vec3 spin, double duration) {
  Rotation& attitude = rotor.turning->attitude;
  if (!rotor.tumbles) {
    attitude = Rotation::by(spin * duration) * attitude;
    return spin;
  }
  constexpr int kIterations = 6;  // each gains the digits of one over the turn in a step
  const Vec3 start = attitude.inverse() * spin;
  Vec3 middle = start;
  for (int k = 0; k < kIterations; ++k)
    middle = start + gyroscopicRate(rotor.inertia, rotor.mobility, middle) * (duration / 2);
  attitude = attitude * Rotation::by(middle * duration);
  return attitude * (2 * middle - start);
}

void Steering::advance(uint32_t slot, Load contact, double elapsed, double next, BodyState& atCycle,
                       SteeringTally& tally) {
  const BodyId id = slots_.ids[slot];
  const Traits& traits = model_.traitsOf(id);
  Twin& motion = slots_.motion[slot];
  const double inverseMass = motion.linear.w, radius = motion.angular.w, kick = (elapsed + next) / 2;
  Vec3 velocity = vectorOf(motion.linear), spin = vectorOf(motion.angular) / radius, spinRate;
  tally.work += (dot(traits.force, velocity) + dot(traits.moment, spin)) * elapsed;

  const auto rotor = rotors_.find(id);
  if (rotor != rotors_.end()) {
    const Rotor& r = rotor->second;
    spin = turn(r, spin, elapsed);
    const Rotation attitude = r.turning->attitude;
    spinRate = attitude * (r.mobility * (attitude.inverse() * (contact.torque + traits.moment)));
    r.turning->spinRate = spinRate;
    if (r.tumbles) {
      r.turning->spinRate += attitude * gyroscopicRate(r.inertia, r.mobility, attitude.inverse() * spin);
      if (norm(spin) > tally.fastestTumble) tally.fastestTumble = norm(spin), tally.tumbler = id;
    }
  } else if (traits.lockedCount() == 0) {
    spinRate = contact.torque * (2.5 * inverseMass / (radius * radius));
  }

  const Vec3 acceleration = (contact.force + traits.force) * inverseMass + model_.gravity;
  const auto limited = [&](Vec3 free) {
    return traits.speedLimit && norm(free) > *traits.speedLimit ? free * (*traits.speedLimit / norm(free)) : free;
  };
  atCycle.velocity = limited(velocity + acceleration * (elapsed / 2));
  atCycle.spin = spin + spinRate * (elapsed / 2);
  const Vec3 free = velocity + acceleration * kick, held = limited(free);
  tally.dissipated += dot(free - held, velocity + held) / (2 * inverseMass);
  motion = {quadOf(held, inverseMass), quadOf((spin + spinRate * kick) * radius, radius)};
}

}  // namespace pawl
