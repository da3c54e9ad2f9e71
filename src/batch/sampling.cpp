#include "batch/sampling.hpp"

#include <algorithm>
#include <bit>
#include <boost/random/sobol.hpp>
#include <cmath>

#include "base/error.hpp"
#include "base/random.hpp"

namespace pawl {
namespace {

uint64_t mix(uint64_t key, uint64_t value) { return Random{Random{key}.next() + value}.next(); }

/// Where a seeded shuffle of `count` things puts one: a Feistel network, repeated until it lands among them.
uint64_t shuffled(uint64_t index, uint64_t count, uint64_t key) {
  constexpr uint64_t kRounds = 8;
  const uint64_t half = (std::bit_width(count) + 1) / 2, mask = (uint64_t{1} << half) - 1;
  do {
    uint64_t high = index >> half, low = index & mask;
    for (uint64_t round = 0; round < kRounds; ++round) high = std::exchange(low, high ^ (mix(key + round, low) & mask));
    index = high << half | low;
  } while (index >= count);
  return index;
}

}  // namespace

Sample latinHypercube(uint64_t count, uint64_t seed) {
  return [count, seed](uint64_t point, size_t axis) {
    const uint64_t key = mix(seed, axis);
    const double within = Random{mix(~key, point)}.uniform(0, 1);
    const double place = (static_cast<double>(shuffled(point, count, key)) + within) / static_cast<double>(count);
    return std::min(place, std::nextafter(1.0, 0.0));
  };
}

Sample sobolSequence(size_t axes, uint64_t seed) {
  constexpr size_t kMostAxes = boost::random::default_sobol_table::max_dimension;
  if (axes > kMostAxes) throw Error("--sobol takes at most {} ranges; use --lhs", kMostAxes);
  return [engine = boost::random::sobol(axes), seed](uint64_t point, size_t axis) mutable {
    uint64_t bits = 0;  // Boost leaves out the first point, which is the origin
    if (point > 0) engine.seed(point - 1), engine.discard(axis), bits = engine();
    return static_cast<double>((bits ^ mix(seed, axis)) >> 11U) * 0x1p-53;
  };
}

}  // namespace pawl
