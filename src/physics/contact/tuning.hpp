#pragma once

// The stiffness of single contacts, whatever their bodies' shapes.

#include "physics/contact/findings.hpp"
#include "physics/contact/law.hpp"
#include "physics/contact/pair_list.hpp"

namespace pawl {

/// How a contact stands, for a review.
struct Strain {
  uint32_t a, b;  // slots
  double overlap = 0, approach = 0, size = 0;
  double inverseMass;   // at the contact, along its normal
  double ringing;       // the inverse mass whose ringing the step must follow
  double weight = 1;    // how much it crowds its bodies, beside one between spheres
  double designed = 0;  // the stiffness that a new contact would get
};

void tune(Contact& contact, const ContactLaw& law, double stiffness, double inverseMass);

/// For a contact that begins: its stiffness over the mass that the step must follow, and over the least.
void noteImpact(Haste& haste, const ContactLaw& law, double rateSquared, double peakRateSquared, double approach,
                BodyPair pair);

/// A stiffness that the user never chose must not blow placed bodies apart.
void excusePlacement(Contact& contact, const ContactLaw& law, double overlap, double size);

/// With no jump in force or in stored energy at the `present` overlap.
void stiffenTo(Contact& contact, const ContactLaw& law, double stiffness, double present, double inverseMass);

/// Raises an automatic contact's stiffness if it is strained; the law makes the same test, to call for a review. True
/// if the design was not enough.
bool stiffen(Contact& contact, const ContactLaw& law, const Strain& strain, double heavierMass);

}  // namespace pawl
