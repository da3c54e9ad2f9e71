// The elementary functions as formulas call them, each with its derivative.

#include <algorithm>
#include <cmath>
#include <numbers>

#include "expression/formula_builder.hpp"

namespace pawl {
namespace {

using enum Routine::Detail;
using Arguments = std::span<const Term>;

/// value(numbers) and slope(arguments, which, value) are lambdas.
template <class Value, class Slope>
class Elementary final : public Routine {
 public:
  Elementary(std::string_view name, Detail detail) : name_(name), detail_(detail) {}
  std::string_view kind() const override { return name_; }
  double valueAt(const double* x) const override { return Value()(x); }
  Term slope(Arguments x, size_t which, Term value) const override { return Slope()(x, which, value); }
  Detail detail() const override { return detail_; }

 private:
  std::string_view name_;
  Detail detail_;
};

template <class Value, class Slope>
Term apply(std::string_view name, std::initializer_list<Term> arguments, Routine::Detail detail, Value /*value*/,
           Slope /*slope*/) {
  static const std::shared_ptr<const Routine> kRoutine = std::make_shared<Elementary<Value, Slope>>(name, detail);
  return call(kRoutine, arguments);
}

/// slope(x, y) is the derivative at x, where the value is y.
template <double (*kFunction)(double), class Slope>
Term apply(std::string_view name, Term x, Routine::Detail detail, Slope /*slope*/) {
  return apply(
      name, {x}, detail, [](const double* at) { return kFunction(*at); },
      [](Arguments at, size_t, Term y) { return Slope()(at[0], y); });
}

}  // namespace

// clang-format off
Term sin(Term x) { return apply<std::sin>("sin", x, Waves, [](Term at, Term) { return cos(at); }); }
Term cos(Term x) { return apply<std::cos>("cos", x, Waves, [](Term at, Term) { return -sin(at); }); }
Term tan(Term x) { return apply<std::tan>("tan", x, Waves, [](Term, Term y) { return 1 + y * y; }); }
Term asin(Term x) { return apply<std::asin>("asin", x, None, [](Term at, Term) { return 1 / sqrt(1 - at * at); }); }
Term acos(Term x) { return apply<std::acos>("acos", x, None, [](Term at, Term) { return -1 / sqrt(1 - at * at); }); }
Term atan(Term x) { return apply<std::atan>("atan", x, WithinOne, [](Term at, Term) { return 1 / (1 + at * at); }); }
Term sinh(Term x) { return apply<std::sinh>("sinh", x, WithinOne, [](Term at, Term) { return cosh(at); }); }
Term cosh(Term x) { return apply<std::cosh>("cosh", x, WithinOne, [](Term at, Term) { return sinh(at); }); }
Term tanh(Term x) { return apply<std::tanh>("tanh", x, WithinOne, [](Term, Term y) { return 1 - y * y; }); }
Term exp(Term x) { return apply<std::exp>("exp", x, NearSquare, [](Term, Term y) { return y; }); }
Term log(Term x) { return apply<std::log>("log", x, None, [](Term at, Term) { return 1 / at; }); }
// clang-format on

/// Its jump of a full turn is a switch: while that is held, the angle goes on past half a turn.
Term atan2(Term y, Term x) {
  const auto value = [](const double* at) {
    const double angle = std::atan2(at[0] + 0, at[1]), side = at[2] != 0 ? 1 : -1;
    return at[1] < 0 && angle * side < 0 ? angle + side * 2 * std::numbers::pi : angle;
  };
  return apply("atan2", {y, x, notNegative(y)}, None, value, [](Arguments at, size_t which, Term) {
    return (which == 0 ? at[1] : -at[0]) / (at[0] * at[0] + at[1] * at[1]);
  });
}

Term pow(Term base, Term exponent) {
  if (exponent.is(0)) return 1;
  if (exponent.is(1)) return base;
  if (exponent.is(2)) return base * base;
  if (exponent.is(3)) return base * base * base;
  return apply(
      "pow", {base, exponent}, NearZero,
      [](const double* at) { return std::isnan(at[0] + at[1]) ? kUndefined : std::pow(at[0], at[1]); },
      [](Arguments at, size_t which, Term y) { return which == 0 ? at[1] * pow(at[0], at[1] - 1) : y * log(at[0]); });
}

std::shared_ptr<const Routine> elementaryRoutine(std::string_view name) {
  FormulaBuilder builder;
  const Term x = builder.argument();
  const Formula all = builder.finish(std::array{sin(x), cos(x), tan(x), asin(x), acos(x), atan(x), sinh(x), cosh(x),
                                                tanh(x), exp(x), log(x), atan2(x, x), pow(x, x)});
  const auto found = std::ranges::find(all.routines(), name, &Routine::kind);
  return found != all.routines().end() ? *found : nullptr;
}

}  // namespace pawl
