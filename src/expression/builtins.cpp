#include "expression/builtins.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

#include "base/error.hpp"
#include "expression/evaluator.hpp"
#include "expression/ramps.hpp"

namespace pawl {
namespace {

using Values = std::span<const Value>;
using enum Builtin::Takes;

/// The dimension that the arguments share, if any of them states one.
Dimension shared(Values values) {
  Dimension all = dimension::kBare;
  for (const Value& value : values) {
    if (differ(all, value.dimension)) return common(all, value.dimension, {});
    all = common(all, value.dimension, {});
  }
  return all;
}

/// That of a function of a pure number.
Dimension resultOf(const Value& argument, Dimension result) {
  const Dimension of = argument.dimension;
  return of.isKnown() && !differ(of, result) ? result.implied(of.isImplied()) : dimension::kBare;
}

template <double (*kFunction)(double)>
Value ratio(Values v) {
  return Value(kFunction(v[0].number()), resultOf(v[0], dimension::kRatio));
}

template <double (*kFunction)(double)>
Value angle(Values v) {
  return Value(kFunction(v[0].number()), resultOf(v[0], dimension::kAngle));
}

template <double (*kFunction)(double)>
Value alike(Values v) {
  return Value(kFunction(v[0].number()), v[0].dimension);
}

/// Macros take the sine of huge numbers as a hash, and past 1e8 the C library reduces them five times as slowly. This
/// is off by about 1e-16, where the angle's own last digit is 1e-8 or more.
template <double (*kFunction)(double)>
double periodic(double x) {
  constexpr double kTurn = 2 * std::numbers::pi, kRestOfTurn = 2.4492935982947064e-16;
  if (std::abs(x) < 1e8 || std::abs(x) > 1e15) return kFunction(x);
  const double turns = std::rint(x / kTurn);
  return kFunction(std::fma(-turns, kRestOfTurn, std::fma(-turns, kTurn, x)));
}

template <class Before>
Value extreme(Values v) {
  return Value(std::ranges::min(v, Before(), &Value::number).number(), shared(v));
}

Value modulo(Values v) {
  const double a = v[0].number(), b = v[1].number();
  constexpr double kWhole = 0x1p31;  // whole numbers, as in most loops, divide much faster
  const bool isSmall = std::abs(a) < kWhole && std::abs(b) < kWhole && b != 0;
  const bool isWhole = isSmall && static_cast<int32_t>(a) == a && static_cast<int32_t>(b) == b;
  const double rest = isWhole ? static_cast<int32_t>(a) % static_cast<int32_t>(b) : std::fmod(a, b);
  return Value(rest != 0 && (rest < 0) != (b < 0) ? rest + b : rest + 0, shared(v));
}

Value clamped(Values v) {
  if (v[1].number() > v[2].number())
    throw Error("CLAMP's low bound, {}, is above its high one, {}", v[1].number(), v[2].number());
  return Value(std::min(std::max(v[0].number(), v[1].number()), v[2].number()), shared(v));
}

using Given = std::span<const Terms>;

template <Term (*kFunction)(Term)>
Terms of(Given v, bool /*isVector*/) {
  return {kFunction(v[0][0])};
}

template <Term (*kPick)(Term, Term)>
Terms picked(Given v, bool /*isVector*/) {
  Term best = v[0][0];
  for (const Terms& other : v.subspan(1)) best = kPick(best, other[0]);
  return {best};
}

Term formCeil(Term x) { return -floor(-x); }
Term formRound(Term x) { return select(notNegative(x), floor(x + 0.5), formCeil(x - 0.5)); }
Term formLog10(Term x) { return log(x) / std::numbers::ln10; }
Terms formSigma(Given v, bool /*isVector*/) { return {sigma(v[0][0], v[1][0], v[2][0], v[3][0])}; }
Terms formPoly345(Given v, bool /*isVector*/) { return {poly345(v[0][0], v[1][0], v[2][0])}; }
Terms formConstAcc(Given v, bool /*isVector*/) {
  return {constantAcceleration(v[0][0], v[1][0], v[2][0], v[3][0], v[4][0])};
}

/// The arguments before the height are all of one dimension.
template <Terms (*kForm)(Given, bool), size_t kHeight>
Value ramp(Values v) {
  shared(v.first(kHeight));
  std::array<Terms, 5> terms;
  std::ranges::transform(v, terms.begin(), [](const Value& given) { return Terms{given.number()}; });
  terms[0][0] = 0;
  const bool isKnown = std::ranges::all_of(v.subspan(1), &Value::isDefined);
  if (isKnown && std::isnan(kForm(terms, false)[0].number())) {
    throw Error("this rise cannot be made; give it a length above 0{}",
                v.size() == 5 ? ", and 0 <= av <= aw <= 1" : "");
  }
  terms[0][0] = v[0].number();
  return Value(kForm(terms, false)[0].number(), v[kHeight].dimension);
}

// clang-format off
constexpr auto kBuiltins = std::to_array<Builtin>({
    {"SIN", "angle", 1, 1, PureNumbers, ratio<periodic<std::sin>>, of<sin>, "The sine."},
    {"COS", "angle", 1, 1, PureNumbers, ratio<periodic<std::cos>>, of<cos>, "The cosine."},
    {"TAN", "angle", 1, 1, PureNumbers, ratio<std::tan>, of<tan>, "The tangent."},
    {"ASIN", "x", 1, 1, PureNumbers, angle<std::asin>, of<asin>, "The angle with this sine, from -PI/2 to PI/2."},
    {"ACOS", "x", 1, 1, PureNumbers, angle<std::acos>, of<acos>, "The angle with this cosine, from 0 to PI."},
    {"ATAN", "x", 1, 1, PureNumbers, angle<std::atan>, of<atan>, "The angle with this tangent, from -PI/2 to PI/2."},
    {"ATAN2", "y, x", 2, 2, LikeNumbers,
     [](Values v) { return Value(std::atan2(v[0].number(), v[1].number()), dimension::kAngle.implied()); },
     [](Given v, bool) { return Terms{atan2(v[0][0], v[1][0])}; }, "The direction of the point (x, y), from -PI to PI."},
    {"SINH", "x", 1, 1, PureNumbers, ratio<std::sinh>, of<sinh>, "The hyperbolic sine."},
    {"COSH", "x", 1, 1, PureNumbers, ratio<std::cosh>, of<cosh>, "The hyperbolic cosine."},
    {"TANH", "x", 1, 1, PureNumbers, ratio<std::tanh>, of<tanh>, "The hyperbolic tangent."},
    {"SQRT", "x", 1, 1, LikeNumbers, [](Values v) { return Value(std::sqrt(v[0].number()), power(v[0].dimension, 0.5)); },
     of<sqrt>, "The square root."},
    {"EXP", "x", 1, 1, PureNumbers, ratio<std::exp>, of<exp>, "e to the power of x."},
    {"LOG", "x", 1, 1, LikeNumbers, [](Values v) { return Value(std::log(v[0].number())); }, of<log>, "The natural logarithm."},
    {"LOG10", "x", 1, 1, LikeNumbers, [](Values v) { return Value(std::log10(v[0].number())); }, of<formLog10>,
     "The logarithm to base 10."},
    {"ABS", "x", 1, 1, Either,
     [](Values v) { return Value(v[0].isVector() ? norm(v[0].vector) : std::abs(v[0].number()), v[0].dimension); },
     [](Given v, bool isVector) { return Terms{isVector ? norm(v[0]) : abs(v[0][0])}; },
     "The size of a number, or the length of a vector."},
    {"SIGN", "x", 1, 1, LikeNumbers, [](Values v) { return Value(v[0].number() > 0 ? 1 : v[0].number() < 0 ? -1 : 0); },
     of<sign>, "-1, 0 or 1."},
    {"MIN", "a, b, ...", 2, kMostFunctionArguments, LikeNumbers, extreme<std::less<>>, picked<min>, "The least."},
    {"MAX", "a, b, ...", 2, kMostFunctionArguments, LikeNumbers, extreme<std::greater<>>, picked<max>, "The greatest."},
    {"FLOOR", "x", 1, 1, LikeNumbers, alike<std::floor>, of<floor>, "Rounded down."},
    {"CEIL", "x", 1, 1, LikeNumbers, alike<std::ceil>, of<formCeil>, "Rounded up."},
    {"ROUND", "x", 1, 1, LikeNumbers, alike<std::round>, of<formRound>, "The nearest whole number; halves go away from zero."},
    {"MOD", "a, b", 2, 2, LikeNumbers, modulo, picked<mod>, "The remainder of a / b, with the sign of b."},
    {"CLAMP", "x, low, high", 3, 3, LikeNumbers, clamped, [](Given v, bool) { return Terms{clamp(v[0][0], v[1][0], v[2][0])}; },
     "x, held between two bounds."},
    {"STEP", "x", 1, 1, LikeNumbers, [](Values v) { return Value::truth(v[0].number() >= 0); }, of<notNegative>,
     "0 below 0, and 1 from 0 on."},
    {"SIGMA", "x, start, end, h", 4, 4, AnyNumbers, ramp<formSigma, 3>, formSigma,
     "A cubic rise from 0 at start to h at end."},
    {"POLY345", "x, duration, h", 3, 3, AnyNumbers, ramp<formPoly345, 2>, formPoly345,
     "A rise from 0 to h that starts and ends with neither speed nor acceleration."},
    {"CONST_ACC", "x, duration, h, av, aw", 5, 5, AnyNumbers, ramp<formConstAcc, 2>, formConstAcc,
     "A rise from 0 to h that speeds up evenly until the share av of its duration, and slows down from the share aw on."},
    {"DOT", "a, b", 2, 2, Vectors, [](Values v) { return Value(dot(v[0].vector, v[1].vector), v[0].dimension * v[1].dimension); },
     [](Given v, bool) { return Terms{dot(v[0], v[1])}; }, "The scalar product of two vectors."},
    {"CROSS", "a, b", 2, 2, Vectors,
     [](Values v) { return Value(cross(v[0].vector, v[1].vector), v[0].dimension * v[1].dimension); },
     [](Given v, bool) { return cross(v[0], v[1]); }, "The vector product."},
    {"CHOOSE", "condition, a, b", 3, 3, Either, nullptr, nullptr, "a if the condition is true, else b. The other need not be defined."},
});
// clang-format on

}  // namespace

std::span<const Builtin> builtins() { return kBuiltins; }

}  // namespace pawl
