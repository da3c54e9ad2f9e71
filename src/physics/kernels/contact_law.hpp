#pragma once

// The contact law, in parts that each work on a packet. Swapping the two bodies of a pair mirrors
// every result exactly, so it does not matter which of them a list calls the first.

#include "physics/contact/normal_force.hpp"
#include "physics/contact/overlap_limits.hpp"
#include "physics/kernels/pack.hpp"

namespace pawl::PAWL_TARGET {

using Law = LawTerms<Pack>;

PAWL_INLINE Law lawOf(QuadPack a, QuadPack b, QuadPack c) {
  return {a.v.x, a.v.y, a.v.z, a.w, b.v.x, b.v.y, b.v.z, b.w, c.v.x, c.v.y, c.v.z, c.w};
}

/// One packet of contacts on its way through the law.
struct Touch {
  Vec normal;  // towards the first body
  Pack overlap, radii, perRadii;
  Pack lever;  // each body's arm to the contact point is this share of its radius, so angular momentum is conserved

  Vec slip;  // of the first body's surface over the second's
  Pack approach, inverseMass;
  Pack size;  // the smaller body's diameter

  Pack softening;  // of the normal dashpot, on the soft branch of a contact that has been stiffened
  Pack depth, stiffness, shearStiffness, shearDamping, push;
  Vec spring, trial;  // the spring as it was, and the force with which it and the dashpot would oppose the whole slip
  Pack share;         // of that force which friction can hold
  Pack resistance;    // kt dt + ct
  Pack relaxation;    // how far a spring goes, in this step, towards the force that it and the dashpot carry
};

constexpr double kTiny = 1e-150;  // keeps 0 / 0 away

/// Finds the depth of a contact whose stiffness pawl chose. True if that has proved too soft.
PAWL_INLINE bool discountOffset(Touch& t, const Law& law, Pack offset, Pack softness) {
  using namespace overlap;
  const Pack allowed = min(law.allowedShare * t.size, law.allowedLength);
  const Pack stiff = t.overlap - abs(offset), soft = softness * softness * t.overlap;
  t.depth = max(stiff, soft);
  t.softening = stiff < soft ? softness : splat(1);
  const Pack room = max(allowed - max(offset, Pack{}), allowed * kLeastRoom);
  const Pack limit = room * (offset > allowed * kSmallOffset ? splat(kStrainedAgain) : splat(kStrained));
  // The depth that it is heading for is about sqrt(depth^2 + (speed / rate)^2).
  const Pack depth = max(stiff, Pack{}), speed = t.overlap > 0 ? max(t.approach, Pack{}) * kShallowest : Pack{};
  return below(t.stiffness * t.inverseMass * (limit * limit - depth * depth), speed * speed) != 0;
}

/// Linear, or Hertz with Tsuji's damping, which gives the same restitution at every speed.
PAWL_INLINE void pressNormally(Touch& t, const Law& law, Pack damping, const CycleConstants& cycle, Pack perStep) {
  if (cycle.hasHertz) {
    const Pack growth = law.isHertz > 0 ? root(max(t.depth, Pack{})) : splat(1);
    t.stiffness *= growth;
    damping *= root(growth);
  }
  damping = mulAdd(t.stiffness, law.dampingLead * cycle.step, damping);
  t.push = normalForce(
      t.stiffness, cycle.hasAutomatic ? damping * t.softening : damping, t.depth, t.approach, perStep,
      [](Pack a, Pack b) { return min(a, b); }, [](Pack a, Pack b) { return max(a, b); });
  t.shearStiffness = mulAdd(t.stiffness, law.shearRatio, law.shearStiffness);
  t.shearDamping = damping * law.shearDamping;
}

/// Mindlin's spring softens as the contact unloads, and its force must fall with it or it would create energy.
PAWL_INLINE Pack unloading(const Touch& t, const Law& law, const CycleConstants& cycle) {
  const Pack depth = max(t.depth, splat(kTiny));
  return depth / mulAdd(min(t.approach, Pack{}), law.isHertz * (-0.5 * cycle.elapsed), depth);
}

/// The share of a spring's and a dashpot's trial force that stays within `cap`.
PAWL_INLINE Pack shareWithin(Pack cap, Vec trial) { return min(cap / root(dot(trial, trial) + kTiny), splat(1)); }

/// A spring and a dashpot side by side, in series with Coulomb's slider, by the implicit Euler method:
///
///   force = limit(spring + (kt dt + ct) slip),   spring += (force - spring) kt dt / (kt dt + ct)
PAWL_INLINE void rub(Touch& t, Vec spring, const Law& law, const CycleConstants& cycle) {
  if (cycle.hasHertz) spring = spring * unloading(t, law, cycle);
  const Pack stretch = mulAdd(t.shearStiffness, splat(cycle.elapsed), splat(kTiny));
  t.resistance = stretch + t.shearDamping;
  t.relaxation = stretch / t.resistance;
  t.spring = mulAdd(t.normal, -dot(spring, t.normal), spring);  // it stays in the tangent plane
  t.trial = mulAdd(t.slip, t.resistance, t.spring);
  t.share = shareWithin(law.friction * t.push, t.trial);
}

/// Static friction holds until the contact has slipped by several times what its spring can stretch, so that the
/// ringing of a body that is set down or nudged does not set it sliding. Then it slides until sliding friction holds
/// it.
PAWL_INLINE void stick(Touch& t, const Law& law, Pack& breakaway) {
  constexpr double kStretches = 10, kFastest = 0.1;
  t.share = breakaway < 1 ? shareWithin(law.staticFriction * t.push, t.trial) : t.share;
  const Pack slipped =
      min(t.relaxation * (1 - t.share) / mulAdd(t.share, splat(kStretches), splat(kTiny)), splat(kFastest));
  breakaway = t.share < 1 ? min(breakaway + slipped, splat(1)) : Pack{};
}

/// The same three on the relative rotation. Returns the torque that opposes the first body's `spin`.
PAWL_INLINE Vec roll(const Touch& t, Vec& spring, Vec spin, Pack radius, const Law& law, const CycleConstants& cycle) {
  if (cycle.hasHertz) spring = spring * unloading(t, law, cycle);
  const Vec trial = mulAdd(spin, t.resistance * radius * radius, spring);
  const Vec torque = trial * shareWithin(law.rollingFriction * radius * t.push, trial);
  spring = mulAdd(torque - spring, t.relaxation, spring);
  return torque;
}

/// With hysteresis the spring loads as k d, and unloads more steeply towards a dent. The dashpot never lifts the force
/// above k d. Returns the work that the dent has taken.
PAWL_INLINE Pack pressAndDent(Touch& t, const Law& law, Pack damping, Pack& peak, const CycleConstants& cycle,
                              Pack perStep) {
  const Pack before = peak, plastic = 1 - 1 / law.unloading, loading = t.stiffness,
             ceiling = loading * max(t.depth, Pack{});
  peak = law.unloading > 1 ? max(peak, t.depth) : Pack{};
  t.depth -= peak * plastic, t.stiffness *= law.unloading;
  pressNormally(t, law, damping, cycle, perStep);
  t.push = law.unloading > 1 ? min(t.push, ceiling) : t.push;
  return (peak - before) * (peak + before) * (0.5 * plastic * loading);
}

/// A friction curve's value, by a straight line between its nodes.
PAWL_INLINE double frictionAt(const double* curve, double x) {
  constexpr uint64_t kFirst = kFirstCurveNode << kCurveShift,
                     kLast = ((kFirstCurveNode + kCurveNodes - 1) << kCurveShift) - 1;
  const auto bits = __builtin_bit_cast(uint64_t, __builtin_fabs(x));
  const uint64_t place = (bits < kFirst ? kFirst : bits > kLast ? kLast : bits) - kFirst, node = place >> kCurveShift;
  const double share = static_cast<double>(place - (node << kCurveShift)) / (uint64_t{1} << kCurveShift);
  return curve[node] + (curve[node + 1] - curve[node]) * share;
}

/// The whole law but for rolling, with all its options. curveOf(lane) is the friction curve. Returns what denting took.
template <class CurveOf>
PAWL_INLINE Pack resistFully(Touch& t, Law law, Pack damping, Vec spring, Pack& breakaway, Pack& peak,
                             const CycleConstants& cycle, Pack perStep, CurveOf curveOf) {
  Pack dented{};
  if (cycle.hasHysteresis) {
    dented = pressAndDent(t, law, damping, peak, cycle, perStep);
  } else {
    pressNormally(t, law, damping, cycle, perStep);
  }
  if (cycle.hasFrictionCurves) {
    const Pack x = law.followsLoad > 0 ? t.push : root(dot(t.slip, t.slip)), plain = law.friction;
    law.friction = byLane([&](uint32_t l) { return curveOf(l) != nullptr ? frictionAt(curveOf(l), x[l]) : plain[l]; });
    law.staticFriction = max(law.staticFriction, law.friction);
  }
  rub(t, spring, law, cycle);
  stick(t, law, breakaway);
  return dented;
}

/// The work done against all but the normal spring, with speeds and spring forces taken at the middle of the step.
PAWL_INLINE Pack lostPower(const Touch& t, Vec shear, Vec springGain, const CycleConstants& cycle) {
  const Pack viscous = mulAdd(-t.stiffness, max(t.depth, Pack{}), t.push);
  const Pack approach = mulAdd(viscous, t.inverseMass * (-0.5 * cycle.elapsed), t.approach);
  return mulAdd(viscous, approach, dot(mulAdd(springGain, splat(-0.5), shear), t.slip));
}

/// k d^2 / 2, or under Hertz's law 2 k d^2 / 5; see ContactBlock for a contact that has been stiffened.
PAWL_INLINE Pack normalEnergy(const Touch& t, const Law& law, Pack offset, Pack softness) {
  const Pack depth = max(t.depth, Pack{}), soft = softness * softness;
  const Pack squared = t.overlap - abs(offset) < depth
                           ? depth * t.overlap
                           : depth * depth + offset * offset * soft / ((1 - soft) * law.unloading);
  return mulAdd(law.isHertz, splat(-0.1), splat(0.5)) * t.stiffness * squared;
}

}  // namespace pawl::PAWL_TARGET
