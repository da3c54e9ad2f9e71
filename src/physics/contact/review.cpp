// A look at every contact between two cycles, too slow for each cycle but cheap now and then.

#include <cmath>

#include "physics/contact/contact_system.hpp"
#include "physics/contact/tuning.hpp"
#include "physics/solids/solid_contacts.hpp"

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
  if (solids_) {
    solids_->forEachPatch(design_, [&](Contact& contact, const ContactLaw& law, const Strain& strain) {
      review(contact, law, strain, step, crowding, all);
    });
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
    const double inverseMass = slots_.inverseMass(a) + slots_.inverseMass(b), before = contact.stiffness;
    Strain strain{.a = a, .b = b, .inverseMass = inverseMass, .ringing = inverseMass};
    if (law.isAutomatic() || law.isHertz()) {
      const PairGeometry geometry = slots_.geometry(a, b);
      strain.overlap = geometry.overlap, strain.size = geometry.size, strain.approach = approachOf(a, b, geometry);
      strain.designed = law.stiffnessOf(slots_.radius(a), slots_.radius(b), inverseMass, design_);
    }
    review(contact, law, strain, step, crowding, found);
    if (contact.stiffness != before) list.touching.set(k, contact);
  }
}

void ContactSystem::review(Contact& contact, const ContactLaw& law, const Strain& strain, double step,
                           std::vector<uint32_t>& crowding, Review& found) {
  const uint32_t a = strain.a, b = strain.b;
  if (law.isAutomatic()) {
    const auto mass = [&](uint32_t slot) { return slots_.inverseMass(slot) > 0 ? 1 / slots_.inverseMass(slot) : 0; };
    if (stiffen(contact, law, strain, std::max(mass(a), mass(b))))
      found.stiffened.offer({contact.stiffness, idsOf(a, b)});
    const double force = contact.stiffness * kWarnedOverlap * strain.size;
    raiseBias(a, force);
    if (!slots_.isPlane(b)) raiseBias(b, force);
  }
  const LawConstants& terms = law.terms;
  const double growth = law.isHertz() ? std::sqrt(std::max(strain.overlap, 0.0)) : 1;
  found.rate.offer({contact.stiffness * growth * strain.ringing / square(law.turns.accurate), idsOf(a, b)});

  // A body among many is stable while the sum of (k dt^2 + 2 c dt) / m over its contacts is below about 4. The
  // weights are estimates, for contacts that point every way.
  constexpr double kAlongNormal = 0.7, kAlongSurface = 1.2;
  const double stiffness = contact.stiffness * growth * terms.unloading;
  const double spring = kAlongNormal * stiffness * (1 + terms.isHertz / 2) +
                        kAlongSurface * (stiffness * terms.shearRatio + terms.shearStiffness);
  const double dashpot = contact.damping * std::sqrt(growth) * (kAlongNormal + kAlongSurface * terms.shearDamping);
  const double load = (spring * step + 2 * dashpot) * step * strain.weight / kCrowdingUnit;
  for (const uint32_t slot : {a, b}) {
    const double sum = crowding[slot] + std::floor(load * slots_.inverseMass(slot));
    crowding[slot] = sum < UINT32_MAX ? static_cast<uint32_t>(sum) : UINT32_MAX;
  }
}

}  // namespace pawl
