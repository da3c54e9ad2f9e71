#pragma once

#include <cstdint>

namespace pawl {

/// SplitMix64. Unlike the standard distributions it gives the same numbers with every library, and its whole state is
/// one word.
struct Random {
  uint64_t state = 0;

  uint64_t next() {
    uint64_t z = state += 0x9e3779b97f4a7c15U;
    z = (z ^ (z >> 30U)) * 0xbf58476d1ce4e5b9U;
    z = (z ^ (z >> 27U)) * 0x94d049bb133111ebU;
    return z ^ (z >> 31U);
  }

  /// From `low` up to, but not including, `high`.
  double uniform(double low, double high) {
    return low + (high - low) * (static_cast<double>(next() >> 11U) * 0x1p-53);
  }
};

}  // namespace pawl
