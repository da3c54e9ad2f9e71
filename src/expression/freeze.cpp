// Making a live expression: one that is evaluated as a run goes, long after its statement.

#include <algorithm>
#include <utility>

#include "base/error.hpp"
#include "expression/evaluator.hpp"

namespace pawl {
namespace {

bool isConstant(const Node& node) { return node.op == Op::Constant; }

/// A state is the one thing that a name can stand for and that goes on changing.
Node constant(const Node& source, const Value& value) {
  return {.op = value.isState() ? Op::State : Op::Constant, .place = source.place, .constant = value};
}

Node withoutOperands(const Node& node) { return {node.op, 1, node.index, node.symbol, node.place}; }

void adopt(Node& parent, Node operand) {
  parent.depth = static_cast<uint16_t>(std::clamp<int>(operand.depth + 1, parent.depth, UINT16_MAX));
  parent.operands.push_back(std::move(operand));
}

}  // namespace

Node Evaluator::freeze(const Node& node) {
  if (isConstant(node) || node.op >= Op::Abscissa) return node;
  if (node.op == Op::Argument && stack_[frame_ + node.index].kind == Value::Kind::Unknown) return node;  // a live one
  if (node.op == Op::Call) return freezeCall(node);
  if (node.op == Op::Label) return constant(node, evaluate(node));
  requireFixedIndices(node.op == Op::Component ? node.operands[0] : node);
  if (const std::optional<Value> member = node.op == Op::Component ? memberLikeComponent(node) : std::nullopt)
    return constant(node, *member);
  if (node.isName()) {
    const Value value = held(node);
    if (value.kind == Value::Kind::Name) world_->refuse(value.name, node.place);
    return constant(node, value);
  }

  const World::Timing timing = node.op == Op::Probe ? world_->timingOf(node) : World::Timing::Frozen;
  if (timing == World::Timing::Refused)
    throw Error(node.place, "{} is not live; work it out first with LET", node.place.text());
  if (node.op == Op::Probe && timing == World::Timing::Frozen) return constant(node, evaluate(node));
  return freezeOperation(node, timing == World::Timing::Live || node.op == Op::Quoted);
}

void Evaluator::requireFixedIndices(const Node& name) {
  if (name.op != Op::Indexed && name.op != Op::Member) return;
  requireFixedIndices(name.operands[0]);
  const auto isFixed = [&](const Node& index) { return isConstant(freeze(index)); };
  if (!std::all_of(name.operands.begin() + 1, name.operands.end(), isFixed)) {
    throw Error(name.place, "an index cannot change during a run; work it out first with LET");
  }
}

Node Evaluator::freezeOperation(const Node& node, bool isLive) {
  Node frozen = withoutOperands(node);
  const bool isLazy = node.op == Op::And || node.op == Op::Or || node.op == Op::Choose;
  for (const Node& operand : node.operands) {
    adopt(frozen, freeze(operand));
    if (!isLazy || frozen.operands.size() > 1 || !isConstant(frozen.operands[0])) continue;
    const std::optional<bool> truth = truthOf(frozen.operands[0]);
    if (truth && node.op == Op::Choose) return freeze(node.operands[*truth ? 1 : 2]);
    if (!truth || *truth == (node.op == Op::Or)) return constant(node, evaluate(frozen));
  }
  if (isLive || !std::ranges::all_of(frozen.operands, isConstant)) return frozen;
  return constant(node, evaluate(frozen));
}

Node Evaluator::freezeCall(const Node& node) {
  constexpr size_t kMostCalls = 100'000;
  if (depth_ > 0 && calls_ > kMostCalls)
    throw Error(node.place, "a live expression may hold at most {} calls", kMostCalls);

  const Node& body = world_->function(node).body;
  Node frozen = withoutOperands(node);
  frozen.op = Op::Apply;
  const size_t base = stack_.size(), outerDepth = depth_;
  for (const Node& operand : node.operands) {
    const Value given = operand.isName() ? argument(operand) : Value();
    const bool isWord = given.kind == Value::Kind::Name && follow(given).kind == Value::Kind::Name;  // to be indexed
    adopt(frozen, isWord ? constant(operand, given) : freeze(operand));
    const Node& last = frozen.operands.back();
    stack_.push_back(!isConstant(last) ? Value() : given.kind == Value::Kind::Name ? given : last.constant);
  }
  descend(node, body);
  const size_t outerFrame = std::exchange(frame_, base);
  adopt(frozen, freeze(body));
  stack_.resize(base);
  frame_ = outerFrame, depth_ = outerDepth;
  return isConstant(frozen.operands.back()) ? frozen.operands.back() : frozen;
}

}  // namespace pawl
