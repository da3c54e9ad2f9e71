// The cycle: following the solids, waking pairs, and handing on their loads.

#include "physics/solids/solid_contacts.hpp"

#include <bit>

#include "physics/solids/mobility.hpp"

namespace pawl {
namespace {

/// With its last bit set, a term is never a tie in a sum on a bias.
void addTo(Quad& sum, Vec3 terms, double last) {
  const auto untied = [](double term) { return std::bit_cast<double>(std::bit_cast<uint64_t>(term) | 1U); };
  sum = {sum.x + untied(terms.x), sum.y + untied(terms.y), sum.z + untied(terms.z), sum.w + untied(last)};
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
    follow(movers() - 1);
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
  if (!member.isPlane)
    mover.attitude = *member.attitude, mover.spin = vectorOf(motion.angular) * (1 / motion.angular.w);
  mover.frame = {vectorOf(position) * (member.isPlane ? position.w : 1), Axes::of(mover.attitude)};
  mover.velocity = vectorOf(motion.linear), mover.inverseMass = motion.linear.w;
  if (mover.inverseMass == 0) return;
  const Axes rows = mover.frame.axes.inverse();
  const Vec3 x = member.mobility * rows.x, y = member.mobility * rows.y, z = member.mobility * rows.z;
  mover.mobility = {{dot(rows.x, x), dot(rows.y, y), dot(rows.z, z)}, {dot(rows.x, y), dot(rows.x, z), dot(rows.y, z)}};
}

/// Its normals pass through its centre, so its inertia has no say in them.
Mover SolidContacts::sphereAt(uint32_t slot) const {
  const Twin& motion = slots_.motion[slot];
  return {{vectorOf(slots_.position[slot])},
          vectorOf(motion.linear),
          vectorOf(motion.angular) * (1 / motion.angular.w),
          motion.linear.w};
}

void SolidContacts::press(Part& part, size_t number, const SolidCycle& cycle) {
  const double step = cycle.constants.step, now = static_cast<double>(cycles_);
  Mover sphere;
  for (const uint32_t k : shares_[number]) {
    if (wakes_[k] > travel_) continue;
    SolidPair& pair = pairs_[k];
    if (pair.moverA == kNone) sphere = sphereAt(pair.slotA);
    const Mover &a = pair.moverA != kNone ? movers_[pair.moverA] : sphere, &b = movers_[pair.moverB];
    const Pose pose = pair.poseOf(a, b);
    double left = pair.manifold.allowance() - pair.manifold.movedBy(pair.couple, pose);
    if (left < 0) {
      pair.renew(a, b, (now - std::exchange(pair.renewedAt, now)) * step, step);
      left = pair.manifold.allowance() - pair.manifold.movedBy(pair.couple, pose);
    }
    if (pair.patches.empty()) {
      wakes_[k] = travel_ + left, pair.budget = {};
      continue;
    }
    const bool isListed = cycle.isListed && ((slots_.roles[pair.slotA] | slots_.roles[pair.slotB]) & kWatched) != 0;
    const PairLoads loads = pressPair(pair, a, b, laws_[pair.law], cycle, isListed, part);
    if (loads.gap > 0) {
      wakes_[k] = travel_ + std::min(left, loads.gap);
      continue;
    }
    const bool isOnPlane = slots_.isPlane(pair.slotB);
    Twin& onA = part.guests.loads[pair.loadA];
    addTo(onA.linear, loads.onA.force, isOnPlane ? loads.energy : loads.energy / 2);
    addTo(onA.angular, loads.onA.moment * (1 / slots_.radius(pair.slotA)), 0);
    if (!isOnPlane) {
      Twin& onB = part.guests.loads[pair.loadB];
      addTo(onB.linear, -loads.onA.force, loads.energy / 2);
      addTo(onB.angular, loads.momentOnB * (1 / slots_.radius(pair.slotB)), 0);
    } else if (cycle.constants.isMeasured) {
      for (int axis = 0; axis < 3; ++axis)
        part.sides[1 + pair.slotB - slots_.spheres].forceOnWall[axis].add(-loads.onA.force[axis]);
    }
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
