// The cycle: following the solids, waking pairs, and handing on their loads.

#include "physics/solids/solid_contacts.hpp"

#include <bit>

#include "physics/solids/mobility.hpp"

namespace pawl {
namespace {

/// How far a point within `radius` of the origin can be from where it was.
double reachBetween(const Pose& then, const Pose& now, double radius) {
  const Rotation &a = then.attitude, &b = now.attitude;
  return norm(now.position - then.position) + 2 * radius * norm(b.v * a.w - a.v * b.w - cross(b.v, a.v));
}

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
    : model_(model), rules_(rules), state_(state), slots_(slots), team_(team), memberOf_(model.bodies.size(), kNone) {
  std::vector<double> skins;
  for (uint32_t slot = 0; slot < slots.ids.size(); ++slot) {
    const BodyId id = slots.ids[slot];
    const Traits& traits = model.traitsOf(id);
    const bool touches = !rules.neverTouches(id), isPlane = traits.shape == Shape::Plane;
    if (touches && !traits.isFixed) skins.push_back(model.bodies[id].radius * (traits.solid ? 0.5 : 1));
    if (!traits.solid && !isPlane) continue;
    memberOf_[id] = movers();
    const Surface* surface = isPlane ? &Surface::ofPlane() : &traits.solid->surface();
    members_.push_back({id, slot, touches && !surface->tree().isEmpty() ? surface : nullptr,
                        isPlane ? nullptr : &state.turning[id].attitude,
                        traits.isFixed ? Tensor{} : model.inertia(id).inverseWithout(traits.lockedAxes), isPlane});
    Mover& mover = movers_.emplace_back();
    if (isPlane) mover.attitude = turnOfZTo(vectorOf(slots.position[slot]));
    if (traits.surfaceVelocity != Vec3{} || traits.surfaceSpin != Vec3{}) mover.belt = &traits;
  }
  odometers_.resize(movers() + 1);
  follow(0, movers());
  std::ranges::fill(odometers_, 0);
  const auto median = skins.begin() + std::ssize(skins) / 2;
  std::ranges::nth_element(skins, median);
  skin_ = skins.empty() ? std::numeric_limits<double>::infinity() : *median;
  layCells();
}

void SolidContacts::follow(uint32_t begin, uint32_t end) {
  for (uint32_t k = begin; k < end; ++k) {
    const Member& member = members_[k];
    const Quad& position = slots_.position[member.slot];
    const Twin& motion = slots_.motion[member.slot];
    Mover& mover = movers_[k];
    const Pose pose{vectorOf(position) * (member.isPlane ? position.w : 1),
                    member.isPlane ? mover.attitude : *member.attitude};
    odometers_[k] += reachBetween({mover.origin, mover.attitude}, pose, motion.angular.w);
    const Axes axes = Axes::of(pose.attitude);
    mover.attitude = pose.attitude, mover.origin = pose.position, mover.x = axes.x, mover.y = axes.y, mover.z = axes.z;
    if (!member.isPlane) mover.spin = vectorOf(motion.angular) * (1 / motion.angular.w);
    mover.velocity = vectorOf(motion.linear), mover.inverseMass = motion.linear.w;
  }
  for (uint32_t k = begin; k < end; ++k) {
    const Axes rows = movers_[k].frame().axes.inverse();
    const Vec3 x = members_[k].mobility * rows.x, y = members_[k].mobility * rows.y, z = members_[k].mobility * rows.z;
    movers_[k].mobilityDiagonal = {dot(rows.x, x), dot(rows.y, y), dot(rows.z, z)};
    movers_[k].mobilityProducts = {dot(rows.x, y), dot(rows.x, z), dot(rows.y, z)};
  }
}

/// Its normals pass through its centre, so its inertia has no say in them.
void SolidContacts::placeSphere(uint32_t slot, Mover& sphere) const {
  const Twin& motion = slots_.motion[slot];
  sphere.origin = vectorOf(slots_.position[slot]), sphere.inverseMass = motion.linear.w;
  sphere.velocity = vectorOf(motion.linear), sphere.spin = vectorOf(motion.angular) * (1 / motion.angular.w);
}

void SolidContacts::press(Part& part, size_t number, const SolidCycle& cycle) {
  // Those that are awake are picked out first, without a branch, so that their memory can be fetched ahead.
  Share& own = shares_[number];
  if (part.scratch.size() <= own.pairs.size()) part.scratch.resize(own.pairs.size() + 1);
  uint32_t* const awake = part.scratch.data();
  size_t count = 0;
  for (uint32_t k = 0; k < own.alarms.size(); ++k)
    awake[count] = k, count += own.alarms[k].due <= odometersOf(own.alarms[k]) ? 1 : 0;

  const auto pairAt = [&](size_t k) -> SolidPair& { return pairs_[own.pairs[awake[std::min(k, count - 1)]]]; };
  for (size_t k = 0; k < count; ++k) {
    const SolidPair& soon = pairAt(k + 3);
    prefetch(&pairAt(k + 6), sizeof(SolidPair));
    if (!soon.patches.empty()) {
      prefetch(soon.patches.data(), sizeof(PatchRows<Vec3>) + 1), prefetch(soon.manifold.spots().data(), sizeof(Spot));
    }
    if (soon.moverA == kNone) prefetch(&slots_.position[soon.slotA], 1), prefetch(&slots_.motion[soon.slotA], 1);
    wake(pairAt(k), own.alarms[awake[k]], own.batch, cycle);
    if (own.batch.isFull() || k + 1 == count)
      own.batch.press(cycle, part, [&](const PressBatch::Job& job) { handOn(job, part, cycle.constants.isMeasured); });
  }
}

[[gnu::always_inline]] inline void SolidContacts::wake(SolidPair& pair, Alarm& alarm, PressBatch& batch,
                                                       const SolidCycle& cycle) {
  if (pair.moverA == kNone) placeSphere(pair.slotA, batch.spareMover());
  const Mover &a = pair.moverA != kNone ? movers_[pair.moverA] : batch.spareMover(), &b = movers_[pair.moverB];
  const double odometers = odometersOf(alarm);
  if (odometers >= pair.spotsHold) {
    const Pose pose = pair.poseOf(a, b);
    double left = pair.manifold.allowance() - pair.manifold.movedBy(pair.couple, pose);
    if (left <= 0) {
      const double step = cycle.constants.step, now = static_cast<double>(cycles_);
      pair.renew(a, b, state_.time, (now - std::exchange(pair.renewedAt, now)) * step, step);
      left = pair.manifold.allowance() - pair.manifold.movedBy(pair.couple, pose);
    }
    pair.spotsHold = odometers + left;
  }
  if (pair.patches.empty()) {
    alarm.due = pair.due = pair.spotsHold, pair.budget = {};
    return;
  }
  batch.add({&pair, &a, &b, &laws_[pair.law], &alarm.due, odometers,
             cycle.isListed && ((slots_.roles[pair.slotA] | slots_.roles[pair.slotB]) & kWatched) != 0});
}

[[gnu::always_inline]] inline void SolidContacts::handOn(const PressBatch::Job& job, Part& part,
                                                         bool isMeasured) const {
  SolidPair& pair = *job.pair;
  if (job.begin == job.end) {
    *job.due = pair.due = std::min(pair.spotsHold, job.odometers + job.gap);
    return;
  }
  const bool isOnPlane = slots_.isPlane(pair.slotB);
  Twin& onA = part.guests.loads[pair.loadA];
  addTo(onA.linear, job.onA.force, isOnPlane ? job.energy : job.energy / 2);
  addTo(onA.angular, job.onA.moment * (1 / pair.couple.radius), 0);
  if (!isOnPlane) {
    Twin& onB = part.guests.loads[pair.loadB];
    addTo(onB.linear, -job.onA.force, job.energy / 2);
    addTo(onB.angular, job.momentOnB * (1 / slots_.radius(pair.slotB)), 0);
  } else if (isMeasured) {
    for (int axis = 0; axis < 3; ++axis)
      part.sides[1 + pair.slotB - slots_.spheres].forceOnWall[axis].add(-job.onA.force[axis]);
  }
}

void SolidContacts::forEachPatch(const AutomaticDesign& design,
                                 const std::function<void(Contact&, const ContactLaw&, const Strain&)>& visit) {
  for (SolidPair& pair : pairs_) {
    for (Patch& patch : pair.patches) {
      if (!patch.isTouching()) continue;
      const ContactLaw& law = laws_[pair.law];
      const double headOn = slots_.inverseMass(pair.slotA) + slots_.inverseMass(pair.slotB), size = pair.couple.size;
      Contact contact = patch.contact();
      visit(contact, law,
            {pair.slotA, pair.slotB, patch.overlap, std::max(patch.approach, 0.0), size, patch.inverseMass,
             ringingMobility(headOn, patch.inverseMass), patch.share * std::max(1.0, patch.inverseMass / (2 * headOn)),
             law.stiffnessOf(size / 2, 0, headOn, design)});
      patch.wanted = contact.stiffness;
    }
  }
}

}  // namespace pawl
