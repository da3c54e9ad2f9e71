#pragma once

// The rows of the statement table. Checking, units, `pawl help` and docs/reference.md all come from them.

#include <cstdint>
#include <functional>
#include <limits>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "expression/node.hpp"

namespace pawl {

class Session;

struct Range {
  double low = -std::numeric_limits<double>::infinity(), high = std::numeric_limits<double>::infinity();
  bool excludesLow = false;

  bool holds(double x) const { return (excludesLow ? x > low : x >= low) && x <= high; }
  /// "above 0", "from 0 to 1"; empty if it holds all.
  std::string describe() const;
};

constexpr Range kPositive{.low = 0, .excludesLow = true}, kNotNegative{.low = 0}, kShare{0, 1};

/// A positional argument or an option.
struct Parameter {
  enum class Type : uint8_t {
    Number,
    Whole,
    Flag,
    Triple,   // three numbers, which one vector may fill
    Numeric,  // a number or a vector
    Live,     // either, evaluated as the run goes
    Any,
    Function,  // the name of a function of one number, or of a curve
    Target,    // what is to be set
    Path,
    Item,
    NewItem,
    Label,    // the name of a series, a track or a result
    Keyword,  // its own name; it tells rows with the same words apart
    Choice,
  };

  std::string_view name;
  Type type;
  std::string_view help;
  Dimension dimension = dimension::kBare;
  Range range;
  ItemKinds kinds = 0;
  std::vector<std::string_view> choices;
  bool isOptional = false;
  bool isRepeated = false;  // the last few may be, and then take the remaining arguments in turn
  bool mayVary = false;     // a Number or a Triple that is live
  bool knowsEach = false;
  bool takesTwo = false;      // a Function of x and y
  std::string_view fallback;  // what holds if it is left out, for the manual

  /// Marks it as one that may be left out.
  Parameter otherwise(std::string_view what) const;
  Parameter live() const;
  Parameter repeated() const;
  bool isLive() const { return type == Type::Live || mayVary; }
  /// "a length above 0", "a body or a marker".
  std::string describe() const;
};

/// Short ways to write parameters in the tables.
namespace parameter {
using Type = Parameter::Type;
using Text = std::string_view;

inline Parameter number(Text name, Dimension of, Range range, Text help) {
  return {name, Type::Number, help, of, range};
}
inline Parameter whole(Text name, Range range, Text help) {
  return {name, Type::Whole, help, dimension::kRatio, range};
}
inline Parameter flag(Text name, Text help) { return {name, Type::Flag, help, dimension::kRatio}; }
inline Parameter triple(Text name, Dimension of, Text help, Range range = {}) {
  return {name, Type::Triple, help, of, range};
}
inline Parameter item(Text name, ItemKinds kinds, Text help) {
  return {.name = name, .type = Type::Item, .help = help, .kinds = kinds};
}
inline Parameter function(Text name, Dimension gives, Text help) { return {name, Type::Function, help, gives}; }
inline Parameter newItem(Text help) { return {"name", Type::NewItem, help}; }
inline Parameter keyword(Text word) { return {word, Type::Keyword}; }
inline Parameter choice(Text name, std::vector<Text> choices, Text help) {
  return {.name = name, .type = Type::Choice, .help = help, .choices = std::move(choices)};
}
}  // namespace parameter

/// "a body, a group or a marker".
std::string describeKinds(ItemKinds kinds);

/// A parameter's checked value. A choice is the number of its word, from 0.
struct Argument {
  const Parameter* parameter;
  Value value;
  const Node* node;

  double number() const { return value.number(); }
  bool flag() const { return value.number() != 0; }
  int choice() const { return static_cast<int>(value.number()); }
  Vec3 vector() const { return value.vector; }
  Item item() const { return value.item; }
  Place place() const { return node->place; }
};

struct Arguments {
  Place place;                       // of the statement
  std::vector<Argument> positional;  // one for each parameter that was given, keywords too
  std::vector<Argument> options;     // in the order of the table

  const Argument& operator[](size_t k) const { return positional[k]; }
  /// Null if it was left out.
  const Argument* option(std::string_view name) const;
  std::optional<double> number(std::string_view optionName) const;
};

struct Statement {
  /// What a rehearsal must know about it.
  enum class Effect : uint8_t {
    Reports,   // leaves the model as it is
    Declares,  // leaves it too, but makes a name that later statements read
    Runs,      // an analysis
    Changes,   // changes items that exist
    Builds,    // makes or deletes items
    Fills,     // makes particles, how many depending on where things are
  };

  enum class Syntax : uint8_t {
    Brackets,
    Bare,        // WORDS name (options)
    Assignment,  // WORDS name = value
    Equation,    // WORDS (target = value)
  };

  std::string_view name;
  Effect effect;
  std::vector<Parameter> positional, options;
  std::function<void(Session&, const Arguments&)> run;
  std::string_view help;
  Syntax syntax = Syntax::Brackets;
  /// For a run, which would otherwise pause. True if the statement is done, or would change nothing.
  bool (*runInPassing)(Session&, const Arguments&) = nullptr;

  /// That of the k-th positional argument. Null from the first triple on: there an argument's position no longer tells,
  /// and only plain values may stand.
  const Parameter* parameterAt(size_t k) const;
  /// "CREATE OBJECT (name, SPHERE, c, r, options)".
  std::string form() const;
};

/// Every family's rows.
const std::vector<Statement>& statements();

}  // namespace pawl
