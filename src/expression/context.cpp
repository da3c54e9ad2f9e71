#include "expression/context.hpp"

#include <cmath>

namespace pawl {
namespace {

/// Many times as fast as pow, which matters in a merged file's loops.
long double raised(long double base, int halves) {
  long double result = halves % 2 != 0 ? std::sqrt(base) : 1;
  for (int k = 0; k < std::abs(halves) / 2; ++k) result *= base;
  return halves < 0 ? 1 / result : result;
}

}  // namespace

double unitFactor(const UnitSystem& from, const UnitSystem& to, Dimension of) {
  if (!of.isKnown()) return 1;
  const Dimension::Halves halves = of.halves();
  return static_cast<double>(raised(from.metres / to.metres, halves.length) *
                             raised(from.kilograms / to.kilograms, halves.mass) *
                             raised(from.seconds / to.seconds, halves.time));
}

}  // namespace pawl
