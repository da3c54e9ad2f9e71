#pragma once

// Points that fill the unit cube. Any one of them can be had without the others, so shards need no table.

#include <cstddef>
#include <cstdint>
#include <functional>

namespace pawl {

/// One coordinate of one point, from 0 up to but not including 1.
using Sample = std::function<double(uint64_t point, size_t axis)>;

/// Each axis is cut into `count` equal slices, and each slice holds one point.
Sample latinHypercube(uint64_t count, uint64_t seed);

/// The Sobol sequence from its first point on, with a seeded digital shift, which keeps its balance.
Sample sobolSequence(size_t axes, uint64_t seed);

}  // namespace pawl
