#pragma once

// A packet of one lane, so that the contact law serves single contacts too. It fuses nothing, on any processor.

#include <algorithm>
#include <bit>
#include <cmath>

#include "base/vec3.hpp"
#include "physics/kernels/records.hpp"

#define PAWL_INLINE inline __attribute__((always_inline))

namespace pawl::PAWL_TARGET {

using Pack = double;
using Vec = Vec3;
using std::abs;

PAWL_INLINE Pack byLane(auto lane) { return lane(0); }
PAWL_INLINE double laneOf(Pack pack, uint32_t) { return pack; }
PAWL_INLINE Pack splat(double value) { return value; }
PAWL_INLINE Pack root(Pack a) { return std::sqrt(a); }
PAWL_INLINE Pack min(Pack a, Pack b) { return a < b ? a : b; }
PAWL_INLINE Pack max(Pack a, Pack b) { return a > b ? a : b; }
PAWL_INLINE unsigned below(Pack a, Pack b) { return a < b ? 1 : 0; }
PAWL_INLINE Pack mulAdd(Pack a, Pack b, Pack c) { return a * b + c; }
PAWL_INLINE Vec mulAdd(Vec a, Pack s, Vec b) { return a * s + b; }
PAWL_INLINE Pack untied(Pack a) { return std::bit_cast<double>(std::bit_cast<uint64_t>(a) | 1U); }

}  // namespace pawl::PAWL_TARGET
