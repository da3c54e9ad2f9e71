#include "physics/search/radix_sort.hpp"

#include <doctest/doctest.h>

#include <algorithm>
#include <numeric>

#include "base/random.hpp"

namespace pawl {
namespace {

void checkSorts(uint32_t count, int bits, int threads) {
  CAPTURE(count);
  CAPTURE(bits);
  CAPTURE(threads);
  Random random{count};
  BigVector<uint64_t> keys(count);
  for (uint64_t& key : keys) key = random.next() >> (64 - bits);
  BigVector<uint32_t> order(count);
  std::iota(order.begin(), order.end(), 0);
  const BigVector<uint32_t> before = order;

  Team team(threads);
  team.during([&] { sortByKey(order, keys, bits, team); });
  CHECK(std::ranges::is_sorted(order, {}, [&](uint32_t index) { return keys[index]; }));
  std::ranges::sort(order);
  CHECK(std::ranges::equal(order, before));
}

TEST_CASE("indices are sorted by keys of any width") {
  for (const uint32_t count : {0, 1, 128, 129, 5003}) {
    for (const int bits : {1, 11, 12, 23, 45, 64}) {
      for (const int threads : {1, 3}) checkSorts(count, bits, threads);
    }
  }
}

}  // namespace
}  // namespace pawl
