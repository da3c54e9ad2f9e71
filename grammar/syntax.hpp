#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "base/source.hpp"

namespace pawl::syntax {

struct Expr {
  enum class Kind : uint8_t {
    Number,     // token: its unit, if it has one
    Text,       // token: what is between the quotes
    Word,       // token: the word
    Index,      // operands: what is indexed, then the indices
    Call,       // token: the function; operands: its arguments
    Component,  // token: the word after a dot, which may also be part of a full name; one operand
    Vector,     // three operands
    Operator,   // token: the operator; one or two operands
    Option,     // operands: key and value; only as a statement's argument
  };

  Kind kind;
  uint16_t depth = 1;
  Place place, token;
  double number = 0;
  std::vector<Expr> operands;
};

/// One statement. Apart from the forms that take a bare condition, all have one shape, whose parts are optional:
///
///   word word ... [indices].word (arguments) = value
struct Line {
  enum class Kind : uint8_t {
    Plain,
    For,  // words: the variable; arguments: from, to and perhaps the step
    While,
    If,
    When,
    ElseIf,  // these four: the condition is the value
  };

  Kind kind = Kind::Plain;
  Place place;
  std::vector<Place> words;
  std::optional<Expr> name;  // the last word, if indices or dots follow it
  std::vector<Expr> arguments;
  bool hasArguments = false;
  std::optional<Expr> value;
};

/// Throws an Error for the lines that do not parse, up to twenty of them.
std::vector<Line> parseLines(const Source& source);

/// The whole of `source` as one expression.
Expr parseExpression(const Source& source);

}  // namespace pawl::syntax
