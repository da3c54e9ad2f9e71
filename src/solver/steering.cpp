#include "solver/steering.hpp"

#include <unordered_set>

namespace pawl {
namespace {

constexpr double kMarkerLeniency = 0.1;     // a marker's path needs following, but its turn is exact at any step
constexpr double kSolidSpinMobility = 2.5;  // m r^2 / I

/// Euler's equations without a torque, in the body's own axes.
Vec3 gyroscopicRate(const Tensor& inertia, const Tensor& mobility, Vec3 spin) {
  return mobility * cross(inertia * spin, spin);
}

}  // namespace

Steering::Steering(const Model& model, State& state, Slots& slots) : model_(model), slots_(slots) {
  std::unordered_set<BodyId> marked;
  for (const Marker& marker : model.markers) marked.insert(marker.body);
  for (auto& [id, turning] : state.turning) turning.spinRate = {};

  constexpr uint32_t kFree = 0, kHeld = 1;
  const Quad gravity = quadOf(model.gravity, 0);
  slots.drives = {{{}, gravity, 1, kSolidSpinMobility}, {}};
  std::vector<uint32_t> driveOfTraits(model.traits.size(), kNone);

  for (uint32_t slot = 0; slot < slots.spheres; ++slot) {
    const BodyId id = slots.ids[slot];
    const Traits& traits = model.traitsOf(id);
    const bool isLocked = traits.lockedCount() == 3;
    const bool needsAxes =
        !traits.isFixed && !isLocked &&
        (traits.lockedCount() > 0 || traits.inertia || traits.moment != Vec3{} || marked.contains(id));
    const bool isSteered = needsAxes || (traits.speedLimit && !traits.isFixed);
    if (!isSteered && !traits.isFixed && !isLocked && traits.force == Vec3{}) continue;

    uint32_t& own = driveOfTraits[model.bodies[id].traits];
    if (own == kNone) {
      own = static_cast<uint32_t>(slots.drives.size());
      slots.drives.push_back({quadOf(traits.force, 0), gravity, 1, isLocked ? 0 : kSolidSpinMobility});
    }
    if (slots.driveOf.empty()) slots.driveOf.assign(slots.spheres, kFree);
    slots.driveOf[slot] = isSteered || traits.isFixed ? kHeld : own;
    slots.roles[slot] |= isSteered ? kDriven | kSteered : kDriven;
    if (!needsAxes) continue;
    const Tensor inertia = model.inertia(id);
    rotors_[id] = {&state.turning[id], inertia, inertia.inverseWithout(traits.lockedAxes),
                   inertia != Tensor::isotropic(inertia.diagonal.x), marked.contains(id)};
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

void Steering::advance(uint32_t slot, Load contact, double elapsed, double next, BodyState* atCycle,
                       SteeringTally& tally) {
  const BodyId id = slots_.ids[slot];
  const Traits& traits = model_.traitsOf(id);
  Twin& motion = slots_.motion[slot];
  const double inverseMass = motion.linear.w, radius = motion.angular.w, kick = (elapsed + next) / 2;
  Vec3 velocity = vectorOf(motion.linear), spin = vectorOf(motion.angular) / radius, spinRate;
  tally.work += dot(traits.moment, spin) * elapsed;

  const auto rotor = rotors_.find(id);
  if (rotor != rotors_.end()) {
    const Rotor& r = rotor->second;
    spin = turn(r, spin, elapsed);
    const Rotation attitude = r.turning->attitude;
    spinRate = attitude * (r.mobility * (attitude.inverse() * (contact.torque + traits.moment)));
    r.turning->spinRate = spinRate;
    if (r.tumbles) {
      r.turning->spinRate += attitude * gyroscopicRate(r.inertia, r.mobility, attitude.inverse() * spin);
    }
    const double tumble = norm(spin) * (r.tumbles ? 1 : r.isMarked ? kMarkerLeniency : 0);
    if (tumble > tally.fastestTumble) tally.fastestTumble = tumble, tally.tumbler = id;
  } else if (traits.lockedCount() == 0) {
    spinRate = contact.torque * (kSolidSpinMobility * inverseMass / (radius * radius));
  }

  const Vec3 acceleration = (contact.force + traits.force) * inverseMass + model_.gravity;
  const auto limited = [&](Vec3 free) {
    return traits.speedLimit && norm(free) > *traits.speedLimit ? free * (*traits.speedLimit / norm(free)) : free;
  };
  if (atCycle != nullptr) {
    atCycle->velocity = limited(velocity + acceleration * (elapsed / 2));
    atCycle->spin = spin + spinRate * (elapsed / 2);
  }
  const Vec3 free = velocity + acceleration * kick, held = limited(free);
  tally.dissipated += dot(free - held, velocity + held) / (2 * inverseMass);
  motion = {quadOf(held, inverseMass), quadOf((spin + spinRate * kick) * radius, radius)};
}

}  // namespace pawl
