#include "physics/contact/tuning.hpp"

#include <cmath>

#include "physics/contact/overlap_limits.hpp"

namespace pawl {

void tune(Contact& contact, const ContactLaw& law, double stiffness, double inverseMass) {
  contact.stiffness = stiffness;
  contact.damping = static_cast<float>(law.terms.dampingScale * std::sqrt(stiffness / inverseMass));
}

void noteImpact(Haste& haste, const ContactLaw& law, double rateSquared, double peakRateSquared, double approach,
                BodyPair pair) {
  const auto fifthPower = [](double x) { return square(square(x)) * x; };
  const auto rate5 = [&](double squared) {
    return law.isHertz() ? hertzImpactRate5(squared, approach) : square(squared) * std::sqrt(squared);
  };
  haste.accurate.offer({rate5(rateSquared) / fifthPower(law.turns.accurate), pair});
  haste.stable.offer({rate5(peakRateSquared) / fifthPower(law.turns.stable), pair});
}

void excusePlacement(Contact& contact, const ContactLaw& law, double overlap, double size) {
  if (!law.isAutomatic()) return;
  const bool counts = overlap < overlap::kSmallOffset * law.allowedOverlap(size);
  contact.offset = static_cast<float>(std::max(overlap, 0.0) * (counts ? 1 : -1));
}

void stiffenTo(Contact& contact, const ContactLaw& law, double stiffness, double present, double inverseMass) {
  // The new branches meet the old ones in force and in stored energy. This is twice the energy; see normalEnergy.
  const double soft = square(contact.softness), overlap = std::max(present, 0.0);
  const double depth = std::max(overlap - std::abs(contact.offset), 0.0);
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
  contact.grip.peak *= contact.stiffness / stiffness;
  tune(contact, law, stiffness, inverseMass);
}

bool stiffen(Contact& contact, const ContactLaw& law, const Strain& strain, double heavierMass) {
  using namespace overlap;
  const double allowed = law.allowedOverlap(strain.size);
  const double depth = std::max(strain.overlap - std::abs(contact.offset), 0.0);
  const double room = std::max(allowed - std::max(contact.offset, 0.0F), allowed * kLeastRoom);
  const double limit = room * (contact.offset > allowed * kSmallOffset ? kStrainedAgain : kStrained);
  if (contact.stiffness * strain.inverseMass * (square(limit) - square(depth)) >= square(strain.approach * kShallowest))
    return false;

  // One that is older than the present design gets that. Any other is being pushed by more than the design foresaw,
  // and is made stiff enough to stop the heavier of its bodies in half the room that is left.
  constexpr double kLeastGain = 4;
  const bool isBeyondDesign = strain.designed <= contact.stiffness;
  const double left = std::max(room - depth, allowed * kLeastRoom);
  const double stiffness =
      isBeyondDesign ? std::max(kLeastGain * contact.stiffness, heavierMass * square(2 * strain.approach / left))
                     : strain.designed;

  stiffenTo(contact, law, stiffness, strain.overlap, strain.inverseMass);
  return isBeyondDesign;
}

}  // namespace pawl
