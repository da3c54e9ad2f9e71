#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "expression/node.hpp"
#include "expression/variables.hpp"

namespace pawl {

/// What an expression can ask of the model, which this layer does not know.
class World {
 public:
  enum class Timing : uint8_t { Live, Frozen, Refused };  // what becomes of a probe in a live expression

  virtual Value probe(const Node& call, std::span<const Value> arguments) = 0;
  virtual Timing timingOf(const Node& call) const = 0;
  virtual const Function& function(const Node& call) const = 0;
  /// The present value of a state.
  virtual Value read(Item state) = 0;
  /// What a name that no statement has given a value stands for, such as a particle; else the name itself.
  virtual Value resolve(const Name& name) = 0;
  /// Throws the error for a name that has no value.
  [[noreturn]] virtual void refuse(const Name& name, Place place) const = 0;

 protected:
  ~World() = default;
};

/// Walks compiled expressions. Errors carry the place of the part that caused them.
class Evaluator {
 public:
  /// Without variables and a world it can evaluate only constants and arithmetic.
  Evaluator(Variables* variables, World* world) : variables_(variables), world_(world) {}

  /// Whether a result such as SQRT(-1) is an error, or NaN as in a series.
  bool allowsUndefined = false;
  /// In a rehearsal that has skipped something, indexed and prefixed variables may be out of date.
  bool distrustsIndexed = false;

  /// A name that has no value gives Value::Kind::Name.
  Value evaluate(const Node& node) { return unwrap(scalar(node)); }
  /// Like evaluate, but such a name is an error.
  Value valueOf(const Node& node);
  /// It must be a number, and is NaN if a rehearsal cannot know it.
  Value numberOf(const Node& node) { return unwrap(number(node)); }
  /// A number's truth, or nothing if it is not defined.
  std::optional<bool> truthOf(const Node& node);
  /// What a procedure or a function is given: a variable's value, or else the name itself.
  Value argument(const Node& node);
  /// The name that a node spells, through any arguments that hold one. Nothing if an index is not known.
  std::optional<Name> nameOf(const Node& node);

  /// A copy in which variables keep their present values, and all that does not change during a run is worked out.
  Node freeze(const Node& node);

  /// False if the value is Unknown; throws if it is of another kind.
  bool expect(const Value& value, Value::Kind kind, const Node& source) const;

 private:
  /// What a name stands for. A state is still its item; `current` reads it.
  Value held(const Node& name);
  Value current(const Value& value) { return value.isState() ? world_->read(value.item) : value; }
  Value lookUp(const Name& name);
  std::optional<Name> indexedName(const Node& node);
  std::optional<Name> memberName(const Node& node);
  /// For `a.x` where `a` is no vector: the value of that full name, if it has one.
  std::optional<Value> memberLikeComponent(const Node& node);
  void requireFixedIndices(const Node& name);
  Value readLocal(const Node& node);
  Value follow(const Value& held) { return held.kind == Value::Kind::Name ? lookUp(held.name) : held; }
  /// Numbers are most of the work, and in this form they travel in registers. Any other value is left on the stack.
  struct Scalar {
    double value;
    Dimension dimension;

    bool isNumber() const { return dimension.bits != kOnStack.bits; }
  };
  static constexpr Dimension kOnStack{0x7f7f7f7f};  // no value has this one

  [[gnu::always_inline]] Scalar scalar(const Node& node) {
    // NOLINTBEGIN(clang-analyzer-core.CallAndMessage): an evaluator without variables is given only constants
    const Value* held = node.op == Op::Constant   ? &node.constant
                        : node.op == Op::Global   ? variables_->quick(node.symbol)
                        : node.op == Op::Argument ? &stack_[frame_ + node.index]
                                                  : nullptr;
    // NOLINTEND(clang-analyzer-core.CallAndMessage)
    if (held != nullptr && held->isNumber()) return {held->number(), held->dimension};
    return node.op >= Op::Add && node.op <= Op::Negate ? arithmetic(node) : compute(node);
  }
  Scalar compute(const Node& node);
  Scalar number(const Node& node) {
    const Scalar result = scalar(node);
    return result.isNumber() ? result : unknownNumber(node);
  }
  Scalar unknownNumber(const Node& node);
  [[gnu::always_inline]] Scalar wrap(const Value& value) {
    if (value.isNumber()) return {value.number(), value.dimension};
    stack_.push_back(value);
    return {0, kOnStack};
  }
  Value unwrap(Scalar scalar) {
    if (scalar.isNumber()) return Value(scalar.value, scalar.dimension);
    const Value top = stack_.back();
    stack_.pop_back();
    return top;
  }
  [[gnu::always_inline]] Value& push(Scalar scalar) {
    return scalar.isNumber() ? stack_.emplace_back(scalar.value, scalar.dimension) : stack_.back();
  }

  Scalar arithmetic(const Node& node);
  Scalar unusualArithmetic(const Node& node, Scalar a, Scalar b);
  void dropTo(size_t size) {
    while (stack_.size() > size) stack_.pop_back();
  }
  Value vectorArithmetic(const Node& node, const Value& a, const Value& b) const;
  Value compare(const Node& node);
  Value logic(const Node& node);
  Scalar vector(const Node& node);
  Scalar component(const Node& node);
  Scalar builtin(const Node& node);
  Scalar call(const Node& node);
  Value probe(const Node& node);
  Node freezeOperation(const Node& node, bool isLive);
  Node freezeCall(const Node& node);

  /// Throws, unless that is allowed or an operand was not defined either.
  void judgeNonFinite(const Node& node, std::span<const Value> operands) const;
  void judgeNonFinite(const Node& node, Scalar a, Scalar b);
  void descend(const Node& call, const Node& body);

  Variables* variables_;
  World* world_;
  std::vector<Value> stack_;  // the arguments of the functions that are running
  size_t frame_ = 0;
  size_t depth_ = 0, calls_ = 0;  // of functions, within the outermost
};

[[noreturn]] void refuseDimensions(Dimension a, Dimension b, Place place);

/// The dimension of a sum or a comparison. Throws at `place` if the two clash.
inline Dimension common(Dimension a, Dimension b, const Place& place) {
  if (!differ(a, b)) return a.isKnown() && (!a.isImplied() || !b.isKnown()) ? a : b;
  if (clash(a, b)) refuseDimensions(a, b, place);
  return dimension::kBare;
}

}  // namespace pawl
