#pragma once

#include <vector>

#include "expression/formula_builder.hpp"
#include "expression/node.hpp"

namespace pawl {

class Session;

/// A value in a formula.
struct Typed {
  Value sample;  // its kind and dimension; the numbers are NaN unless it is constant
  Terms terms;   // a number is the first, and the others are 0

  static Typed number(Term term, Dimension of = dimension::kBare) { return {Value(kUndefined, of), {term}}; }
  static Typed of(const Terms& terms, bool isVector, Dimension of) {
    return isVector ? Typed{Value(kUndefinedVector, of), terms} : number(terms[0], of);
  }
  /// What a rehearsal cannot know.
  static Typed unknown() { return {{}, termsOf(kUndefinedVector)}; }

  bool isUnknown() const { return sample.kind == Value::Kind::Unknown; }
  std::span<const Term> outputs() const { return std::span(terms).first(sample.isVector() ? 3 : 1); }
  Typed scaled(double factor) const { return {sample, {terms[0] * factor, terms[1] * factor, terms[2] * factor}}; }
};

/// Turns expressions into terms, in the units of the running text. Kinds and dimensions are checked by the ordinary
/// evaluator, on samples, and on both sides of every CHOOSE.
class Lowering {
 public:
  explicit Lowering(Session& owner) : session(owner) {}

  Session& session;
  FormulaBuilder builder;
  bool knowsEach = false, knowsInterval = false;  // whether EACH and DT mean anything here

  /// Variables keep the values that they have now.
  Typed lower(const Node& expression);
  /// It must be a number or a vector.
  Typed numeric(const Node& expression);
  /// f(x), where `function` is what an argument that names one was compiled to.
  Typed apply(const Node& function, const Typed& x);

  // These take parts of an expression that `lower` has frozen.
  Typed part(const Node& frozen);
  Typed numberIn(const Node& frozen);
  Typed applyPart(const Node& frozen, const Typed& x);

 private:
  Typed state(Item item);
  Typed inlined(const Node& call);
  Typed logic(const Node& node);
  Typed operation(const Node& node);

  std::vector<Typed> arguments_;  // of the function that is being inlined
  Typed abscissa_ = Typed::unknown();
};

/// The derivative in time. Where that of a quantity is not to be had it is NaN, and `lacking` names the first such.
Term rateOf(FormulaBuilder& builder, Term term, std::string_view& lacking);

}  // namespace pawl
