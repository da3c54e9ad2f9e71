#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace pawl {

/// One of `count` shares of a sweep. It has every count-th case, so that slow regions are spread over all.
struct Shard {
  static constexpr uint64_t kMost = 1'000'000;

  uint64_t index = 1, count = 1;

  /// Reads "I/N", or throws.
  static Shard parse(std::string_view text);

  bool isWhole() const { return count == 1; }
  /// How many of a sweep's cases it has.
  uint64_t shareOf(uint64_t cases) const { return (cases + count - index) / count; }
  /// The number of its case `k`, which counts from 0.
  uint64_t caseAt(uint64_t k) const { return index + k * count; }
  bool has(uint64_t number) const { return (number - 1) % count == index - 1; }
  /// For its files.
  std::string name() const { return std::to_string(index) + "of" + std::to_string(count); }
};

}  // namespace pawl
