#pragma once

#include <algorithm>
#include <cmath>

#include "base/keeper.hpp"
#include "model/contact_settings.hpp"
#include "physics/kernels/records.hpp"

namespace pawl {

/// The longest steps at which a contact is resolved well, and at which it is stable.
struct StepLimits {
  double accurate, stable;
};

/// What automatic stiffness is designed for, at one time of a run.
struct AutomaticDesign {
  double rate = 0;  // the natural frequency of a new contact, in radians
  double speed = 0, gravity = 0;

  void keep(Archive& archive);

  /// `rate`, unless the bodies are so much larger than the smallest that their overlap would be lost in rounding.
  double rateFor(double size, double allowedOverlap) const {
    const double depth = std::min(1e-5 * size, 0.1 * allowedOverlap);
    return std::min(rate, std::max(speed, std::sqrt(gravity * depth)) / depth);
  }
};

/// What a body brings to Hertz's law.
struct Elasticity {
  double youngModulus, poissonRatio;
};

/// How two kinds of body touch, whatever their sizes and masses.
struct ContactLaw {
  /// `settings` are the pair's, with the defaults filled in wherever there is one.
  ContactLaw(const ContactSettings& settings, Elasticity a, Elasticity b);

  LawConstants terms{};
  double stiffness = 0;        // k; under Hertz's law 4/3 E*; 0 if pawl chooses
  double impactDepth = 1;      // of a linear impact, at most, over that of one without damping
  double directionNumber = 0;  // a ContactDirection, wide so that the law has no padding
  double unused[3]{};
  StepLimits turns{};  // for solid spheres, times their natural frequency

  ContactDirection direction() const { return static_cast<ContactDirection>(directionNumber); }
  bool isHertz() const { return terms.isHertz != 0; }
  bool isAutomatic() const { return stiffness == 0; }
  double allowedOverlap(double size) const;

  /// ContactBlock::stiffness for a new contact between bodies of these radii.
  double stiffnessOf(double a, double b, double inverseMass, const AutomaticDesign& design) const;

  /// `rate` is sqrt(k / m) at the deepest overlap. `shearMobility` is the pair's inverse mass at the contact point,
  /// along the surface, over that along the normal; for solid spheres it is 3.5.
  StepLimits limitsAt(double rate, double shearMobility) const;
};

/// r1 r2 / (r1 + r2). Here and below, a plane's radius is given as 0.
inline double effectiveRadius(double a, double b) { return a == 0 || b == 0 ? a + b : a * b / (a + b); }

/// The smaller body's least width, which overlaps are measured against.
inline double contactSize(double a, double b) { return 2 * (a == 0 || b == 0 ? a + b : std::min(a, b)); }

/// The fifth power of sqrt(k / m) at the deepest point of a Hertz impact, given ContactBlock::stiffness / m.
inline double hertzImpactRate5(double stiffnessPerMass, double speed) {
  constexpr double kRootOfFiveQuarters = 1.118033988749895;
  return kRootOfFiveQuarters * stiffnessPerMass * stiffnessPerMass * speed;
}

constexpr double kDefaultRestitution = 0.3, kDefaultFriction = 0.3;
constexpr double kSolidShearMobility = 3.5;

/// Overlaps, as shares of the smaller body's size.
constexpr double kAutomaticOverlap = 0.01, kPlacedOverlap = 0.05, kWarnedOverlap = 0.1, kFatalOverlap = 0.5;

}  // namespace pawl
