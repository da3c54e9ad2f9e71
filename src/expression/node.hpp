#pragma once

#include <cstdint>
#include <utility>
#include <vector>

#include "base/source.hpp"
#include "expression/value.hpp"

namespace pawl {

enum class Op : uint8_t {
  Constant,
  // Names. `symbol` is the word.
  Global,
  Local,     // index: its slot in the procedure's frame
  Argument,  // index: its position among the function's arguments
  Indexed,   // operands: a name, then indices
  Member,    // operands: the name before the dot
  // Arithmetic
  Add,
  Subtract,
  Multiply,
  Divide,
  Power,
  Negate,
  Equal,
  NotEqual,
  Less,
  LessOrEqual,
  Greater,
  GreaterOrEqual,
  Not,
  Vector,
  Component,  // index: 0 to 2, or 3 for the length; `symbol`: the word, in case a subsystem has such a name
  // These evaluate only the operands that they need.
  And,
  Or,
  Choose,
  // Calls
  Builtin,  // index: its row in builtins()
  Call,     // index: the user's function
  Apply,    // a user's function in a live expression; operands: the arguments, then the body
  Probe,    // index: what the World is asked for
  Label,    // a name that is not looked up; one operand
  // These have no value outside a formula.
  Quoted,    // an argument that its function evaluates in its own way; one operand
  Abscissa,  // what a function that is named as an argument is applied to
  State,     // `constant` is the item
  Lowered,   // index: a formula that the World keeps; `constant` is a sample of it
};

/// A compiled expression: a tree in which words and units have been resolved.
struct Node {
  Op op = Op::Constant;
  uint16_t depth = 1;
  uint32_t index = 0;
  Symbol symbol = 0;
  Place place;
  std::vector<Node> operands;
  Value constant;

  /// A name's first word.
  const Node& base() const { return op == Op::Indexed || op == Op::Member ? operands[0].base() : *this; }
  bool isDotted() const { return op == Op::Member || (op == Op::Indexed && operands[0].isDotted()); }
  bool isName() const { return op >= Op::Global && op <= Op::Member; }
};

/// `node` times a factor that changes its units and not its dimension.
inline Node scaled(Node node, double factor) {
  if (factor == 1) return node;
  Node product{Op::Multiply, static_cast<uint16_t>(node.depth + 1), 0, 0, node.place};
  product.operands.push_back(std::move(node));
  product.operands.push_back({.place = product.place, .constant = Value(factor, dimension::kRatio.implied())});
  return product;
}

/// A FUNCTION.
struct Function {
  size_t arguments = 0;
  Node body;
  Place place;
};

}  // namespace pawl
