#pragma once

// A group of spots acts as one contact at its centre of pressure, where each spot bears in proportion to its depth.
// So a pair has its stiffness however many spots touch, and a face still resists tilting.

#include <span>

#include "physics/solids/press_batch.hpp"

namespace pawl {

/// A patch that touches, in one cycle.
struct Pressure {
  PressBatch::Job* job;
  Patch* patch;
  Vec3 point, normal;
  double depth;
  uint32_t spots;             // that touch
  Tensor scatter;             // of those about the point, if they are several
  Vec3 armA, armB, velocity;  // the last is A's against B's
  Vec3 drift;                 // its part that a formula of the time gives
  double inverseMass;
  double share, scale;  // of the pair's stiffness, and of the depth, that count
};

/// What a unit of these loads, on one body and against the other, does to the speed along them.
inline double mobilityOf(const Mover& a, const Mover& b, double squaredForce, Vec3 momentA, Vec3 momentB) {
  return (a.inverseMass + b.inverseMass) * squaredForce + dot(momentA, a.mobility * momentA) +
         dot(momentB, b.mobility * momentB);
}

/// False if none of them touches.
[[gnu::always_inline]] inline bool gather(std::span<const Spot> spots, const Spot::Place* places, Pressure& p) {
  uint32_t count = 0;
  const Spot::Place* last = places;
  for (const Spot::Place& place : std::span(places, spots.size())) {
    count += place.depth > 0 ? 1 : 0, last = place.depth > 0 ? &place : last;
  }
  p.point = last->point, p.normal = last->normal, p.depth = last->depth, p.spots = count;
  if (count < 2) return count > 0;
  double total = 0, depth = 0;
  Vec3 offset, normal;
  Tensor scatter;
  for (size_t k = 0; k < spots.size(); ++k) {
    const double weight = spots[k].weight * std::max(places[k].depth, 0.0);
    const Vec3 away = places[k].point - p.point;
    total += weight, depth += weight * places[k].depth, normal += places[k].normal * weight;
    offset += away * weight, scatter = scatter + Tensor::outer(away) * weight;
  }
  const double perTotal = 1 / total;
  offset = offset * perTotal;
  p.point += offset, p.depth = depth * perTotal, p.normal = normal * (1 / norm(normal));
  p.scatter = scatter * perTotal + Tensor::outer(offset) * -1;
  return true;
}

/// Fills in its motion, as if it were its pair's only one.
[[gnu::always_inline]] inline void setMoving(Pressure& p) {
  const Mover &a = *p.job->a, &b = *p.job->b;
  p.armA = p.point - a.frame.origin, p.armB = p.point - b.frame.origin;
  p.velocity = a.velocity - b.velocity + cross(a.spin, p.armA) - cross(b.spin, p.armB) + p.drift;
  p.share = 1, p.inverseMass = mobilityOf(a, b, 1, cross(p.armA, p.normal), cross(p.armB, p.normal));
}

/// Patches that face much the same way share the stiffness by their depths, as spots do, and strike the mass that they
/// move together.
inline void shareStiffness(std::span<Pressure> all) {
  for (Pressure& p : all) {
    double total = 0;
    Vec3 force, momentA, momentB;
    for (const Pressure& other : all) {
      const double weight = square(std::max(dot(p.normal, other.normal), 0.0)) * other.depth;
      const Vec3 push = other.normal * weight;
      total += weight, force += push, momentA += cross(other.armA, push), momentB += cross(other.armB, push);
    }
    p.share = p.depth / total,
    p.inverseMass = mobilityOf(*p.job->a, *p.job->b, dot(force, force), momentA, momentB) / square(total);
  }
}

/// Sharing by depth is not the gradient of a potential, and new spots may be a little deeper than the old. So a pair's
/// overlap counts only as far as it has been paid for, by work or out of half of what the pair has dissipated: it never
/// creates energy. The work is taken by the trapezoidal rule, as the integrator takes it.
[[gnu::always_inline]] inline void afford(std::span<Pressure> all, const SolidCycle& cycle) {
  constexpr double kMostCredit = 4;  // times what is stored; a spot that joins or leaves needs less
  const Mover &a = *all[0].job->a, &b = *all[0].job->b;
  Budget& budget = all[0].job->pair->budget;
  const double half = cycle.constants.elapsed / 2;
  const double saved = budget.energy - half * (dot(budget.onA.force, a.velocity - b.velocity + all[0].drift) +
                                               dot(budget.onA.moment, a.spin) + dot(budget.momentOnB, b.spin));
  Budget wanted;
  double work = 0;
  for (const Pressure& p : all) {
    const Vec3 push = p.normal * (p.share * p.depth);
    wanted.energy += p.share * square(p.depth) / 2, work -= half * dot(push, p.velocity);
    wanted.onA += {push, cross(p.armA, push)}, wanted.momentOnB -= cross(p.armB, push);
  }
  const double needed = wanted.energy;
  double scale = 1;
  if (cycle.isStarting || needed <= saved + work) {
    budget = wanted, budget.energy = cycle.isStarting ? needed : std::min(saved + work, kMostCredit * needed);
  } else {
    scale = std::clamp((work + std::sqrt(work * work + 4 * needed * std::max(saved, 0.0))) / (2 * needed), 0.0, 1.0);
    budget = {needed * scale * scale, wanted.onA * scale, wanted.momentOnB * scale};
  }
  for (Pressure& p : all) p.scale = scale;
}

}  // namespace pawl
