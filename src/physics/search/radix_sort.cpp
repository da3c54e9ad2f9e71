#include "physics/search/radix_sort.hpp"

#include <algorithm>
#include <utility>
#include <vector>

namespace pawl {

void sortByKey(BigVector<uint32_t>& order, const BigVector<uint64_t>& keys, int bits, Team& team) {
  constexpr int kWidestDigit = 11;
  constexpr uint32_t kFew = 128;
  const auto count = static_cast<uint32_t>(order.size());
  if (count <= kFew) {
    std::ranges::sort(order, {}, [&](uint32_t index) { return keys[index]; });
    return;
  }

  const int passes = (bits + kWidestDigit - 1) / kWidestDigit, width = (bits + passes - 1) / passes;
  const size_t digits = size_t{1} << width;
  BigVector<uint32_t> sorted(count);
  std::vector<std::vector<uint32_t>> places(team.parts());
  for (int shift = 0; shift < bits; shift += width) {
    const auto digit = [&](uint32_t index) { return (keys[index] >> shift) & (digits - 1); };
    team.eachRange(count, [&](int part, uint32_t begin, uint32_t end) {
      places[part].assign(digits, 0);
      for (uint32_t k = begin; k < end; ++k) ++places[part][digit(order[k])];
    });
    uint32_t before = 0;
    for (size_t value = 0; value < digits; ++value) {
      for (std::vector<uint32_t>& place : places) before += std::exchange(place[value], before);
    }
    team.eachRange(count, [&](int part, uint32_t begin, uint32_t end) {
      for (uint32_t k = begin; k < end; ++k) sorted[places[part][digit(order[k])]++] = order[k];
    });
    order.swap(sorted);
  }
}

}  // namespace pawl
