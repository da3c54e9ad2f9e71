#pragma once

// Finding the lowest point of a smooth function between three samples of it.

#include <algorithm>
#include <array>
#include <cmath>
#include <optional>

namespace pawl {

struct Sample {
  double at, value;
};

using ThreeSamples = std::array<Sample, 3>;  // in order

/// The lowest point of the parabola through them, if it lies between the outer two.
inline std::optional<Sample> vertexOf(const ThreeSamples& samples) {
  const auto [a, b, c] = samples;
  const double left = (b.value - a.value) / (b.at - a.at), right = (c.value - b.value) / (c.at - b.at);
  const double bend = (right - left) / (c.at - a.at), at = (a.at + b.at - left / bend) / 2;
  if (!(bend > 0 && at > a.at && at < c.at) || at == b.at) return {};
  return Sample{at, a.value + (at - a.at) * (left + bend * (at - b.at))};
}

/// Samples `function` at vertex after vertex, while isWorth(the vertex's value, the lowest so far). Returns the lowest.
template <class Function, class IsWorth>
Sample descend(ThreeSamples samples, Function function, IsWorth isWorth) {
  constexpr int kMostSteps = 12;
  const auto lowest = [&] { return std::ranges::min(samples, {}, &Sample::value); };
  for (int step = 0; step < kMostSteps; ++step) {
    const std::optional<Sample> vertex = vertexOf(samples);
    if (!vertex || !isWorth(vertex->value, lowest().value)) break;
    std::array<Sample, 4> all{samples[0], samples[1], {vertex->at, function(vertex->at)}, samples[2]};
    if (all[2].at < all[1].at) std::swap(all[1], all[2]);
    const bool isLeft = std::ranges::min_element(all, {}, &Sample::value) < all.begin() + 2;
    std::copy_n(all.begin() + (isLeft ? 0 : 1), 3, samples.begin());
  }
  return lowest();
}

}  // namespace pawl
