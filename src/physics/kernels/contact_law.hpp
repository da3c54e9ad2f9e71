#pragma once

// The contact law, in parts that each work on a packet. Swapping the two bodies of a pair mirrors every result
// exactly, so it does not matter which of them a list calls the first.

#include "physics/contact/normal_force.hpp"
#include "physics/kernels/pack.hpp"

namespace pawl::PAWL_TARGET {

using Law = LawTerms<Pack>;

/// One packet of contacts on its way through the law.
struct Touch {
  Vec normal;  // towards the first body
  Pack overlap, radii, perRadii;
  Pack lever;  // each body's arm to the contact point is this share of its radius, so angular momentum is conserved

  Vec slip;  // of the first body's surface over the second's
  Pack approach, inverseMass;
  Pack size;  // the smaller body's diameter

  Pack depth, stiffness, shearStiffness, shearDamping, push;
  Vec spring, shear;  // the shear force is the spring and the dashpot together; both oppose the first body's slip
  Pack share;         // of those two that friction can hold
};

constexpr double kTiny = 1e-300;  // keeps 0 / 0 away

/// Linear, or Hertz with Tsuji's damping, which gives the same restitution at every speed.
PAWL_INLINE void pressNormally(Touch& t, const Law& law, Pack damping, const CycleConstants& cycle, Pack perStep) {
  if (cycle.hasHertz) {
    const Pack growth = law.isHertz > 0 ? root(max(t.depth, Pack{})) : splat(1);
    t.stiffness *= growth;
    damping *= root(growth);
  }
  damping = mulAdd(t.stiffness, law.dampingLead * cycle.step, damping);
  t.push = normalForce(
      t.stiffness, damping, t.depth, t.approach, perStep, [](Pack a, Pack b) { return min(a, b); },
      [](Pack a, Pack b) { return max(a, b); });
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

/// Stretches the tangential spring, keeps it in the tangent plane, and finds how much of it Coulomb's limit holds.
PAWL_INLINE void rub(Touch& t, Vec spring, const Law& law, const CycleConstants& cycle) {
  if (cycle.hasHertz) spring = spring * unloading(t, law, cycle);
  spring = mulAdd(t.normal, -dot(spring, t.normal), spring);
  t.spring = mulAdd(t.slip, t.shearStiffness * cycle.elapsed, spring);
  t.shear = mulAdd(t.slip, t.shearDamping, t.spring);
  t.share = shareWithin(law.friction * t.push, t.shear);
}

/// A contact that sticks holds up to the static limit; once it slides, it goes on until sliding friction holds it.
PAWL_INLINE void stick(Touch& t, const Law& law, Pack& isSliding) {
  const Pack cap = law.staticFriction * t.push;
  t.share = ((isSliding == 0) & (dot(t.shear, t.shear) <= cap * cap)) ? splat(1) : t.share;
  isSliding = t.share < 1 ? splat(1) : Pack{};
}

/// An elastic-plastic spring on the relative rotation. Returns the torque that opposes the first body's `spin`.
PAWL_INLINE Vec roll(const Touch& t, Vec& spring, Vec spin, Pack radius, const Law& law, const CycleConstants& cycle) {
  const Pack area = radius * radius;
  if (cycle.hasHertz) spring = spring * unloading(t, law, cycle);
  spring = mulAdd(spin, t.shearStiffness * area * cycle.elapsed, spring);
  const Vec trial = mulAdd(spin, t.shearDamping * area, spring);
  const Pack share = shareWithin(law.rollingFriction * radius * t.push, trial);
  spring = spring * share;
  return trial * share;
}

/// k d^2 / 2, or under Hertz's law 2 k d^2 / 5.
PAWL_INLINE Pack normalEnergy(const Touch& t, const Law& law) {
  const Pack depth = max(t.depth, Pack{});
  return mulAdd(law.isHertz, splat(-0.1), splat(0.5)) * t.stiffness * depth * depth;
}

}  // namespace pawl::PAWL_TARGET
