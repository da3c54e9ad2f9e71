// Writing terms, and differentiating them. Turning them into a Formula is in formula_emitter.cpp.

#include "expression/formula_builder.hpp"

#include <algorithm>
#include <bit>

#include "base/error.hpp"

namespace pawl {
namespace {

using Code = Formula::Code;
using Operands = std::array<Term, Formula::kMostOperands>;

}  // namespace

uint32_t FormulaBuilder::intern(const Step& step) {
  const auto [entry, isNew] = known_.try_emplace(step, nodes_.size());
  if (isNew) nodes_.push_back(step), places_.push_back(place);
  if (nodes_.size() > kMostTerms)
    throw Error(place, "a formula may hold at most {} operations; simplify it", kMostTerms);
  return entry->second;
}

uint32_t FormulaBuilder::nodeOf(Term term) {
  if (!term.isConstant()) return term.node_;
  const auto bits = std::bit_cast<std::array<uint32_t, 2>>(term.number());
  return intern({Code::Constant, 0, 0, {bits[0], bits[1]}});
}

Term FormulaBuilder::termOf(uint32_t node) {
  const Step& step = nodes_[node];
  if (step.code != Code::Constant) return {this, node};
  return std::bit_cast<double>(std::array{step.operands[0], step.operands[1]});
}

Term FormulaBuilder::step(Code code, std::span<const Term> operands, uint32_t index) {
  Step made{code, static_cast<uint8_t>(operands.size()), index};
  std::ranges::transform(operands, made.operands.begin(), [&](Term operand) { return nodeOf(operand); });
  return {this, intern(made)};
}

Term FormulaBuilder::call(const std::shared_ptr<const Routine>& routine, std::span<const Term> arguments) {
  return step(Code::Call, arguments, indexIn(routines_, routine));
}

Term FormulaBuilder::pieceOf(const std::shared_ptr<const Knots>& knots, Term x) {
  return step(Code::Piece, {&x, 1}, indexIn(knots_, knots));
}

Terms FormulaBuilder::read(const Sensor& sensor) {
  const uint64_t hash = uint64_t{sensor.index} << 32U | sensor.items[0].id;
  const auto [begin, end] = sensorsByHash_.equal_range(hash);
  auto found = std::find_if(begin, end, [&](const auto& entry) { return sensors_[entry.second] == sensor; });
  if (found == end) {
    found = sensorsByHash_.emplace(hash, sensors_.size());
    sensors_.push_back(sensor);
  }
  const uint32_t first = 3 * found->second;
  return {step(Code::Input, {}, first), step(Code::Input, {}, first + 1), step(Code::Input, {}, first + 2)};
}

std::vector<Term> FormulaBuilder::splice(const Formula& formula, std::span<const Term> arguments) {
  std::vector<Term> terms(formula.constants_.begin(), formula.constants_.end());
  for (const Sensor& sensor : formula.sensors_) {
    const Terms values = sensor.kind == Sensor::Kind::Argument ? Terms{arguments[sensor.index]} : read(sensor);
    terms.insert(terms.end(), values.begin(), values.end());
  }
  // Steps on constants are kept as they are, so that a fault in one is still explained.
  for (const Step& old : formula.steps_) {
    Operands operands;
    std::ranges::transform(old.operands, operands.begin(), [&](uint32_t at) { return terms[at]; });
    const uint32_t index = old.code == Code::Call    ? indexIn(routines_, formula.routines_[old.index])
                           : old.code == Code::Piece ? indexIn(knots_, formula.knots_[old.index])
                                                     : 0;
    terms.push_back(step(old.code, std::span(operands).first(old.count), index));
  }
  std::vector<Term> outputs;
  outputs.reserve(formula.outputs());
  for (const uint32_t output : formula.outputs_) outputs.push_back(terms[output]);
  return outputs;
}

std::vector<bool> FormulaBuilder::neededBy(std::span<const Term> terms) const {
  std::vector<bool> isNeeded(nodes_.size());
  for (const Term term : terms) {
    if (!term.isConstant()) isNeeded[term.node_] = true;
  }
  for (size_t node = nodes_.size(); node-- > 0;) {
    for (size_t k = 0; isNeeded[node] && k < nodes_[node].count; ++k) isNeeded[nodes_[node].operands[k]] = true;
  }
  return isNeeded;
}

bool FormulaBuilder::dependOnOuter(std::span<const Term> terms, size_t mark) const {
  const std::vector<bool> isNeeded = neededBy(terms);
  for (size_t node = 0; node < nodes_.size(); ++node) {
    const Step& step = nodes_[node];
    const bool isArgument = step.code == Code::Input && sensors_[step.index / 3].kind == Sensor::Kind::Argument;
    if (isNeeded[node] && (isArgument || (step.code == Code::Alias && node < mark))) return true;
  }
  return false;
}

Term FormulaBuilder::variable(Term x) { return step(Code::Alias, {&x, 1}, static_cast<uint32_t>(nodes_.size())); }

/// The chain rule at one node, given the derivatives of all earlier ones.
Term FormulaBuilder::slopeOf(uint32_t node, std::span<const Term> slopes) {
  const Step at = nodes_[node];
  Operands x, dx;
  for (size_t k = 0; k < at.count; ++k) x[k] = termOf(at.operands[k]), dx[k] = slopes[at.operands[k]];
  const Term y = termOf(node);
  switch (at.code) {
    case Code::Alias: return dx[0];
    case Code::Add: return dx[0] + dx[1];
    case Code::Subtract: return dx[0] - dx[1];
    case Code::Multiply: return dx[0] * x[1] + x[0] * dx[1];
    case Code::Divide: return (dx[0] - y * dx[1]) / x[1];
    case Code::Negate: return -dx[0];
    case Code::Root: return dx[0] / (2 * y);
    case Code::Select: return select(x[0], dx[1], dx[2]);
    case Code::Call: {
      const std::shared_ptr<const Routine> routine = routines_[at.index];
      Term sum;
      for (size_t k = 0; k < at.count; ++k) {
        if (!dx[k].is(0)) sum = sum + routine->slope(std::span(x).first(at.count), k, y) * dx[k];
      }
      return sum;
    }
    default: return 0;
  }
}

Term FormulaBuilder::differentiate(Term of, const std::function<std::optional<Term>(uint32_t)>& seed) {
  if (of.isConstant()) return 0;
  const std::vector<bool> isNeeded = neededBy({&of, 1});
  const Place outer = place;
  std::vector<Term> slopes(of.node_ + 1);
  for (uint32_t node = 0; node <= of.node_; ++node) {
    if (!isNeeded[node]) continue;
    place = places_[node];
    const std::optional<Term> given = seed(node);
    slopes[node] = given ? *given : slopeOf(node, slopes);
  }
  place = outer;
  return slopes.back();
}

Term FormulaBuilder::derivative(Term of, Term variable) {
  return differentiate(of,
                       [&](uint32_t node) { return node == variable.node_ ? std::optional<Term>(1) : std::nullopt; });
}

Term FormulaBuilder::rateOf(Term of, const std::function<Terms(const Sensor&)>& rateOfSensor) {
  return differentiate(of, [&](uint32_t node) -> std::optional<Term> {
    if (nodes_[node].code != Code::Input) return {};
    const uint32_t input = nodes_[node].index;
    const Sensor sensor = sensors_[input / 3];  // a copy, as reading another may move them
    return rateOfSensor(sensor)[input % 3];
  });
}

}  // namespace pawl
