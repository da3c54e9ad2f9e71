#pragma once

#include <algorithm>
#include <functional>
#include <map>
#include <optional>
#include <span>
#include <vector>

#include "expression/term.hpp"

namespace pawl {

/// Holds the terms of formulas while they are written. A term that is written twice is kept once.
class FormulaBuilder {
 public:
  static constexpr size_t kMostTerms = 1'000'000;

  FormulaBuilder() = default;
  FormulaBuilder(const FormulaBuilder&) = delete;
  FormulaBuilder& operator=(const FormulaBuilder&) = delete;

  Place place;  // what a fault in the terms that are made from now on is blamed on

  Terms read(const Sensor& sensor);
  Term argument(uint32_t which = 0) { return read({Sensor::Kind::Argument, which})[0]; }
  /// The number of an argument that no term reads yet.
  uint32_t freshArgument() { return nextArgument_++; }
  /// The outputs of another formula, with `arguments` in place of its own.
  std::vector<Term> splice(const Formula& formula, std::span<const Term> arguments);
  Term splice(const Formula& formula, Term argument) { return splice(formula, {&argument, 1})[0]; }

  /// Has the value of `x`, and can be differentiated for. So f'(x) is derivative(f(v), v), with v = variable(x).
  Term variable(Term x);
  Term derivative(Term of, Term variable);
  /// The derivative in time, given that of what each sensor reads.
  Term rateOf(Term of, const std::function<Terms(const Sensor&)>& rateOfSensor);

  size_t mark() const { return nodes_.size(); }
  /// Whether they depend on an argument, or on a variable that was made before the mark.
  bool dependOnOuter(std::span<const Term> terms, size_t mark) const;

  /// Only what the outputs need goes into the formula.
  Formula finish(std::span<const Term> outputs) const;
  Formula finish(Term output) const { return finish({&output, 1}); }

  // For the operations in term.cpp
  Term step(Formula::Code code, std::span<const Term> operands, uint32_t index = 0);
  Term call(const std::shared_ptr<const Routine>& routine, std::span<const Term> arguments);
  Term pieceOf(const std::shared_ptr<const Knots>& knots, Term x);

 private:
  using Step = Formula::Step;
  class Emitter;

  template <class Shared>
  static uint32_t indexIn(std::vector<Shared>& all, const Shared& one) {
    const auto index = static_cast<uint32_t>(std::ranges::find(all, one) - all.begin());
    if (index == all.size()) all.push_back(one);
    return index;
  }

  uint32_t intern(const Step& step);
  uint32_t nodeOf(Term term);
  Term termOf(uint32_t node);
  /// Which nodes these terms depend on, by number.
  std::vector<bool> neededBy(std::span<const Term> terms) const;
  /// `seed` gives the derivative of a node where that does not follow from its operands'.
  Term differentiate(Term of, const std::function<std::optional<Term>(uint32_t node)>& seed);
  Term slopeOf(uint32_t node, std::span<const Term> slopes);

  std::vector<Step> nodes_;  // each after its operands
  std::vector<Place> places_;
  std::map<Step, uint32_t> known_;
  std::vector<Sensor> sensors_;
  std::multimap<uint64_t, uint32_t> sensorsByHash_;
  std::vector<std::shared_ptr<const Routine>> routines_;
  std::vector<std::shared_ptr<const Knots>> knots_;
  uint32_t nextArgument_ = 2;  // a connector's laws have two of their own
};

}  // namespace pawl
