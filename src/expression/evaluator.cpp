// Names and calls. The operators are in operators.cpp.

#include "expression/evaluator.hpp"

#include <utility>

#include "base/error.hpp"

namespace pawl {

using Kind = Value::Kind;
using Role = Binding::Role;

Evaluator::Scalar Evaluator::compute(const Node& node) {
  switch (node.op) {
    case Op::Builtin: return builtin(node);
    case Op::Call:
    case Op::Apply: return call(node);
    case Op::Constant: return wrap(node.constant);
    case Op::Global:
    case Op::Local:
    case Op::Argument:
    case Op::Indexed:
    case Op::Member: return wrap(current(held(node)));
    case Op::Label: {
      const std::optional<Name> name = nameOf(node.operands[0]);
      return wrap(name ? Value(*name) : Value());
    }
    case Op::Quoted: return {0, dimension::kBare};
    case Op::Not:
    case Op::And:
    case Op::Or:
    case Op::Choose: return wrap(logic(node));
    case Op::Vector: return vector(node);
    case Op::Component: return component(node);
    case Op::Probe: return wrap(probe(node));
    default: return wrap(compare(node));
  }
}

Value Evaluator::held(const Node& name) {
  if (name.op == Op::Local) return readLocal(name);
  if (name.op == Op::Argument) return follow(stack_[frame_ + name.index]);
  if (name.op == Op::Global) {
    const Value* quick = variables_->quick(name.symbol);
    return quick != nullptr && quick->kind < Kind::Name ? *quick : lookUp(variables_->own(name.symbol));
  }
  const std::optional<Name> full = nameOf(name);
  return full ? lookUp(*full) : Value();
}

Value Evaluator::valueOf(const Node& node) {
  const Value value = evaluate(node);
  if (value.kind == Kind::Name) world_->refuse(value.name, node.place);
  return value;
}

Value Evaluator::lookUp(const Name& name) {
  for (std::optional<Name> tried = name; tried; tried = variables_->outward(*tried)) {
    const Binding* binding = variables_->find(*tried);
    if (binding == nullptr) {
      const Value value = world_->resolve(*tried);
      if (value.kind != Kind::Name) return value;
      continue;
    }
    if (binding->role == Role::Variable && !tried->isPlain() && distrustsIndexed) return {};
    if (binding->value.kind == Kind::Name) return lookUp(binding->value.name);
    const UnitsId wanted = variables_->context.units;
    return tried->isLocal || binding->units == wanted ? binding->value
                                                      : variables_->convert(binding->value, binding->units, wanted);
  }
  return Value(name);
}

Value Evaluator::readLocal(const Node& node) {
  Binding& binding = variables_->local(node.index);
  if (binding.hasValue()) return follow(binding.value);
  if (binding.role == Role::Unset) binding.role = Role::ReadOuter;
  return lookUp(variables_->own(node.symbol));
}

std::optional<Name> Evaluator::nameOf(const Node& node) {
  if (node.op == Op::Indexed) return indexedName(node);
  if (node.op == Op::Member) return memberName(node);
  const Name global = variables_->own(node.symbol);
  if (node.op == Op::Constant) return node.constant.kind == Kind::Name ? node.constant.name : global;
  if (node.op == Op::Argument) {
    const Value& held = stack_[frame_ + node.index];
    if (held.kind == Kind::Unknown) return {};
    return held.kind == Kind::Name ? held.name : global;
  }
  if (node.op == Op::Local) {
    Binding& binding = variables_->local(node.index);
    if (binding.hasValue() && binding.value.kind == Kind::Unknown) return {};
    if (binding.hasValue() && binding.value.kind == Kind::Name) return binding.value.name;
    if (binding.role == Role::Unset) binding.role = Role::ReadOuter;
    return binding.role == Role::ReadOuter ? global
                                           : Name{.symbol = node.symbol, .isLocal = 1, .owner = variables_->depth()};
  }
  return global;
}

std::optional<Name> Evaluator::indexedName(const Node& node) {
  std::optional<Name> name = nameOf(node.operands[0]);
  for (size_t k = 1; name && k < node.operands.size(); ++k) {
    const Node& source = node.operands[k];
    const Value index = numberOf(source);
    if (!index.isDefined()) return {};
    const double whole = std::round(index.number());
    if (std::abs(index.number() - whole) > 1e-9 || std::abs(whole) > INT32_MAX) {
      throw Error(source.place, "an index must be a whole number below 2^31, not {}; use ROUND or FLOOR",
                  index.number());
    }
    if (name->count == Name::kMostIndices)
      throw Error(source.place, "a name may have at most {} indices", Name::kMostIndices);
    name->indices[name->count++] = static_cast<int32_t>(whole);
  }
  return name;
}

std::optional<Name> Evaluator::memberName(const Node& node) {
  const Node& before = node.operands[0];
  const std::optional<Name> prefix = nameOf(before);
  if (!prefix) return {};
  if (prefix->isLocal) {
    throw Error(node.place, "{} is a variable of this procedure, so only X, Y, Z or ABS may follow its dot",
                before.place.text());
  }
  if (prefix->dots == Name::kMostDots) throw Error(node.place, "a name may have at most {} dots", Name::kMostDots);
  return Name{.symbol = node.symbol, .dots = prefix->dots + 1U, .owner = variables_->asOwner(*prefix)};
}

std::optional<Value> Evaluator::memberLikeComponent(const Node& node) {
  if (!node.operands[0].isName()) return {};
  const Value whole = argument(node.operands[0]);
  if (whole.kind == Kind::Unknown && distrustsIndexed) return Value();  // it may be a subsystem that was skipped
  const std::optional<Name> name = whole.kind == Kind::Name && !whole.name.isLocal ? memberName(node) : std::nullopt;
  if (!name) return {};
  const Value value = lookUp(*name);
  return value.kind != Kind::Name ? std::optional(value) : std::nullopt;
}

Value Evaluator::argument(const Node& node) {
  if (!node.isName()) return evaluate(node);
  const std::optional<Name> name = nameOf(node);
  if (!name) return {};
  const Value value = node.op >= Op::Indexed ? lookUp(*name) : held(node);
  const bool isHeldItem =
      value.kind == Kind::Item && ((node.op == Op::Argument && stack_[frame_ + node.index].kind == Kind::Item) ||
                                   (node.op == Op::Local && name->isLocal));
  return (value.kind == Kind::Item || value.kind == Kind::Name) && !isHeldItem ? Value(*name) : value;
}

void Evaluator::descend(const Node& call, const Node& body) {
  constexpr size_t kDeepest = 8000;  // nodes, so that the stack stays under a few megabytes
  constexpr size_t kMostCalls = 30'000'000;
  calls_ = depth_ == 0 ? 1 : calls_ + 1;
  if (calls_ > kMostCalls)
    throw Error(call.place, "one expression has made {} calls; use a loop in place of this recursion", kMostCalls);
  depth_ += body.depth + 1;
  if (depth_ > kDeepest) {
    throw Error(call.place, "the calls of {} nest too deep; check that the recursion has a CHOOSE that ends it",
                call.place.text().substr(0, call.place.text().find('(')));
  }
}

Evaluator::Scalar Evaluator::call(const Node& node) {
  const bool isFrozen = node.op == Op::Apply;
  const Node& body = isFrozen ? node.operands.back() : world_->function(node).body;
  const size_t base = stack_.size(), outerDepth = depth_;
  for (const Node& operand : std::span(node.operands).first(node.operands.size() - (isFrozen ? 1 : 0))) {
    const Value* held = operand.op == Op::Global ? variables_->quick(operand.symbol) : nullptr;
    const bool isPlain = !operand.isName() || (held != nullptr && held->isNumeric());
    isPlain ? push(scalar(operand)) : stack_.emplace_back(argument(operand));
  }
  descend(node, body);
  const size_t outerFrame = std::exchange(frame_, base);
  try {
    const Scalar result = scalar(body);
    if (!result.isNumber() && stack_.back().kind == Kind::Name) world_->refuse(stack_.back().name, body.place);
    if (!result.isNumber()) stack_[base] = stack_.back();
    dropTo(result.isNumber() ? base : base + 1);
    frame_ = outerFrame, depth_ = outerDepth;
    return result;
  } catch (Error& error) {
    error.addNote(node.place, "called from here");
    throw;
  }
}

Value Evaluator::probe(const Node& node) {
  const size_t base = stack_.size();
  for (const Node& operand : node.operands)
    stack_.push_back(operand.op == Op::Label ? evaluate(operand) : valueOf(operand));
  const Value result = world_->probe(node, std::span(stack_).subspan(base));
  stack_.resize(base);
  return result;
}

}  // namespace pawl
