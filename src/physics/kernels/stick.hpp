#pragma once

// Cohesion and viscosity between pairs of particles. The law is stated in physics/forces/stickiness.hpp.

#include "physics/kernels/pack.hpp"

namespace pawl::PAWL_TARGET {

struct StickyPairs {
  Pack x, y, z;  // from `first` to `second`
  Pack squared, distance;
  Pack radii, radiiProduct;
  Pack parting;  // speed times distance
};

PAWL_INLINE void measurePairs(const Twin* particles, const IndexPair* pairs, StickyPairs& out) {
  constexpr double kLeast = 1e-100;  // keeps 0 / 0 away, even when two are multiplied
  const QuadPack a = gather([&](uint32_t l) { return rowOf(particles[pairs[l].first].angular); });
  const QuadPack b = gather([&](uint32_t l) { return rowOf(particles[pairs[l].second].angular); });
  const QuadPack relative = gather(
      [&](uint32_t l) { return rowOf(particles[pairs[l].second].linear) - rowOf(particles[pairs[l].first].linear); });
  const Vec offset = b.v - a.v;
  const Pack squared = max(splat(kLeast), dot(offset, offset));
  out.x = offset.x, out.y = offset.y, out.z = offset.z;
  out.squared = squared, out.distance = root(squared);
  out.radii = max(splat(kLeast), a.w + b.w), out.radiiProduct = a.w * b.w;
  out.parting = dot(relative.v, offset);
}

/// The force on `first`, which is exactly zero for pairs out of range and for those that share a centre.
PAWL_INLINE Vec stickyForce(const StickyPairs& pairs, const StickyLaw& law, double perRange) {
  const Pack weight = min(splat(1), max(Pack{}, mulAdd(pairs.radii - pairs.distance, splat(perRange), splat(1))));
  // (cohesion + drag * reduced radius * speed) / distance, over one denominator.
  const Pack tension =
      mulAdd(pairs.radiiProduct * law.drag, pairs.parting, pairs.radii * law.cohesion * pairs.distance);
  return Vec{pairs.x, pairs.y, pairs.z} * (tension * weight / (pairs.radii * pairs.squared));
}

inline void stick(const StickySpan& span, const StickyLaw& constants) {
  constexpr uint32_t kPairsAtOnce = 64;  // in three short loops, whose turns the processor can overlap
  const StickySpan list = span;
  const StickyLaw law = constants;
  const double perRange = 1 / law.range;
  const uint32_t own = list.end - list.begin;
  for (uint64_t done = 0; done < list.count; done += kPairsAtOnce) {
    const IndexPair* pairs = list.pairs + done;
    const uint64_t count = list.count - done < kPairsAtOnce ? list.count - done : kPairsAtOnce;
    StickyPairs measured[kPairsAtOnce / kLanes];
    for (uint32_t k = 0; k < count; k += kLanes) measurePairs(list.particles, pairs + k, measured[k / kLanes]);
    Row forces[kPairsAtOnce];
    for (uint32_t k = 0; k < count; k += kLanes) {
      scatter({stickyForce(measured[k / kLanes], law, perRange), Pack{}},
              [&](uint32_t l, Row force) { forces[k + l] = force; });
    }
    for (uint32_t k = 0; k < count; ++k) {
      const uint32_t first = pairs[k].first - list.begin, second = pairs[k].second - list.begin;
      const uint32_t spare = own + k % kBlock;
      const Row force = forces[k];
      rowOf(list.forces[first < spare ? first : spare]) += force;
      rowOf(list.forces[second < spare ? second : spare]) -= force;
    }
  }
}

}  // namespace pawl::PAWL_TARGET
