#include "batch/sampling.hpp"

#include <doctest/doctest.h>

#include <cmath>
#include <set>

using namespace pawl;

namespace {

size_t slicesHit(const Sample& sample, uint64_t count, size_t axis) {
  std::set<int> slices;
  for (uint64_t point = 0; point < count; ++point) {
    const double place = sample(point, axis);
    REQUIRE((place >= 0 && place < 1));
    slices.insert(static_cast<int>(place * static_cast<double>(count)));
  }
  return slices.size();
}

}  // namespace

TEST_CASE("a Latin hypercube has one point in each slice of each axis") {
  for (const uint64_t count : {1, 2, 3, 16, 17, 1000}) {
    for (size_t axis = 0; axis < 4; ++axis) CHECK(slicesHit(latinHypercube(count, 7), count, axis) == count);
  }
}

TEST_CASE("the axes of a Latin hypercube are not correlated") {
  constexpr int kCount = 10'000;
  const Sample sample = latinHypercube(kCount, 1);
  double sum = 0;
  for (int point = 0; point < kCount; ++point) sum += (sample(point, 0) - 0.5) * (sample(point, 1) - 0.5);
  CHECK(std::abs(12 * sum / kCount) < 0.04);
}

TEST_CASE("the first 256 Sobol points fill each axis, and each square of the first two") {
  const Sample sample = sobolSequence(6, 3);
  for (size_t axis = 0; axis < 6; ++axis) CHECK(slicesHit(sample, 256, axis) == 256);
  std::set<std::pair<int, int>> squares;
  for (int point = 0; point < 256; ++point)
    squares.emplace(static_cast<int>(16 * sample(point, 0)), static_cast<int>(16 * sample(point, 1)));
  CHECK(squares.size() == 256);
}

TEST_CASE("a point depends on the seed, and not on the points that were asked for before") {
  for (const auto make : {+[](uint64_t seed) { return latinHypercube(100, seed); },
                          +[](uint64_t seed) { return sobolSequence(3, seed); }}) {
    const Sample used = make(1);
    used(77, 2);
    CHECK(used(5, 1) == make(1)(5, 1));
    CHECK(used(5, 1) != make(2)(5, 1));
  }
}
