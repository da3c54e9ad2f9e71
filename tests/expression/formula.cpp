#include <doctest/doctest.h>

#include <cmath>
#include <functional>
#include <numbers>

#include "base/random.hpp"
#include "expression/formula_builder.hpp"
#include "expression/ramps.hpp"
#include "expression/switch_search.hpp"

namespace pawl {
namespace {

/// A random function that is defined everywhere.
Term randomTerm(Term x, Random& random, int depth) {
  if (depth == 0)
    return random.next() % 4 == 0 ? random.uniform(-2, 2) : x * random.uniform(-2, 2) + random.uniform(-1, 1);
  const Term a = randomTerm(x, random, depth - 1), b = randomTerm(x, random, depth - 1), small = tanh(a) / 2;
  const std::array<std::function<Term()>, 16> kinds{
      [&] { return a + b; },
      [&] { return a * b; },
      [&] { return a / (1 + b * b); },
      [&] { return sin(a) - cos(b); },
      [&] { return tan(small) + asin(small) * acos(small); },
      [&] { return sinh(small) * cosh(small); },
      [&] { return exp(small) + log(1 + b * b); },
      [&] { return sqrt(1 + a * a); },
      [&] { return pow(1 + b * b, small); },
      [&] { return atan(a) + atan2(a, 0.3 + b * b) + atan2(b, -0.3 - a * a); },
      [&] { return abs(a) - b; },
      [&] { return clamp(a, -0.5, 1) + max(a, b); },
      [&] { return mod(a, 1.5) * sign(b); },
      [&] { return sigma(a, -1, 1, b); },
      [&] { return poly345(a, 2, b); },
      [&] { return constantAcceleration(a, 2, b, 0.3, 0.6); }};
  return kinds[random.next() % kinds.size()]();
}

TEST_CASE("derivatives of random formulas match differences, with the switches held") {
  Random random{7};
  for (int trial = 0; trial < 500; ++trial) {
    CAPTURE(trial);
    FormulaBuilder builder;
    const Term x = builder.variable(builder.argument());
    Term term = randomTerm(x, random, 3);
    const double at = random.uniform(-1, 1), h = 1e-5;
    for (int order = 1; order <= 2; ++order) {
      const Formula f = builder.finish(term), slope = builder.finish(term = builder.derivative(term, x));
      Switchboard board;
      board.take();
      CHECK(f(at, &board) == f(at));
      const auto held = [&](double shift) { return board.hold(), f(at + shift, &board); };
      const double difference = (8 * (held(h) - held(-h)) - (held(2 * h) - held(-2 * h))) / (12 * h);
      CHECK(slope(at) == doctest::Approx(difference).epsilon(1e-6));
    }
  }
}

TEST_CASE("a margin falls below 0 just where a held formula stops being the true one") {
  FormulaBuilder builder;
  const Term x = builder.argument();
  const Formula f = builder.finish(floor(x * x) + (x > 1.6));
  Switchboard board;
  const auto marginsAt = [&](double at) -> const SwitchSearch::Margins& {
    return board.hold(), f(at, &board), board.margins;
  };
  SwitchSearch search(marginsAt);
  double from = 0.5;
  for (const double jump : {1.0, std::numbers::sqrt2, 1.6, std::numbers::sqrt3}) {
    board.take();
    f(from, &board);
    SwitchSearch::Margins atStart, atEnd;
    atStart = board.margins, atEnd = marginsAt(1.9);
    const double to = search.first(from, atStart, 1.9, atEnd).value_or(SwitchSearch::Crossing{}).time;
    CHECK(to == doctest::Approx(jump).epsilon(1e-14));
    CHECK(f(to) == f(from) + 1);
    from = to;
  }
}

TEST_CASE("a dip between two looks is found, however narrow, be it round or sharp") {
  Random random{3};
  for (int trial = 0; trial < 200; ++trial) {
    const double centre = random.uniform(0.01, 1.49), width = std::pow(10, random.uniform(-6, -2));
    SwitchSearch::Margins margins(1);
    const auto marginsAt = [&](double at) -> const SwitchSearch::Margins& {
      margins[0] =
          trial % 2 == 0 ? std::cos(width) - std::cos(at - centre) : std::abs(std::sin(at - centre)) - std::sin(width);
      return margins;
    };
    SwitchSearch::Margins atStart, atEnd;
    atStart = marginsAt(0), atEnd = marginsAt(1.5);
    const auto crossing = SwitchSearch(marginsAt).first(0, atStart, 1.5, atEnd);
    CHECK(std::abs(crossing.value_or(SwitchSearch::Crossing{}).time - (centre - width)) < 1e-9);
  }
}

}  // namespace
}  // namespace pawl
