// A look at every contact between two cycles, too slow for each cycle but cheap now and then.

#include <cmath>

#include "physics/contact/contact_system.hpp"
#include "physics/contact/overlap_limits.hpp"

namespace pawl {
namespace {

constexpr double kCrowdingUnit = 0x1p-16;  // sums of whole numbers are the same in any order

}  // namespace

void ContactSystem::redesign(const AutomaticDesign& design) {
  if (design.rate == design_.rate) return;
  design_ = design;
  setBiases();
  adoptBiases();
}

Review ContactSystem::review(double step) {
  std::vector<uint32_t> crowding(slots_.ids.size());
  std::vector<Review> shares(parts_.size());
  team_.each([&](int p) {
    Review found;
    for (Chunk& chunk : parts_[p].chunks) review(parts_[p], chunk.pairs, step, crowding, found);
    shares[p] = found;
  });
  Review all;
  for (size_t p = 0; p < parts_.size(); ++p) {
    for (SideList& side : parts_[p].sides) review(parts_[p], side.pairs, step, crowding, all);
    all.rate.offer(shares[p].rate);
    all.stiffened.offer(shares[p].stiffened);
  }
  all.rate.value = std::sqrt(all.rate.value);
  for (uint32_t slot = 0; slot < slots_.spheres; ++slot) {
    all.crowding.offer({crowding[slot] * kCrowdingUnit, {slots_.ids[slot], kNone}});
  }
  if (rules_.hasAutomatic) adoptBiases();
  return all;
}

void ContactSystem::review(Part& part, PairList& list, double step, std::vector<uint32_t>& crowding, Review& found) {
  for (uint32_t k = 0; k < list.touching.size(); ++k) {
    Contact contact = list.touching.get(k);
    const uint32_t a = list.slotAt(contact.first), b = list.slotAt(contact.second);
    const ContactLaw& law = part.laws[contact.law];
    const double inverseMass = slots_.inverseMass(a) + slots_.inverseMass(b);
    if (law.isAutomatic()) {
      if (stiffen(contact, law, a, b, found)) list.touching.set(k, contact);
      const double force = contact.stiffness * kWarnedOverlap * contactSize(slots_.radius(a), slots_.radius(b));
      raiseBias(a, force);
      if (!slots_.isPlane(b)) raiseBias(b, force);
    }
    const double growth = law.isHertz() ? std::sqrt(std::max(slots_.geometry(a, b).overlap, 0.0)) : 1;
    const double stiffness = contact.stiffness * growth;
    found.rate.offer({stiffness * inverseMass / square(law.turns.accurate), idsOf(a, b)});

    // A body among many is stable while the sum of (k dt^2 + 2 c dt) / m over its contacts is below about 4. The
    // weights are estimates, for contacts that point every way.
    constexpr double kAlongNormal = 0.7, kAlongSurface = 1.2;
    const LawConstants& terms = law.terms;
    const double spring = kAlongNormal * stiffness * (1 + terms.isHertz / 2) +
                          kAlongSurface * (stiffness * terms.shearRatio + terms.shearStiffness);
    const double dashpot = contact.damping * std::sqrt(growth) * (kAlongNormal + kAlongSurface * terms.shearDamping);
    const double load = (spring * step + 2 * dashpot) * step / kCrowdingUnit;
    for (const uint32_t slot : {a, b}) {
      const double sum = crowding[slot] + std::floor(load * slots_.inverseMass(slot));
      crowding[slot] = sum < UINT32_MAX ? static_cast<uint32_t>(sum) : UINT32_MAX;
    }
  }
}

/// Raises an automatic contact's stiffness if it is strained. The kernel makes the same test, to call for a review.
bool ContactSystem::stiffen(Contact& contact, const ContactLaw& law, uint32_t a, uint32_t b, Review& found) const {
  using namespace overlap;
  const PairGeometry geometry = slots_.geometry(a, b);
  const double inverseMass = slots_.inverseMass(a) + slots_.inverseMass(b), approach = approachOf(a, b, geometry);
  const double allowed = law.allowedOverlap(geometry.size);
  const double depth = std::max(geometry.overlap - std::abs(contact.offset), 0.0);
  const double room = std::max(allowed - std::max(contact.offset, 0.0F), allowed * kLeastRoom);
  const double limit = room * (contact.offset > allowed * kSmallOffset ? kStrainedAgain : kStrained);
  if (contact.stiffness * inverseMass * (square(limit) - square(depth)) >= square(approach * kShallowest)) return false;

  // One that is older than the present design gets that. Any other is being pushed by more than the design foresaw,
  // and is made stiff enough to stop the heavier of its bodies in half the room that is left.
  constexpr double kLeastGain = 4;
  double stiffness = law.stiffnessOf(slots_.radius(a), slots_.radius(b), inverseMass, design_);
  if (stiffness <= contact.stiffness) {
    const auto mass = [&](uint32_t slot) { return slots_.inverseMass(slot) > 0 ? 1 / slots_.inverseMass(slot) : 0; };
    const double left = std::max(room - depth, allowed * kLeastRoom);
    stiffness = std::max(kLeastGain * contact.stiffness, std::max(mass(a), mass(b)) * square(2 * approach / left));
    found.stiffened.offer({stiffness, idsOf(a, b)});
  }

  // The new branches meet the old ones in force and in stored energy. This is twice the energy; see normalEnergy.
  const double soft = square(contact.softness), overlap = std::max(geometry.overlap, 0.0);
  const double force = contact.stiffness * std::max(depth, soft * overlap);
  const double stored = depth < soft * overlap
                            ? force * overlap
                            : force * depth + contact.stiffness * square(contact.offset) * soft / (1 - soft);
  if (force > 0) {
    const auto offset = static_cast<float>(overlap - force / stiffness);
    const double odds = std::max(stored - force * force / stiffness, 0.0) / (stiffness * square(offset));
    contact.offset = contact.offset < 0 ? -offset : offset;
    contact.softness = std::min(static_cast<float>(std::sqrt(odds / (1 + odds))), 0.999999F);
  }
  tune(contact, law, stiffness, inverseMass);
  return true;
}

}  // namespace pawl
