// A look at every contact between two cycles, too slow for each cycle but cheap now and then.

#include <cmath>

#include "physics/contact/contact_system.hpp"
#include "physics/contact/overlap_limits.hpp"

namespace pawl {
namespace {

constexpr double kCrowdingUnit = 0x1p-16;  // sums of whole numbers are the same in any order

}  // namespace

Review ContactSystem::review(double step, double automaticRate) {
  automaticRate_ = automaticRate;
  std::vector<uint32_t> crowding(slots_.ids.size());
  std::vector<Review> shares(parts_.size());
  team_.each([&](int p) {
    Review found;
    for (Chunk& chunk : parts_[p].chunks) review(parts_[p], chunk.pairs, step, crowding, found);
    shares[p] = found;
  });
  Review all{.automaticRate = automaticRate};
  for (size_t p = 0; p < parts_.size(); ++p) {
    for (SideList& side : parts_[p].sides) review(parts_[p], side.pairs, step, crowding, all);
    all.rate.offer(shares[p].rate);
    all.stiffened.offer(shares[p].stiffened);
    all.automaticRate = std::max(all.automaticRate, shares[p].automaticRate);
    all.energyLost += shares[p].energyLost;
  }
  all.rate.value = std::sqrt(all.rate.value);
  for (uint32_t slot = 0; slot < slots_.spheres; ++slot) {
    all.crowding.offer({crowding[slot] * kCrowdingUnit, {slots_.ids[slot], kNone}});
  }
  if (all.automaticRate > 2 * biasRate_) setBiases(all.automaticRate);
  return all;
}

void ContactSystem::review(Part& part, PairList& list, double step, std::vector<uint32_t>& crowding,
                           Review& found) const {
  for (uint32_t k = 0; k < list.touching.size(); ++k) {
    Contact contact = list.touching.get(k);
    const uint32_t a = list.slotAt(contact.first), b = list.slotAt(contact.second);
    const ContactLaw& law = part.laws[contact.law];
    const double inverseMass = slots_.inverseMass(a) + slots_.inverseMass(b);
    if (law.isAutomatic()) {
      if (stiffen(contact, law, a, b, found)) list.touching.set(k, contact);
      found.automaticRate = std::max(found.automaticRate, std::sqrt(contact.stiffness * inverseMass));
    }
    const double growth = law.isHertz() ? std::sqrt(std::max(slots_.geometry(a, b).overlap, 0.0)) : 1;
    const double stiffness = contact.stiffness * growth;
    found.rate.offer({stiffness * inverseMass / square(law.turns.accurate), idsOf(a, b)});

    // A body among many is stable while the sum of (k dt^2 + 2 c dt) / m over its contacts is below about 4. The
    // weights are for contacts that point every way, and are within 10% for a close-packed bed.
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

/// Raises an automatic contact's stiffness if it is running out of room, or if it is older than the present design and
/// lightly loaded. One in the middle of an impact is left alone, to give its restitution.
bool ContactSystem::stiffen(Contact& contact, const ContactLaw& law, uint32_t a, uint32_t b, Review& found) const {
  const PairGeometry geometry = slots_.geometry(a, b);
  const double inverseMass = slots_.inverseMass(a) + slots_.inverseMass(b);
  const double allowed = law.allowedOverlap(geometry.size), depth = geometry.overlap - std::abs(contact.offset);
  const double room = std::max(allowed - std::max(contact.offset, 0.0), allowed * overlap::kLeastRoom);
  double stiffness = law.stiffnessOf(0, inverseMass, automaticRate_);

  if (depth > overlap::kStrained * room) {
    // Stiff enough to stop the heavier body in half the room that is left. A contact that is strained again is being
    // pushed by more than its own bodies, so it gains faster.
    const auto mass = [&](uint32_t slot) { return slots_.inverseMass(slot) > 0 ? 1 / slots_.inverseMass(slot) : 0; };
    const double left = std::max(room - depth, allowed * overlap::kLeastRoom);
    const double gain = contact.offset > overlap::kLastingOffset * allowed * 1.01 ? 16 : 4;
    stiffness = std::max({stiffness, gain * contact.stiffness,
                          std::max(mass(a), mass(b)) * square(2 * approachOf(a, b, geometry) / left)});
    found.stiffened.offer({stiffness, idsOf(a, b)});
  } else if (stiffness <= contact.stiffness || depth > overlap::kLastingOffset * allowed) {
    return false;
  }

  const double given = std::max(depth, 0.0) * (1 - contact.stiffness / stiffness);  // so that the force stays the same
  found.energyLost += contact.stiffness * depth * given / 2;
  contact.offset += contact.offset < 0 ? -given : given;
  tune(contact, law, stiffness, inverseMass);
  return true;
}

}  // namespace pawl
