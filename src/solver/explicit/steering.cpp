#include "solver/explicit/steering.hpp"

#include <unordered_set>

namespace pawl {
namespace {

constexpr double kMarkerLeniency = 0.1;     // a marker's path needs following, but its turn is exact at any step
constexpr double kSolidSpinMobility = 2.5;  // m r^2 / I
constexpr uint32_t kFree = 0, kHeld = 1;    // the first two drives

/// A body with unequal moments of inertia on its way through a step.
struct Tumble {
  const Rotor* rotor;
  Quad* angular;
  Vec3 start, middle;  // its spin, in its own axes
};

/// The implicit midpoint rule, which keeps the energy. Each stage is one long chain of operations, so it is taken for
/// all bodies in turn, and the processor overlaps them.
void tumble(std::span<Tumble> all, double duration) {
  const auto iterate = [&](Tumble& t) { t.middle = t.start + t.rotor->ownGyroscopicRate(t.middle) * (duration / 2); };
  for (Tumble& t : all)
    t.middle = t.start = t.rotor->turning->attitude.inverse() * (vectorOf(*t.angular) * (1 / t.angular->w));
  // Each iteration gains the digits of one over the turn in a step. These keep the energy to 1e-12 a step.
  for (int k = 0; k < 2; ++k) std::ranges::for_each(all, iterate);
  for (Tumble& t : all) {
    const double squaredTurn = dot(t.start, t.start) * square(duration);
    for (int k = squaredTurn < 1e-6 ? 0 : squaredTurn < 2e-5 ? 1 : 4; k > 0; --k) iterate(t);
  }
  for (const Tumble& t : all)
    t.rotor->turning->attitude = t.rotor->turning->attitude * Rotation::by(t.middle * duration);
  for (const Tumble& t : all)
    *t.angular = quadOf(t.rotor->turning->attitude * ((2 * t.middle - t.start) * t.angular->w), t.angular->w);
}

}  // namespace

Steering::Steering(const Model& model, State& state, Slots& slots, const Forces& forces)
    : model_(model), state_(state), slots_(slots) {
  std::unordered_set<BodyId> marked;
  for (const Marker& marker : model.markers) marked.insert(marker.body);

  slots.drives = {{{}, quadOf(model.gravity, 0), 1, kSolidSpinMobility}, {}};
  std::vector<uint32_t> driveOfTraits(model.traits.size(), kNone);

  for (uint32_t slot = 0; slot < slots.spheres; ++slot) {
    const BodyId id = slots.ids[slot];
    const Traits& traits = model.traitsOf(id);
    const bool isLocked = traits.lockedCount() == 3, needsAxes = forces.needsAxes(id);
    if (needsAxes || (model.followsAxes && state.turning.contains(id))) {
      addTurner(slot, !needsAxes, marked.contains(id) ? kMarkerLeniency : 0);
    }
    const bool isSteered = needsAxes || ((traits.speedLimit || traits.spinLimit) && !traits.isFixed);
    if (!isSteered && !traits.isFixed && !isLocked && traits.force == Vec3{} && !forces.isLoaded(id)) continue;

    uint32_t own = kNone;
    uint32_t& drive = forces.isLoaded(id) ? own : driveOfTraits[model.bodies[id].traits];
    giveDrive(slot, drive, isSteered);
  }
}

void Steering::giveDrive(uint32_t slot, uint32_t& drive, bool isSteered) {
  const Traits& traits = model_.traitsOf(slots_.ids[slot]);
  if (drive == kNone) {
    drive = static_cast<uint32_t>(slots_.drives.size());
    slots_.drives.push_back(
        {quadOf(traits.force, 0), quadOf(model_.gravity, 0), 1, traits.lockedCount() == 3 ? 0 : kSolidSpinMobility});
  }
  if (slots_.driveOf.empty()) slots_.driveOf.assign(slots_.spheres, kFree);
  slots_.driveOf[slot] = isSteered || traits.isFixed ? kHeld : drive;
  slots_.roles[slot] |= isSteered ? kDriven | kSteered : kDriven;
}

void Steering::addTurner(uint32_t slot, bool isPlain, double hurry) {
  const Rotor rotor(model_, state_, slots_.ids[slot]);
  turnerOf_.resize(model_.bodies.size());
  turnerOf_[slots_.ids[slot]] = static_cast<uint32_t>(turners_.size());
  const Traits& traits = model_.traitsOf(slots_.ids[slot]);
  const bool isBare =
      !traits.isFixed && !traits.speedLimit && !traits.spinLimit && traits.force == Vec3{} && traits.moment == Vec3{};
  turners_.push_back({rotor, isPlain, isBare, isPlain ? 0 : rotor.tumbles ? 1 : hurry});
  slots_.roles[slot] |= kTurning;
}

void Steering::turn(uint32_t slot, double elapsed) {
  Quad& angular = slots_.motion[slot].angular;
  const Vec3 angle = vectorOf(angular) * (elapsed / angular.w);
  if (!state_.angles.empty()) state_.angles[slots_.ids[slot]] += angle;
  const Turner* turner = turnerOf(slot);
  if (turner == nullptr || angle == Vec3{}) return;
  Turning& turning = *turner->rotor.turning;
  if (turner->isPlain) {
    turning.rolled = Rotation::by(turning.attitude.inverse() * angle) * turning.rolled;
  } else if (turner->rotor.tumbles) {
    Tumble one{&turner->rotor, &angular};
    tumble({&one, 1}, elapsed);
  } else {
    turning.attitude = Rotation::by(angle) * turning.attitude;
  }
}

void Steering::turnAll(std::span<const uint32_t> slots, double elapsed) {
  std::array<Tumble, kBatch> tumbles;
  size_t count = 0;
  for (const uint32_t slot : slots) {
    const Turner* turner = turnerOf(slot);
    Quad& angular = slots_.motion[slot].angular;
    if (turner == nullptr || !turner->rotor.tumbles || !state_.angles.empty()) {
      turn(slot, elapsed);
    } else if (vectorOf(angular) * elapsed != Vec3{}) {
      tumbles[count++] = {&turner->rotor, &angular};
    }
  }
  tumble(std::span(tumbles).first(count), elapsed);
}

[[gnu::always_inline]] inline Vec3 Steering::spinRateUnder(uint32_t slot, Vec3 moment) const {
  if (moment == Vec3{}) return {};
  if (const Turner* turner = turnerOf(slot); turner != nullptr && !turner->isPlain)
    return turner->rotor.rateUnder(moment);
  const bool isLocked = model_.traitsOf(slots_.ids[slot]).lockedCount() > 0;
  return isLocked ? Vec3{} : moment * (kSolidSpinMobility * slots_.inverseMass(slot) / square(slots_.radius(slot)));
}

void Steering::strike(uint32_t slot, const Load& impulse) {
  Twin& motion = slots_.motion[slot];
  motion = {
      quadOf(vectorOf(motion.linear) + impulse.force * motion.linear.w, motion.linear.w),
      quadOf(vectorOf(motion.angular) + spinRateUnder(slot, impulse.moment) * motion.angular.w, motion.angular.w)};
}

void Steering::advance(uint32_t slot, Load contact, double elapsed, double next, BodyState* atCycle,
                       SteeringTally& tally) {
  const BodyId id = slots_.ids[slot];
  const Turner* turner = turnerOf(slot);
  static const Traits kBare;  // unlike the body's own, it is in the cache
  const Traits& traits = turner != nullptr && turner->isBare ? kBare : model_.traitsOf(id);
  Twin& motion = slots_.motion[slot];
  const double inverseMass = motion.linear.w, radius = motion.angular.w, kick = (elapsed + next) / 2;
  const Vec3 velocity = vectorOf(motion.linear), spin = vectorOf(motion.angular) * (1 / radius);
  const auto raise = [](double& most, Vec3 v, double factor) {
    const bool isMore = dot(v, v) * square(factor) > square(most) * (1 - 1e-9) && norm(v) * factor > most;
    if (isMore) most = norm(v) * factor;
    return isMore;
  };
  if (turner != nullptr && raise(tally.fastestTumble, spin, turner->hurry)) tally.tumbler = id;
  const double tip = (slots_.roles[slot] & kSolid) != 0 ? radius : 0;
  if (traits.isForced) {
    raise(tally.fastestTip, spin, tip);
    tally.work -= (dot(contact.force, velocity) + dot(contact.moment, spin)) * kick;
    return;
  }
  tally.work += dot(traits.moment, spin) * elapsed;

  Load all = contact;
  all += {traits.force, traits.moment};
  if (!state_.loads.empty()) all += state_.loads[id];
  const Vec3 acceleration = all.force * inverseMass + model_.gravity, spinRate = spinRateUnder(slot, all.moment);
  if (turner != nullptr && !turner->isPlain && (atCycle != nullptr || (slots_.roles[slot] & kWired) != 0))
    turner->rotor.turning->spinRate = spinRate + turner->rotor.gyroscopicRate(spin);
  if (atCycle != nullptr) {
    atCycle->velocity = limited(velocity + acceleration * (elapsed / 2), traits.speedLimit);
    atCycle->spin = limited(spin + spinRate * (elapsed / 2), traits.spinLimit);
  }
  const Vec3 free = velocity + acceleration * kick, held = limited(free, traits.speedLimit);
  const Vec3 freeSpin = spin + spinRate * kick, heldSpin = limited(freeSpin, traits.spinLimit);
  if (held != free) tally.dissipated += dot(free - held, velocity + held) / (2 * inverseMass);
  if (heldSpin != freeSpin)
    tally.dissipated += dot(freeSpin - heldSpin, Snapshot{model_, state_}.inertia(id) * (spin + heldSpin)) / 2;
  raise(tally.fastestTip, heldSpin, tip);
  motion = {quadOf(held, inverseMass), quadOf(heldSpin * radius, radius)};
}

}  // namespace pawl
