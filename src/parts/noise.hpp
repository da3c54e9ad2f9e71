#pragma once

#include <bit>
#include <cmath>

#include "base/random.hpp"
#include "parts/cubics.hpp"

namespace pawl {

/// A sum of octaves, each a cubic B-spline on random numbers. So it has two continuous derivatives, and stays between
/// -1/2 and 1/2. Its x counts the intervals of the highest octave.
class Noise final : public Cubics {
 public:
  Noise(uint64_t seed, int octaves, double ratio) : seed_(seed), octaves_(octaves), ratio_(ratio) {}

  Cubic piece(double number) const override {
    Cubic sum{number};
    Random seeds{seed_};
    double weight = 1, weights = 0;
    for (int octave = octaves_ - 1; octave >= 0; --octave, weight *= ratio_) {
      const double scale = std::ldexp(1, -octave);
      const Cubic part = spline(seeds.next(), std::floor(number * scale)).about(number * scale);
      double factor = weight;
      for (size_t k = 0; k < 4; ++k, factor *= scale) sum.c[k] += factor * part.c[k];
      weights += weight;
    }
    for (double& coefficient : sum.c) coefficient /= weights;
    return sum;
  }

  bool isTable() const override { return false; }
  void keep(Archive& archive) override;

 private:
  static Cubic spline(uint64_t seed, double interval) {
    const auto at = [&](int k) {
      return Random{seed ^ Random{std::bit_cast<uint64_t>(interval + k)}.next()}.uniform(-0.5, 0.5);
    };
    const double a = at(-1), b = at(0), c = at(1), d = at(2);
    return {interval, {(a + 4 * b + c) / 6, (c - a) / 2, (a + c) / 2 - b, (d - a) / 6 + (b - c) / 2}};
  }

  uint64_t seed_;
  int octaves_;
  double ratio_;
};

/// The lowest octave draws two numbers in each of its `cycles`. Each further one is `ratio` times as strong.
inline Term noise(Term cycles, uint64_t seed, int octaves, double ratio) {
  const Term x = cycles * std::ldexp(1, octaves);
  return valueOf(std::make_shared<Noise>(seed, octaves, ratio), floor(x), x);
}

}  // namespace pawl
