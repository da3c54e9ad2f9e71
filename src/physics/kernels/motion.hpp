#pragma once

// The leapfrog step of solid spheres. It works on whole records, so nothing is transposed.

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

/// Calls use(slot, force, linear, angular) with each sphere's contact load and its motion after `kick`.
template <class Use>
PAWL_INLINE void accelerate(const BodyRecords& records, uint32_t begin, uint32_t end, const Twin* loads, double kick,
                            Use use) {
  const BodyRecords bodies = records;
  const Row push{kick, kick, kick, 0}, scale{1, 1, 1, bodies.energyScale};
  const auto step = [&](uint32_t slot, const Drive& drive) {
    const Twin &motion = bodies.motion[slot], &load = loads[slot - begin];
    const Row bias = biasOf(bodies, slot), force = combine(rowOf(load.linear), -scale, bias);
    const double inverseMass = motion.linear.w;
    use(slot, force,
        rowOf(motion.linear) +
            ((force + rowOf(drive.force)) * (push * drive.mobility * inverseMass) + rowOf(drive.gravity) * push),
        rowOf(motion.angular) + (rowOf(load.angular) - bias) * (push * drive.spinMobility * inverseMass));
  };
  if (bodies.driveOf == nullptr) {
    const Drive drive = bodies.drives[0];
    for (uint32_t slot = begin; slot < end; ++slot) step(slot, drive);
  } else {
    for (uint32_t slot = begin; slot < end; ++slot) step(slot, bodies.drives[bodies.driveOf[slot]]);
  }
}

inline void advance(const BodyRecords& bodies, uint32_t begin, uint32_t end, const Twin* loads, double kick,
                    double drift, VelocityBounds& bounds) {
  Quad* position = bodies.position;
  Twin* motion = bodies.motion;
  const Row move{drift, drift, drift, 0};
  Row low = rowOf(bounds.low), high = rowOf(bounds.high), sum = rowOf(bounds.sum);
  accelerate(bodies, begin, end, loads, kick, [&](uint32_t slot, Row /*force*/, Row velocity, Row angular) {
    rowOf(motion[slot].linear) = velocity, rowOf(motion[slot].angular) = angular;
    rowOf(position[slot]) += velocity * move;
    low = velocity < low ? velocity : low;
    high = velocity > high ? velocity : high;
    sum += velocity;
  });
  rowOf(bounds.low) = low, rowOf(bounds.high) = high, rowOf(bounds.sum) = sum;
}

inline void show(const BodyRecords& bodies, uint32_t begin, uint32_t end, const Twin* loads, double kick,
                 const Showcase& out) {
  const Quad* position = bodies.position;
  const Showcase showcase = out;
  accelerate(bodies, begin, end, loads, kick, [&](uint32_t slot, Row force, Row velocity, Row angular) {
    const Row rows[] = {rowOf(position[slot]), velocity, angular / position[slot].w, force};
    double* body = showcase.bodies + uint64_t{showcase.ids[slot]} * Showcase::kStride;
    PAWL_UNROLL for (uint64_t k = 0; k < 4; ++k)
        __builtin_memcpy(body + 3 * k, rows + k, sizeof(Row));  // each covers the last one's w
  });
}

}  // namespace pawl::PAWL_TARGET
