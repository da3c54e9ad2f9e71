#pragma once

// The leapfrog step of free solid spheres. It works on whole records, so nothing is transposed.

#include "physics/kernels/pack.hpp"

namespace pawl::PAWL_TARGET {

PAWL_INLINE Row biasOf(const BodyRecords& bodies, uint32_t slot) { return double{bodies.bias[slot]} - Row{}; }

inline void clear(const BodyRecords& records, uint32_t begin, uint32_t end, Twin* loads, uint32_t loadMask) {
  const BodyRecords bodies = records;
  const Row scale{1, 1, 1, bodies.energyScale};
  for (uint32_t slot = begin; slot < end; ++slot) {
    const Row bias = biasOf(bodies, slot);
    rowOf(loads[slot & loadMask].linear) = bias * scale;
    rowOf(loads[slot & loadMask].angular) = bias;
    __builtin_prefetch(bodies.position + slot, 1, 2);
    __builtin_prefetch(bodies.motion + slot, 1, 2);
  }
}

inline void advance(const BodyRecords& records, uint32_t begin, uint32_t end, const Twin* loads, const uint8_t* roles,
                    const Quad& gravity, double kick, double drift, VelocityBounds& bounds) {
  constexpr double kSolidSphere = 2.5;  // m r^2 / I
  const BodyRecords bodies = records;
  const Row push{kick, kick, kick, 0}, twist = push * kSolidSphere, fall = rowOf(gravity) * push;
  const Row move{drift, drift, drift, 0};
  Row low = rowOf(bounds.low), high = rowOf(bounds.high), sum = rowOf(bounds.sum);
  for (uint32_t slot = begin; slot < end; ++slot, ++loads) {
    Twin& motion = bodies.motion[slot];
    Row velocity = rowOf(motion.linear);
    if (roles == nullptr || (roles[slot] & kOwnMotion) == 0) {
      const Row bias = biasOf(bodies, slot);
      const double inverseMass = motion.linear.w;
      velocity += (rowOf(loads->linear) - bias) * (push * inverseMass) + fall;
      rowOf(motion.angular) += (rowOf(loads->angular) - bias) * (twist * inverseMass);
      rowOf(motion.linear) = velocity;
    }
    rowOf(bodies.position[slot]) += velocity * move;
    low = velocity < low ? velocity : low;
    high = velocity > high ? velocity : high;
    sum += velocity;
  }
  rowOf(bounds.low) = low, rowOf(bounds.high) = high, rowOf(bounds.sum) = sum;
}

}  // namespace pawl::PAWL_TARGET
