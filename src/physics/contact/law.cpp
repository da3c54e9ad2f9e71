#include "physics/contact/law.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>

#include "base/vec3.hpp"
#include "physics/contact/overlap_limits.hpp"
#include "physics/contact/restitution.hpp"

namespace pawl {
namespace {

constexpr double kInfinity = std::numeric_limits<double>::infinity();
constexpr double kDefaultShearRatio = 1 / kSolidShearMobility;  // both springs of a solid sphere then ring alike

/// For x'' + drag x' + rate^2 x = 0 under the leapfrog method.
StepLimits oscillatorLimits(double rate, double drag, double dragLead) {
  constexpr double kStepsPerImpact = 20, kMostDragPerStep = 0.3;
  return {std::min(std::numbers::pi / kStepsPerImpact / rate, kMostDragPerStep / drag),
          4 / (drag + std::sqrt(drag * drag + 4 * (rate * rate + 2 * dragLead)))};
}

}  // namespace

ContactLaw::ContactLaw(const ContactSettings& settings, Elasticity a, Elasticity b) {
  const ContactModel model = settings.model.value_or(ContactModel::Linear);
  if (model == ContactModel::Hertz) {
    const auto normal = [](Elasticity e) { return (1 - square(e.poissonRatio)) / e.youngModulus; };
    const auto shear = [](Elasticity e) { return 2 * (2 - e.poissonRatio) * (1 + e.poissonRatio) / e.youngModulus; };
    terms.isHertz = 1;
    stiffness = 4.0 / 3 / (normal(a) + normal(b));
    terms.shearRatio = 8 / (shear(a) + shear(b)) / stiffness;  // Mindlin: kt = 8 G* sqrt(R overlap)
  } else {
    stiffness = settings.stiffness.value_or(0);
    if (!settings.tangentialStiffness) {
      terms.shearRatio = kDefaultShearRatio;
    } else if (isAutomatic()) {
      terms.shearStiffness = *settings.tangentialStiffness;
    } else {
      terms.shearRatio = *settings.tangentialStiffness / stiffness;
    }
  }

  terms.unloading = unloadingFor(model, settings.restitution.value_or(kDefaultRestitution));
  const Dashpot dashpot = dashpotFor(model, settings.restitution.value_or(kDefaultRestitution));
  terms.dampingScale = dashpot.scale;
  if (model != ContactModel::Hysteretic)
    impactDepth = std::max(std::sqrt(settings.restitution.value_or(kDefaultRestitution)), overlap::kShallowest);
  terms.dampingLead = dashpot.scale * dashpot.lead;
  // The same share of critical damping along the surface as along the normal.
  terms.shearDamping = std::sqrt((terms.shearRatio > 0 ? terms.shearRatio : kDefaultShearRatio) / kSolidShearMobility);
  terms.shearRatio /= terms.unloading;  // the kernel takes it of the steeper stiffness

  terms.friction = settings.friction.value_or(kDefaultFriction);
  if (settings.frictionCurve) {
    terms.frictionCurve = settings.frictionCurve->values.data(),
    terms.followsLoad = settings.frictionCurve->isOfLoad ? 1 : 0;
    terms.friction = std::numeric_limits<double>::min();  // it has some
  }
  terms.staticFriction = std::max(terms.friction, settings.staticFriction.value_or(0));
  terms.rollingFriction = settings.rollingFriction.value_or(0);

  constexpr double kSafety = 0.95;  // a contact is found too soft only after the fact
  terms.allowedShare = isAutomatic() ? kSafety * (settings.overlap ? kWarnedOverlap : kAutomaticOverlap) : kInfinity;
  terms.allowedLength = isAutomatic() ? kSafety * settings.overlap.value_or(kInfinity) : kInfinity;
  directionNumber = static_cast<int>(settings.direction.value_or(ContactDirection::Any));
  turns = limitsAt(1, kSolidShearMobility);
}

double ContactLaw::allowedOverlap(double size) const {
  return std::min(terms.allowedShare * size, terms.allowedLength);
}

double ContactLaw::stiffnessOf(double a, double b, double inverseMass, const AutomaticDesign& design) const {
  if (isHertz()) return stiffness * std::sqrt(effectiveRadius(a, b));
  if (!isAutomatic()) return stiffness;
  const double size = contactSize(a, b);
  return square(design.rateFor(size, allowedOverlap(size))) / inverseMass;
}

StepLimits ContactLaw::limitsAt(double rate, double shearMobility) const {
  const double drag = terms.dampingScale * rate;
  rate *= std::sqrt(terms.unloading);
  const double lead = terms.dampingLead * rate * rate;
  const StepLimits normal = oscillatorLimits(rate * std::sqrt(isHertz() ? 1.5 : 1), drag, lead);
  if (terms.staticFriction == 0 && terms.rollingFriction == 0) return normal;

  const double mobility = terms.rollingFriction > 0 ? 2 * shearMobility - 1 : shearMobility;  // the rolling spring adds
  const double damped = mobility * terms.shearDamping;
  const StepLimits shear =
      oscillatorLimits(rate * std::sqrt(mobility * terms.shearRatio), damped * drag, damped * lead);
  constexpr double kShearLeniency = 2;  // no restitution is promised along the surface
  return {std::min(normal.accurate, kShearLeniency * shear.accurate), std::min(normal.stable, shear.stable)};
}

}  // namespace pawl
