// Operators and built-in functions, with their checks of kind and dimension.

#include <algorithm>

#include "base/error.hpp"
#include "expression/builtins.hpp"
#include "expression/evaluator.hpp"

namespace pawl {
namespace {

using Kind = Value::Kind;

std::string listed(std::span<const Value> values) {
  std::string text;
  for (const Value& v : values) {
    text += text.empty() ? "" : " and ";
    text +=
        v.isVector() ? fmt::format("({}, {}, {})", v.vector.x, v.vector.y, v.vector.z) : fmt::format("{}", v.number());
  }
  return text;
}

}  // namespace

Dimension common(Dimension a, Dimension b, Place place) {
  if (clash(a, b)) throw Error(place, "{} and {} do not go together; check the units", describe(a), describe(b));
  return a.isKnown() ? a : b;
}

bool Evaluator::expect(const Value& value, Kind kind, const Node& source) const {
  if (value.kind == kind) return true;
  if (value.kind == Kind::Unknown) return false;
  if (value.kind == Kind::Name) world_->refuse(value.name, source.place);
  const char* hint = value.isVector()           ? "; take its .X, .Y, .Z or .ABS"
                     : value.kind == Kind::Item ? "; measure it with a quantity such as POSITION or MASS"
                                                : "";
  throw Error(source.place, "expected {}, found {}{}", kind == Kind::Number ? "a number" : "a vector", value.kindName(),
              hint);
}

inline Value Evaluator::checked(const Node& node, const Value& result, std::span<const Value> operands) const {
  if (isFinite(result.vector) || allowsUndefined || !std::ranges::all_of(operands, &Value::isDefined)) return result;
  if (node.op == Op::Divide && operands[1].number() == 0)
    throw Error(node.place, "division by zero; guard it with CHOOSE or IF");
  throw Error(node.place, "the result for {} is not a finite number; keep the operands in range", listed(operands));
}

Value Evaluator::arithmetic(const Node& node) {
  const Value operands[] = {evaluate(node.operands[0]), node.op == Op::Negate ? Value(0) : evaluate(node.operands[1])};
  const auto& [a, b] = operands;
  if (!a.isNumber() || !b.isNumber()) return checked(node, vectorArithmetic(node, a, b), operands);
  const double x = a.number(), y = b.number();
  switch (node.op) {
    case Op::Add: return checked(node, Value(x + y, common(a.dimension, b.dimension, node.place)), operands);
    case Op::Subtract: return checked(node, Value(x - y, common(a.dimension, b.dimension, node.place)), operands);
    case Op::Multiply: return checked(node, Value(x * y, a.dimension * b.dimension), operands);
    case Op::Divide: return checked(node, Value(x / y, a.dimension / b.dimension), operands);
    case Op::Negate: return Value(0 - x, a.dimension);
    default:
      common(b.dimension, dimension::kRatio, node.operands[1].place);
      const double result = y == 2 ? x * x : std::isnan(x + y) ? kUndefined : std::pow(x, y);
      return checked(node, Value(result, power(a.dimension, y)), operands);
  }
}

Value Evaluator::vectorArithmetic(const Node& node, const Value& a, const Value& b) {
  const Node &left = node.operands.front(), &right = node.operands.back();
  if ((!a.isNumeric() && !expect(a, Kind::Number, left)) || (!b.isNumeric() && !expect(b, Kind::Number, right)))
    return {};
  switch (node.op) {
    case Op::Negate: return Value(Vec3{} - a.vector, a.dimension);
    case Op::Add:
    case Op::Subtract:
      expect(b, a.kind, right);
      return Value(node.op == Op::Add ? a.vector + b.vector : a.vector - b.vector,
                   common(a.dimension, b.dimension, node.place));
    case Op::Multiply:
      if (a.isVector() && b.isVector())
        throw Error(node.place, "two vectors cannot be multiplied with *; use DOT or CROSS");
      return Value(a.isVector() ? a.vector * b.number() : b.vector * a.number(), a.dimension * b.dimension);
    case Op::Divide: expect(b, Kind::Number, right); return Value(a.vector / b.number(), a.dimension / b.dimension);
    default: expect(a, Kind::Number, left), expect(b, Kind::Number, right); return {};
  }
}

Value Evaluator::compare(const Node& node) {
  const Value a = valueOf(node.operands[0]), b = valueOf(node.operands[1]);
  if (a.kind == Kind::Unknown || b.kind == Kind::Unknown) return Value(kUndefined);
  common(a.dimension, b.dimension, node.place);
  if (node.op == Op::Equal || node.op == Op::NotEqual) {
    if (a.kind != b.kind) throw Error(node.place, "{} cannot be compared with {}", a.kindName(), b.kindName());
    if (!a.isDefined() || !b.isDefined()) return Value(kUndefined);
    const bool isSame = a.isNumeric()          ? a.vector == b.vector
                        : a.kind == Kind::Item ? a.item == b.item
                                               : a.text.text() == b.text.text();
    return Value::truth(isSame == (node.op == Op::Equal));
  }
  expect(a, Kind::Number, node.operands[0]), expect(b, Kind::Number, node.operands[1]);
  if (!a.isDefined() || !b.isDefined()) return Value(kUndefined);
  switch (node.op) {
    case Op::Less: return Value::truth(a.number() < b.number());
    case Op::LessOrEqual: return Value::truth(a.number() <= b.number());
    case Op::Greater: return Value::truth(a.number() > b.number());
    default: return Value::truth(a.number() >= b.number());
  }
}

Value Evaluator::numberOf(const Node& node) {
  const Value value = evaluate(node);
  return expect(value, Kind::Number, node) ? value : Value(kUndefined);
}

std::optional<bool> Evaluator::truthOf(const Node& node) {
  const double number = numberOf(node).number();
  return std::isnan(number) ? std::nullopt : std::optional(number != 0);
}

/// If the first operand is not defined, the others are left alone: it may be what guards them.
Value Evaluator::logic(const Node& node) {
  std::optional<bool> truth = truthOf(node.operands[0]);
  if (!truth) return node.op == Op::Choose ? Value() : Value(kUndefined);
  if (node.op == Op::Choose) return valueOf(node.operands[*truth ? 1 : 2]);
  if (node.op == Op::Not) return Value::truth(!*truth);
  if (*truth == (node.op == Op::And)) truth = truthOf(node.operands[1]);
  return truth ? Value::truth(*truth) : Value(kUndefined);
}

Value Evaluator::vector(const Node& node) {
  Value result(Vec3{});
  for (int axis = 0; axis < 3; ++axis) {
    const Value part = numberOf(node.operands[axis]);
    result.vector[axis] = part.number();
    result.dimension = common(result.dimension, part.dimension, node.place);
  }
  return result;
}

Value Evaluator::component(const Node& node) {
  const Value whole = evaluate(node.operands[0]);
  if (!expect(whole, Kind::Vector, node.operands[0])) return Value(kUndefined);
  const double part = node.index < 3 ? whole.vector[static_cast<int>(node.index)] : norm(whole.vector);
  return checked(node, Value(part, whole.dimension), {&whole, 1});
}

Value Evaluator::builtin(const Node& node) {
  const Builtin& row = builtins()[node.index];
  const size_t base = stack_.size();
  Dimension shared = row.takes == Builtin::Takes::PureNumbers ? dimension::kRatio : dimension::kBare;
  bool isDefined = true;
  for (const Node& operand : node.operands) {
    Value value = evaluate(operand);
    const bool isVector =
        row.takes == Builtin::Takes::Vectors || (row.takes == Builtin::Takes::Either && value.isVector());
    if (!expect(value, isVector ? Kind::Vector : Kind::Number, operand)) value = Value(kUndefined);
    if (!isVector) shared = common(shared, value.dimension, operand.place);
    isDefined &= value.isDefined();
    stack_.push_back(value);
  }
  const auto arguments = std::span<const Value>(stack_).subspan(base);
  Value result = row.call(arguments);
  if (!isDefined) result.vector.x = kUndefined;
  checked(node, result, arguments);
  stack_.resize(base);
  return result;
}

}  // namespace pawl
