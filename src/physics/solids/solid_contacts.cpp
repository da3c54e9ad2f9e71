// The cycle: following the solids, waking pairs, and handing on their loads.

#include "physics/solids/solid_contacts.hpp"

#include <bit>

#include "physics/solids/mobility.hpp"

namespace pawl {
namespace {

constexpr double kSwing = 3;  // a turn also swings the centre of a partner, which is no larger, round the body

/// With its last bit set, a term is never a tie in a sum on a bias.
void addTo(Quad& sum, Vec3 terms, double last) {
  const auto untied = [](double term) { return std::bit_cast<double>(std::bit_cast<uint64_t>(term) | 1U); };
  sum = {sum.x + untied(terms.x), sum.y + untied(terms.y), sum.z + untied(terms.z), sum.w + untied(last)};
}

[[gnu::always_inline]] inline void prefetch(const void* begin, size_t bytes) {
  for (size_t at = 0; at < bytes; at += 64) __builtin_prefetch(static_cast<const char*>(begin) + at);
}

}  // namespace

SolidContacts::SolidContacts(const Model& model, const PairRules& rules, State& state, const Slots& slots, Team& team)
    : model_(model), rules_(rules), slots_(slots), team_(team), memberOf_(model.bodies.size(), kNone) {
  const std::vector<uint32_t> slotOf = slots.byId(model.bodies.size());
  std::vector<double> skins;
  model.forEachBody(kEverything, [&](BodyId id) {
    const Traits& traits = model.traitsOf(id);
    const bool touches = !rules.neverTouches(id), isPlane = traits.shape == Shape::Plane;
    if (touches && !traits.isFixed) skins.push_back(model.bodies[id].radius * (traits.solid ? 0.5 : 1));
    if (!traits.solid && !isPlane) return;
    memberOf_[id] = movers();
    const Surface* surface = isPlane ? &Surface::ofPlane() : &traits.solid->surface();
    members_.push_back({id, slotOf[id], touches && !surface->tree().isEmpty() ? surface : nullptr,
                        isPlane ? nullptr : &state.turning[id].attitude,
                        traits.isFixed ? Tensor{} : model.inertia(id).inverseWithout(traits.lockedAxes), isPlane});
    Mover& mover = movers_.emplace_back();
    if (isPlane) mover.attitude = turnOfZTo(vectorOf(slots.position[slotOf[id]]));
    if (traits.surfaceVelocity != Vec3{} || traits.surfaceSpin != Vec3{}) mover.belt = &traits;
    odometers_.push_back(0);
    follow(movers() - 1);
    odometers_.back() = 0;
  });
  const auto median = skins.begin() + std::ssize(skins) / 2;
  std::ranges::nth_element(skins, median);
  skin_ = skins.empty() ? std::numeric_limits<double>::infinity() : *median;
}

void SolidContacts::follow(uint32_t k) {
  const Member& member = members_[k];
  const Quad& position = slots_.position[member.slot];
  const Twin& motion = slots_.motion[member.slot];
  Mover& mover = movers_[k];
  const Pose pose{vectorOf(position) * (member.isPlane ? position.w : 1),
                  member.isPlane ? mover.attitude : *member.attitude};
  odometers_[k] += reachBetween({mover.frame.origin, mover.attitude}, pose, kSwing * motion.angular.w);
  mover.attitude = pose.attitude, mover.frame = Transform::of(pose);
  if (!member.isPlane) mover.spin = vectorOf(motion.angular) * (1 / motion.angular.w);
  mover.velocity = vectorOf(motion.linear), mover.inverseMass = motion.linear.w;
  if (mover.inverseMass == 0) return;
  const Axes rows = mover.frame.axes.inverse();
  const Vec3 x = member.mobility * rows.x, y = member.mobility * rows.y, z = member.mobility * rows.z;
  mover.mobility = {{dot(rows.x, x), dot(rows.y, y), dot(rows.z, z)}, {dot(rows.x, y), dot(rows.x, z), dot(rows.y, z)}};
}

/// Its normals pass through its centre, so its inertia has no say in them.
void SolidContacts::placeSphere(uint32_t slot, Mover& sphere) const {
  const Twin& motion = slots_.motion[slot];
  sphere.frame.origin = vectorOf(slots_.position[slot]), sphere.inverseMass = motion.linear.w;
  sphere.velocity = vectorOf(motion.linear), sphere.spin = vectorOf(motion.angular) * (1 / motion.angular.w);
}

void SolidContacts::press(Part& part, size_t number, const SolidCycle& cycle) {
  // Those that are awake are picked out first, without a branch, so that their memory can be fetched ahead.
  const std::vector<uint32_t>& own = shares_[number];
  if (part.scratch.size() <= own.size()) part.scratch.resize(own.size() + 1);
  uint32_t* const awake = part.scratch.data();
  size_t count = 0;
  for (const uint32_t k : own) awake[count] = k, count += alarms_[k].travel <= travel_ ? 1 : 0;
  for (const uint32_t k : std::span(awake, std::exchange(count, 0)))
    awake[count] = k, count += alarms_[k].odometers <= odometersOf(alarms_[k]) ? 1 : 0;

  Mover sphere;
  for (size_t k = 0; k < count; ++k) {
    const SolidPair &later = pairs_[awake[std::min(k + 4, count - 1)]],
                    &soon = pairs_[awake[std::min(k + 2, count - 1)]];
    prefetch(&later, sizeof later);
    prefetch(soon.patches.data(), sizeof(Patch)), prefetch(soon.manifold.spots().data(), 2 * sizeof(Spot));
    prefetch(soon.manifold.groups().data(), 1);
    if (soon.moverA == kNone) prefetch(&slots_.position[soon.slotA], 1), prefetch(&slots_.motion[soon.slotA], 1);
    press(pairs_[awake[k]], alarms_[awake[k]], sphere, part, cycle);
  }
}

[[gnu::always_inline]] inline void SolidContacts::press(SolidPair& pair, Alarm& alarm, Mover& sphere, Part& part,
                                                        const SolidCycle& cycle) {
  if (pair.moverA == kNone) placeSphere(pair.slotA, sphere);
  const Mover &a = pair.moverA != kNone ? movers_[pair.moverA] : sphere, &b = movers_[pair.moverB];
  const double odometers = odometersOf(alarm);
  double left = alarm.spotsHold - odometers;
  if (!(left > 0)) {
    const Pose pose = pair.poseOf(a, b);
    left = pair.manifold.allowance() - pair.manifold.movedBy(pair.couple, pose);
    if (left < 0) {
      const double step = cycle.constants.step, now = static_cast<double>(cycles_);
      pair.renew(a, b, (now - std::exchange(pair.renewedAt, now)) * step, step);
      left = pair.manifold.allowance() - pair.manifold.movedBy(pair.couple, pose);
    }
    alarm.spotsHold = odometers + left;
  }
  const auto sleepFor = [&](double distance) {
    alarm.travel = travel_ + distance, alarm.odometers = odometers + distance;
  };
  if (pair.patches.empty()) {
    sleepFor(left), pair.budget = {};
    return;
  }
  const bool isListed = cycle.isListed && ((slots_.roles[pair.slotA] | slots_.roles[pair.slotB]) & kWatched) != 0;
  const PairLoads loads = pressPair(pair, a, b, laws_[pair.law], cycle, isListed, part);
  if (loads.gap > 0) {
    sleepFor(std::min(left, loads.gap));
    return;
  }
  const bool isOnPlane = slots_.isPlane(pair.slotB);
  Twin& onA = part.guests.loads[pair.loadA];
  addTo(onA.linear, loads.onA.force, isOnPlane ? loads.energy : loads.energy / 2);
  addTo(onA.angular, loads.onA.moment * (1 / pair.couple.radius), 0);
  if (!isOnPlane) {
    Twin& onB = part.guests.loads[pair.loadB];
    addTo(onB.linear, -loads.onA.force, loads.energy / 2);
    addTo(onB.angular, loads.momentOnB * (1 / slots_.radius(pair.slotB)), 0);
  } else if (cycle.constants.isMeasured) {
    for (int axis = 0; axis < 3; ++axis)
      part.sides[1 + pair.slotB - slots_.spheres].forceOnWall[axis].add(-loads.onA.force[axis]);
  }
}

void SolidContacts::forEachPatch(const AutomaticDesign& design,
                                 const std::function<void(Contact&, const ContactLaw&, const Strain&)>& visit) {
  for (size_t k = 0; k < pairs_.size(); ++k) {
    SolidPair& pair = pairs_[k];
    for (Patch& patch : pair.patches) {
      if (!patch.isTouching()) continue;
      const ContactLaw& law = laws_[pair.law];
      const double headOn = slots_.inverseMass(pair.slotA) + slots_.inverseMass(pair.slotB), size = pair.couple.size;
      visit(patch.contact, law,
            {pair.slotA, pair.slotB, patch.overlap, std::max(patch.approach, 0.0), size, patch.inverseMass,
             ringingMobility(headOn, patch.inverseMass), patch.share * std::max(1.0, patch.inverseMass / (2 * headOn)),
             law.stiffnessOf(size / 2, 0, headOn, design)});
    }
  }
}

}  // namespace pawl
