// The elementary functions as formulas call them, each with its derivative.

#include <cmath>
#include <numbers>

#include "expression/term.hpp"

namespace pawl {
namespace {

using enum Routine::Detail;
using Arguments = std::span<const Term>;

/// value(numbers) and slope(arguments, which, value) are lambdas.
template <class Value, class Slope>
class Elementary final : public Routine {
 public:
  explicit Elementary(Detail detail) : detail_(detail) {}
  double valueAt(const double* x) const override { return Value()(x); }
  Term slope(Arguments x, size_t which, Term value) const override { return Slope()(x, which, value); }
  Detail detail() const override { return detail_; }

 private:
  Detail detail_;
};

template <class Value, class Slope>
Term apply(std::initializer_list<Term> arguments, Routine::Detail detail, Value /*value*/, Slope /*slope*/) {
  static const std::shared_ptr<const Routine> kRoutine = std::make_shared<Elementary<Value, Slope>>(detail);
  return call(kRoutine, arguments);
}

/// slope(x, y) is the derivative at x, where the value is y.
template <double (*kFunction)(double), class Slope>
Term apply(Term x, Routine::Detail detail, Slope /*slope*/) {
  return apply(
      {x}, detail, [](const double* at) { return kFunction(*at); },
      [](Arguments at, size_t, Term y) { return Slope()(at[0], y); });
}

}  // namespace

// clang-format off
Term sin(Term x) { return apply<std::sin>(x, Waves, [](Term at, Term) { return cos(at); }); }
Term cos(Term x) { return apply<std::cos>(x, Waves, [](Term at, Term) { return -sin(at); }); }
Term tan(Term x) { return apply<std::tan>(x, Waves, [](Term, Term y) { return 1 + y * y; }); }
Term asin(Term x) { return apply<std::asin>(x, None, [](Term at, Term) { return 1 / sqrt(1 - at * at); }); }
Term acos(Term x) { return apply<std::acos>(x, None, [](Term at, Term) { return -1 / sqrt(1 - at * at); }); }
Term atan(Term x) { return apply<std::atan>(x, WithinOne, [](Term at, Term) { return 1 / (1 + at * at); }); }
Term sinh(Term x) { return apply<std::sinh>(x, WithinOne, [](Term at, Term) { return cosh(at); }); }
Term cosh(Term x) { return apply<std::cosh>(x, WithinOne, [](Term at, Term) { return sinh(at); }); }
Term tanh(Term x) { return apply<std::tanh>(x, WithinOne, [](Term, Term y) { return 1 - y * y; }); }
Term exp(Term x) { return apply<std::exp>(x, NearSquare, [](Term, Term y) { return y; }); }
Term log(Term x) { return apply<std::log>(x, None, [](Term at, Term) { return 1 / at; }); }
// clang-format on

/// Its jump of a full turn is a switch: while that is held, the angle goes on past half a turn.
Term atan2(Term y, Term x) {
  const auto value = [](const double* at) {
    const double angle = std::atan2(at[0] + 0, at[1]), side = at[2] != 0 ? 1 : -1;
    return at[1] < 0 && angle * side < 0 ? angle + side * 2 * std::numbers::pi : angle;
  };
  return apply({y, x, notNegative(y)}, None, value, [](Arguments at, size_t which, Term) {
    return (which == 0 ? at[1] : -at[0]) / (at[0] * at[0] + at[1] * at[1]);
  });
}

Term pow(Term base, Term exponent) {
  if (exponent.is(0)) return 1;
  if (exponent.is(1)) return base;
  if (exponent.is(2)) return base * base;
  if (exponent.is(3)) return base * base * base;
  return apply(
      {base, exponent}, NearZero,
      [](const double* at) { return std::isnan(at[0] + at[1]) ? kUndefined : std::pow(at[0], at[1]); },
      [](Arguments at, size_t which, Term y) { return which == 0 ? at[1] * pow(at[0], at[1] - 1) : y * log(at[0]); });
}

}  // namespace pawl
