#include "language/live/lowering.hpp"

#include <algorithm>

#include "base/words.hpp"
#include "expression/builtins.hpp"
#include "language/probes.hpp"
#include "language/session.hpp"

namespace pawl {
namespace {

template <class Operation>
Terms byAxis(Operation operation) {
  return {operation(0), operation(1), operation(2)};
}

Term truthOf(Term x) { return select(x, 1, 0); }

Terms formOf(const Node& node, std::span<const Typed> operands) {
  const Terms &a = operands.front().terms, &b = operands.back().terms;
  const bool isVector = operands.front().sample.isVector();
  const auto same = [&] { return equal(a[0], b[0]) * equal(a[1], b[1]) * equal(a[2], b[2]); };
  switch (node.op) {
    case Op::Add: return byAxis([&](int k) { return a[k] + b[k]; });
    case Op::Subtract: return byAxis([&](int k) { return a[k] - b[k]; });
    case Op::Multiply: return byAxis([&](int k) { return isVector ? a[k] * b[0] : a[0] * b[k]; });
    case Op::Divide: return byAxis([&](int k) { return k == 0 || isVector ? a[k] / b[0] : 0; });
    case Op::Power: return {pow(a[0], b[0])};
    case Op::Negate: return byAxis([&](int k) { return -a[k]; });
    case Op::Equal: return {same()};
    case Op::NotEqual: return {1 - same()};
    case Op::Less: return {a[0] < b[0]};
    case Op::LessOrEqual: return {a[0] <= b[0]};
    case Op::Greater: return {a[0] > b[0]};
    case Op::GreaterOrEqual: return {a[0] >= b[0]};
    case Op::Vector: return byAxis([&](int k) { return operands[k].terms[0]; });
    case Op::Component: return {node.index < 3 ? a[node.index] : norm(a)};
    default: break;
  }
  std::vector<Terms> given(operands.size());
  std::ranges::transform(operands, given.begin(), &Typed::terms);
  return builtins()[node.index].form(given, isVector);
}

}  // namespace

Typed Lowering::lower(const Node& expression) { return part(session.evaluator.freeze(expression)); }

Typed Lowering::numeric(const Node& expression) {
  const Typed value = lower(expression);
  if (value.sample.isNumeric() || value.isUnknown()) return value;
  throw Error(expression.place, "expected a number or a vector, found {}; measure it with a quantity such as POSITION",
              value.sample.kindName());
}

Typed Lowering::apply(const Node& function, const Typed& x) { return applyPart(session.evaluator.freeze(function), x); }

Typed Lowering::applyPart(const Node& frozen, const Typed& x) {
  const Typed outer = std::exchange(abscissa_, x), y = part(frozen);
  abscissa_ = outer;
  return y;
}

Typed Lowering::part(const Node& frozen) {
  builder.place = frozen.place;
  switch (frozen.op) {
    case Op::Constant:
      return {frozen.constant, termsOf(frozen.constant.isNumeric() ? frozen.constant.vector : kUndefinedVector)};
    case Op::Argument: return frozen.index < arguments_.size() ? arguments_[frozen.index] : Typed::unknown();
    case Op::Abscissa: return abscissa_;
    case Op::Quoted: return part(frozen.operands[0]);
    case Op::State: return state(frozen.constant.item);
    case Op::Lowered: {
      const std::vector<Term> outputs = builder.splice(session.lowered[frozen.index], std::span<const Term>());
      Typed value{frozen.constant, {}};
      std::ranges::copy(outputs, value.terms.begin());
      return value;
    }
    case Op::Apply: return inlined(frozen);
    case Op::Probe: return probes()[frozen.index].form(*this, frozen);
    case Op::Not:
    case Op::And:
    case Op::Or:
    case Op::Choose: return logic(frozen);
    default: return operation(frozen);
  }
}

Typed Lowering::numberIn(const Node& frozen) {
  const Typed value = part(frozen);
  return session.evaluator.expect(value.sample, Value::Kind::Number, frozen) ? value : Typed::number(kUndefined);
}

Typed Lowering::state(Item item) {
  const StateVariable& variable = session.model.states[item.id];
  const Terms cells = byAxis([&](uint32_t k) {
    return k == 0 || variable.isVector ? builder.read({Sensor::Kind::Cell, variable.cell + k})[0] : 0;
  });
  return Typed::of(cells, variable.isVector, variable.dimension).scaled(1 / session.toModelUnits(variable.dimension));
}

Typed Lowering::inlined(const Node& call) {
  std::vector<Typed> given;
  for (const Node& operand : std::span(call.operands).first(call.operands.size() - 1)) given.push_back(part(operand));
  std::swap(arguments_, given);
  const Typed result = part(call.operands.back());
  std::swap(arguments_, given);
  return result;
}

Typed Lowering::logic(const Node& node) {
  const Term first = numberIn(node.operands[0]).terms[0];
  if (node.op == Op::Not) return Typed::number(select(first, 0, 1));
  if (node.op != Op::Choose) {
    const Term second = truthOf(numberIn(node.operands[1]).terms[0]);
    return Typed::number(node.op == Op::And ? select(first, second, 0) : select(first, 1, second));
  }
  const Typed a = part(node.operands[1]), b = part(node.operands[2]);
  if (a.isUnknown() || b.isUnknown()) return Typed::unknown();
  if (!a.sample.isNumeric() || a.sample.kind != b.sample.kind) {
    throw Error(node.place, "this chooses between {} and {} as the run goes; make both sides numbers, or both vectors",
                a.sample.kindName(), b.sample.kindName());
  }
  return Typed::of(byAxis([&](int k) { return select(first, a.terms[k], b.terms[k]); }), a.sample.isVector(),
                   common(a.sample.dimension, b.sample.dimension, node.place));
}

Typed Lowering::operation(const Node& node) {
  std::vector<Typed> operands;
  Node trial{node.op, 1, node.index, node.symbol, node.place};
  for (const Node& operand : node.operands) {
    operands.push_back(part(operand));
    trial.operands.push_back({.place = operand.place, .constant = operands.back().sample});
  }
  Evaluator checker(nullptr, &session);
  checker.allowsUndefined = true;
  Value sample;
  try {
    sample = checker.evaluate(trial);
  } catch (Error& error) {
    error.placeAt(node.place);
    throw;
  }
  builder.place = node.place;
  const bool isKnown = std::ranges::all_of(operands, [](const Typed& operand) { return operand.sample.isNumeric(); });
  return {sample, isKnown ? formOf(node, operands) : termsOf(sample.isNumeric() ? sample.vector : kUndefinedVector)};
}

Term rateOf(FormulaBuilder& builder, Term term, std::string_view& lacking) {
  using enum Sensor::Kind;
  return builder.rateOf(term, [&](const Sensor& sensor) -> Terms {
    if (sensor.kind == Time) return {1};
    if (sensor.kind == Cell || sensor.kind == CellRate)
      return builder.read({sensor.kind == Cell ? CellRate : CellBend, sensor.index});
    const pawl::Quantity* quantity = sensor.kind == Sensor::Kind::Quantity ? &quantities()[sensor.index] : nullptr;
    if (quantity != nullptr && quantity->rate == kSteady) return {};
    if (quantity != nullptr && !quantity->rate.empty()) return builder.read(sensorOf(quantity->rate, sensor.items));
    if (lacking.empty()) lacking = quantity != nullptr ? quantity->name : "a sum or an extreme over bodies";
    return termsOf(kUndefinedVector);
  });
}

}  // namespace pawl
