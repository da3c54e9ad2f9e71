// Each operation works out what it can at once, so that terms which are switched off cost nothing.

#include "expression/term.hpp"

#include <algorithm>
#include <cmath>

#include "expression/formula_builder.hpp"

namespace pawl {
namespace {

using Code = Formula::Code;

FormulaBuilder* builderOf(std::span<const Term> terms) {
  const auto live = std::ranges::find_if_not(terms, &Term::isConstant);
  return live != terms.end() ? live->builder() : nullptr;
}

/// `value` is the result if the operands are all constant.
Term operation(Code code, std::initializer_list<Term> operands, double value) {
  FormulaBuilder* builder = builderOf(operands);
  return builder != nullptr ? builder->step(code, operands) : value;
}

}  // namespace

Term operator+(Term a, Term b) {
  return a.is(0) ? b : b.is(0) ? a : operation(Code::Add, {a, b}, a.number() + b.number());
}

Term operator-(Term a, Term b) {
  return b.is(0) ? a : a.is(0) ? -b : operation(Code::Subtract, {a, b}, a.number() - b.number());
}

Term operator*(Term a, Term b) {
  if (a.is(0) || b.is(0)) return 0;
  return a.is(1) ? b : b.is(1) ? a : operation(Code::Multiply, {a, b}, a.number() * b.number());
}

Term operator/(Term a, Term b) {
  return b.is(1) || (a.is(0) && !b.is(0)) ? a : operation(Code::Divide, {a, b}, a.number() / b.number());
}

Term operator-(Term a) { return operation(Code::Negate, {a}, 0 - a.number()); }

Term sqrt(Term x) { return operation(Code::Root, {x}, std::sqrt(x.number())); }

Term select(Term condition, Term a, Term b) {
  if (a.is(0) && b.is(0)) return 0;
  if (!condition.isConstant()) return condition.builder()->step(Code::Select, std::array{condition, a, b});
  return std::isnan(condition.number()) ? condition : condition.is(0) ? b : a;
}

Term call(const std::shared_ptr<const Routine>& routine, std::span<const Term> arguments) {
  if (FormulaBuilder* builder = builderOf(arguments)) return builder->call(routine, arguments);
  std::array<double, Formula::kMostOperands> numbers{};
  std::ranges::transform(arguments, numbers.begin(), &Term::number);
  return routine->valueAt(numbers.data());
}

Term notNegative(Term x) {
  return operation(Code::NotNegative, {x}, std::isnan(x.number()) ? kUndefined : static_cast<double>(x.number() >= 0));
}

Term floor(Term x) { return operation(Code::Floor, {x}, std::floor(x.number())); }

Term pieceOf(const std::shared_ptr<const Knots>& knots, Term x) {
  if (!x.isConstant()) return x.builder()->pieceOf(knots, x);
  return std::isnan(x.number()) ? x
                                : static_cast<double>(std::ranges::upper_bound(*knots, x.number()) - knots->begin());
}

}  // namespace pawl
