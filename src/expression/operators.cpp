// Operators and built-in functions, with their checks of kind and dimension.

#include <algorithm>
#include <array>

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

void refuseDimensions(Dimension a, Dimension b, Place place) {
  throw Error(place, "{} and {} do not go together; check the units", describe(a), describe(b));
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

void Evaluator::judgeNonFinite(const Node& node, std::span<const Value> operands) const {
  if (allowsUndefined || !std::ranges::all_of(operands, &Value::isDefined)) return;
  if (node.op == Op::Divide && operands[1].number() == 0) {
    throw Error(node.place, "division by zero; guard it with CHOOSE or IF");
  }
  throw Error(node.place, "the result for {} is not a finite number; keep the operands in range", listed(operands));
}

Evaluator::Scalar Evaluator::arithmetic(const Node& node) {
  const Scalar a = scalar(node.operands[0]);
  const Scalar b = node.op == Op::Negate ? Scalar{0, dimension::kBare} : scalar(node.operands[1]);
  if (!a.isNumber() || !b.isNumber()) return unusualArithmetic(node, a, b);

  const double x = a.value, y = b.value;
  Scalar result{0 - x, a.dimension};
  switch (node.op) {
    case Op::Add: result = {x + y, common(a.dimension, b.dimension, node.place)}; break;
    case Op::Subtract: result = {x - y, common(a.dimension, b.dimension, node.place)}; break;
    case Op::Multiply: result = {x * y, a.dimension * b.dimension}; break;
    case Op::Divide: result = {x / y, a.dimension / b.dimension}; break;
    case Op::Power:
      common(b.dimension, dimension::kRatio.implied(), node.operands[1].place);
      result = {y == 2 ? x * x : std::isnan(x + y) ? kUndefined : std::pow(x, y), power(a.dimension, y)};
      break;
    default: break;
  }
  if (!std::isfinite(result.value)) judgeNonFinite(node, a, b);
  return result;
}

void Evaluator::judgeNonFinite(const Node& node, Scalar a, Scalar b) {
  judgeNonFinite(node, std::array{unwrap(a), unwrap(b)});
}

/// For operands that are not both numbers.
Evaluator::Scalar Evaluator::unusualArithmetic(const Node& node, Scalar a, Scalar b) {
  const size_t base = stack_.size() - (a.isNumber() || b.isNumber() ? 1 : 2);
  if (a.isNumber() || b.isNumber()) push(a.isNumber() ? a : b);
  const Value &left = stack_[a.isNumber() ? base + 1 : base], &right = stack_[a.isNumber() ? base : base + 1];
  const Value value = vectorArithmetic(node, left, right);
  if (!isFinite(value.vector)) judgeNonFinite(node, std::array{left, right});
  dropTo(base);
  return wrap(value);
}

Value Evaluator::vectorArithmetic(const Node& node, const Value& a, const Value& b) const {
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
    if (a.kind == Kind::Item && (a.item.kind == ItemKind::Each || b.item.kind == ItemKind::Each)) {
      throw Error(node.place, "EACH cannot be compared with an item; test a quantity, as in DISTANCE(EACH, ball) > 0");
    }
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

Evaluator::Scalar Evaluator::unknownNumber(const Node& node) {
  expect(unwrap({0, kOnStack}), Kind::Number, node);
  return {kUndefined, dimension::kBare};
}

std::optional<bool> Evaluator::truthOf(const Node& node) {
  const double value = number(node).value;
  return std::isnan(value) ? std::nullopt : std::optional(value != 0);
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

Evaluator::Scalar Evaluator::vector(const Node& node) {
  const Scalar x = number(node.operands[0]), y = number(node.operands[1]), z = number(node.operands[2]);
  stack_.emplace_back(Vec3{x.value, y.value, z.value},
                      common(common(x.dimension, y.dimension, node.place), z.dimension, node.place));
  return {0, kOnStack};
}

Evaluator::Scalar Evaluator::component(const Node& node) {
  if (!push(scalar(node.operands[0])).isVector()) {
    if (const std::optional<Value> member = memberLikeComponent(node)) {
      stack_.pop_back();
      return wrap(current(*member));
    }
  }
  const Value& whole = stack_.back();
  Scalar part{kUndefined, whole.dimension};
  if (whole.isVector() || expect(whole, Kind::Vector, node.operands[0])) {
    part.value = node.index < 3 ? whole.vector[static_cast<int>(node.index)] : norm(whole.vector);
    if (!std::isfinite(part.value)) judgeNonFinite(node, {&whole, 1});
  }
  stack_.pop_back();
  return part;
}

Evaluator::Scalar Evaluator::builtin(const Node& node) {
  const Builtin& row = builtins()[node.index];
  const size_t base = stack_.size();
  Dimension shared = row.takes == Builtin::Takes::PureNumbers ? dimension::kRatio.implied() : dimension::kBare;
  bool isDefined = true;
  for (const Node& operand : node.operands) {
    const Scalar given = scalar(operand);
    Value& value = push(given);
    if (given.isNumber() && row.takes != Builtin::Takes::Vectors) {
      if (row.takes != Builtin::Takes::AnyNumbers) shared = common(shared, given.dimension, operand.place);
      isDefined &= !std::isnan(given.value);
    } else {
      const bool takesVector =
          row.takes == Builtin::Takes::Vectors || (row.takes == Builtin::Takes::Either && value.isVector());
      if (!expect(value, takesVector ? Kind::Vector : Kind::Number, operand)) value = Value(kUndefined);
      isDefined &= value.isDefined();
    }
  }
  const auto arguments = std::span<const Value>(stack_).subspan(base);
  Value result = row.call(arguments);
  if (!isDefined) result.vector = result.isVector() ? kUndefinedVector : Vec3{kUndefined};
  if (!isFinite(result.vector)) judgeNonFinite(node, arguments);
  dropTo(base);
  return wrap(result);
}

}  // namespace pawl
