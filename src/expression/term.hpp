#pragma once

// Arithmetic that writes a Formula instead of giving a number. On constants alone it does give a number, so a law that
// is written with Terms serves a run and an ordinary expression alike.

#include <array>
#include <cstdint>
#include <memory>
#include <span>

#include "base/vec3.hpp"
#include "expression/formula.hpp"

namespace pawl {

class FormulaBuilder;

class Term {
 public:
  Term(double number = 0) : number_(number) {}  // NOLINT(google-explicit-constructor): a number is a term

  bool isConstant() const { return builder_ == nullptr; }
  bool is(double number) const { return isConstant() && number_ == number; }
  /// Of a constant.
  double number() const { return number_; }
  /// Null for a constant.
  FormulaBuilder* builder() const { return builder_; }

 private:
  friend FormulaBuilder;
  Term(FormulaBuilder* builder, uint32_t node) : builder_(builder), node_(node) {}

  FormulaBuilder* builder_ = nullptr;
  double number_ = 0;
  uint32_t node_ = 0;
};

Term operator+(Term a, Term b);
Term operator-(Term a, Term b);
Term operator*(Term a, Term b);
Term operator/(Term a, Term b);
Term operator-(Term a);
Term sqrt(Term x);
/// `a` if the condition is not 0, else `b`. The other one need not be defined.
Term select(Term condition, Term a, Term b);
Term call(const std::shared_ptr<const Routine>& routine, std::span<const Term> arguments);

// Every jump and corner is made of these three.
Term notNegative(Term x);
Term floor(Term x);
/// How many of the knots are not above `x`.
Term pieceOf(const std::shared_ptr<const Knots>& knots, Term x);

inline Term operator>=(Term a, Term b) { return notNegative(a - b); }
inline Term operator<=(Term a, Term b) { return b >= a; }
inline Term operator<(Term a, Term b) { return 1 - (a >= b); }
inline Term operator>(Term a, Term b) { return b < a; }
inline Term equal(Term a, Term b) { return (a >= b) * (b >= a); }
inline Term abs(Term x) { return select(notNegative(x), x, -x); }
inline Term sign(Term x) { return notNegative(x) - notNegative(-x); }
inline Term min(Term a, Term b) { return select(a >= b, b, a); }
inline Term max(Term a, Term b) { return select(a >= b, a, b); }
inline Term clamp(Term x, Term low, Term high) { return min(max(x, low), high); }
/// With the sign of `b`.
inline Term mod(Term a, Term b) { return a - b * floor(a / b); }

// In elementary.cpp
Term sin(Term x);
Term cos(Term x);
Term tan(Term x);
Term asin(Term x);
Term acos(Term x);
Term atan(Term x);
Term atan2(Term y, Term x);
Term sinh(Term x);
Term cosh(Term x);
Term tanh(Term x);
Term exp(Term x);
Term log(Term x);
Term pow(Term base, Term exponent);
/// Null if there is none of that name.
std::shared_ptr<const Routine> elementaryRoutine(std::string_view name);

using Terms = std::array<Term, 3>;

inline Terms termsOf(Vec3 v) { return {v.x, v.y, v.z}; }
inline Term dot(const Terms& a, const Terms& b) { return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]; }
inline Term norm(const Terms& a) { return sqrt(dot(a, a)); }
inline Terms cross(const Terms& a, const Terms& b) {
  return {a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]};
}

}  // namespace pawl
