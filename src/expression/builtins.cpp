#include "expression/builtins.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

#include "base/error.hpp"

namespace pawl {
namespace {

using Values = std::span<const Value>;
using enum Builtin::Takes;

/// The dimension that the arguments share, if any of them states one.
Dimension shared(Values values) {
  const auto stated = std::ranges::find_if(values, [](const Value& v) { return v.dimension.isKnown(); });
  return stated != values.end() ? stated->dimension : dimension::kBare;
}

template <double (*kFunction)(double)>
Value ratio(Values v) {
  return Value(kFunction(v[0].number()), v[0].dimension.isKnown() ? dimension::kRatio : dimension::kBare);
}

template <double (*kFunction)(double)>
Value angle(Values v) {
  return Value(kFunction(v[0].number()), v[0].dimension.isKnown() ? dimension::kAngle : dimension::kBare);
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

Value clamp(Values v) {
  if (v[1].number() > v[2].number())
    throw Error("CLAMP's low bound, {}, is above its high one, {}", v[1].number(), v[2].number());
  return Value(std::min(std::max(v[0].number(), v[1].number()), v[2].number()), shared(v));
}

// clang-format off
constexpr auto kBuiltins = std::to_array<Builtin>({
    {"SIN", "angle", 1, 1, PureNumbers, ratio<periodic<std::sin>>, "The sine."},
    {"COS", "angle", 1, 1, PureNumbers, ratio<periodic<std::cos>>, "The cosine."},
    {"TAN", "angle", 1, 1, PureNumbers, ratio<std::tan>, "The tangent."},
    {"ASIN", "x", 1, 1, PureNumbers, angle<std::asin>, "The angle with this sine, from -PI/2 to PI/2."},
    {"ACOS", "x", 1, 1, PureNumbers, angle<std::acos>, "The angle with this cosine, from 0 to PI."},
    {"ATAN", "x", 1, 1, PureNumbers, angle<std::atan>, "The angle with this tangent, from -PI/2 to PI/2."},
    {"ATAN2", "y, x", 2, 2, LikeNumbers,
     [](Values v) { return Value(std::atan2(v[0].number(), v[1].number()), dimension::kAngle); },
     "The direction of the point (x, y), from -PI to PI."},
    {"SINH", "x", 1, 1, PureNumbers, ratio<std::sinh>, "The hyperbolic sine."},
    {"COSH", "x", 1, 1, PureNumbers, ratio<std::cosh>, "The hyperbolic cosine."},
    {"TANH", "x", 1, 1, PureNumbers, ratio<std::tanh>, "The hyperbolic tangent."},
    {"SQRT", "x", 1, 1, LikeNumbers, [](Values v) { return Value(std::sqrt(v[0].number()), power(v[0].dimension, 0.5)); },
     "The square root."},
    {"EXP", "x", 1, 1, PureNumbers, ratio<std::exp>, "e to the power of x."},
    {"LOG", "x", 1, 1, LikeNumbers, [](Values v) { return Value(std::log(v[0].number())); }, "The natural logarithm."},
    {"LOG10", "x", 1, 1, LikeNumbers, [](Values v) { return Value(std::log10(v[0].number())); }, "The logarithm to base 10."},
    {"ABS", "x", 1, 1, Either,
     [](Values v) { return Value(v[0].isVector() ? norm(v[0].vector) : std::abs(v[0].number()), v[0].dimension); },
     "The size of a number, or the length of a vector."},
    {"SIGN", "x", 1, 1, LikeNumbers, [](Values v) { return Value(v[0].number() > 0 ? 1 : v[0].number() < 0 ? -1 : 0); },
     "-1, 0 or 1."},
    {"MIN", "a, b, ...", 2, kMostFunctionArguments, LikeNumbers, extreme<std::less<>>, "The least."},
    {"MAX", "a, b, ...", 2, kMostFunctionArguments, LikeNumbers, extreme<std::greater<>>, "The greatest."},
    {"FLOOR", "x", 1, 1, LikeNumbers, alike<std::floor>, "Rounded down."},
    {"CEIL", "x", 1, 1, LikeNumbers, alike<std::ceil>, "Rounded up."},
    {"ROUND", "x", 1, 1, LikeNumbers, alike<std::round>, "The nearest whole number; halves go away from zero."},
    {"MOD", "a, b", 2, 2, LikeNumbers, modulo, "The remainder of a / b, with the sign of b."},
    {"CLAMP", "x, low, high", 3, 3, LikeNumbers, clamp, "x, held between two bounds."},
    {"STEP", "x", 1, 1, LikeNumbers, [](Values v) { return Value::truth(v[0].number() >= 0); }, "0 below 0, and 1 from 0 on."},
    {"DOT", "a, b", 2, 2, Vectors, [](Values v) { return Value(dot(v[0].vector, v[1].vector), v[0].dimension * v[1].dimension); },
     "The scalar product of two vectors."},
    {"CROSS", "a, b", 2, 2, Vectors,
     [](Values v) { return Value(cross(v[0].vector, v[1].vector), v[0].dimension * v[1].dimension); },
     "The vector product."},
    {"CHOOSE", "condition, a, b", 3, 3, Either, nullptr, "a if the condition is true, else b. Only that one is evaluated."},
});
// clang-format on

}  // namespace

std::span<const Builtin> builtins() { return kBuiltins; }

}  // namespace pawl
