#include "language/expression_compiler.hpp"

#include <algorithm>
#include <array>
#include <numbers>

#include "base/words.hpp"
#include "expression/builtins.hpp"
#include "language/plugin_calls.hpp"
#include "language/probes.hpp"
#include "language/session.hpp"
#include "plugin/function.hpp"

namespace pawl {
namespace {

using syntax::Expr;

constexpr auto kReserved =
    std::to_array<std::string_view>({"LET", "IF", "ELSE", "END", "FOR", "WHILE", "AND", "OR", "NOT", "TRUE", "FALSE",
                                     "PI", "TIME", "DT", "GROUND", "ALL", "SELECTION"});

struct Operator {
  std::string_view name;
  Op op;
};

constexpr auto kOperators = std::to_array<Operator>({{"+", Op::Add},
                                                     {"-", Op::Subtract},
                                                     {"*", Op::Multiply},
                                                     {"/", Op::Divide},
                                                     {"^", Op::Power},
                                                     {"==", Op::Equal},
                                                     {"!=", Op::NotEqual},
                                                     {"<", Op::Less},
                                                     {"<=", Op::LessOrEqual},
                                                     {">", Op::Greater},
                                                     {">=", Op::GreaterOrEqual},
                                                     {"AND", Op::And},
                                                     {"OR", Op::Or},
                                                     {"NOT", Op::Not}});

bool isReserved(std::string_view word) {
  return std::ranges::any_of(kReserved, [&](std::string_view reserved) { return sameWord(reserved, word); });
}

constexpr auto kComponents = std::to_array<std::string_view>({"X", "Y", "Z", "ABS"});

size_t componentIndex(const Expr& dotted) {
  return std::ranges::find(kComponents, upperCase(dotted.token.text())) - kComponents.begin();
}

bool startsWithName(const Expr& expr) {
  if (expr.kind == Expr::Kind::Component || expr.kind == Expr::Kind::Index) return startsWithName(expr.operands[0]);
  return expr.kind == Expr::Kind::Word && !isReserved(expr.token.text());
}

Node constant(Place place, const Value& value) { return {.place = place, .constant = value}; }

/// What would be an error is left for the run, which may never get there.
Node folded(Node node) {
  const bool isPure = node.op < Op::Call && !node.isName();
  if (!isPure || !std::ranges::all_of(node.operands, [](const Node& n) { return n.op == Op::Constant; })) return node;
  Evaluator evaluator(nullptr, nullptr);
  evaluator.allowsUndefined = true;
  const Value value = evaluator.evaluate(node);
  return !value.isNumeric() || isFinite(value.vector) ? constant(node.place, value) : std::move(node);
}

void checkCount(const Expr& call, size_t fewest, size_t most, std::string_view form) {
  const size_t count = call.operands.size();
  if (count >= fewest && count <= most) return;
  throw Error(call.place, "expected {}, found {} argument{}", form, count, count == 1 ? "" : "s");
}

}  // namespace

std::span<const std::string_view> reservedWords() { return kReserved; }

bool isNameLike(const Expr& expr) {
  if (expr.kind == Expr::Kind::Component) return componentIndex(expr) == kComponents.size() && startsWithName(expr);
  return expr.kind == Expr::Kind::Index || startsWithName(expr);
}

Symbol ExpressionCompiler::symbolOf(Place word) {
  if (isReserved(word.text())) throw Error(word, "{} is a reserved word; choose another name", upperCase(word.text()));
  return program_.symbols.intern(word.text());
}

Node ExpressionCompiler::compile(const Expr& expr) {
  switch (expr.kind) {
    case Expr::Kind::Number: return literal(expr);
    case Expr::Kind::Text: return constant(expr.place, Value(expr.token));
    case Expr::Kind::Word: return word(expr);
    case Expr::Kind::Index: return name(expr, Use::Read, scope.names.size());
    case Expr::Kind::Call: return call(expr);
    case Expr::Kind::Vector: return combine(Op::Vector, 0, expr);
    case Expr::Kind::Component: return component(expr);
    case Expr::Kind::Operator: {
      const Op op = findByName(kOperators, expr.token.text())->op;
      if (expr.operands.size() == 1 && op == Op::Add) return compile(expr.operands[0]);
      return combine(expr.operands.size() == 1 && op == Op::Subtract ? Op::Negate : op, 0, expr);
    }
    default: throw Error(expr.place, "expected a value, found an option; to compare, write ==");
  }
}

Node ExpressionCompiler::combine(Op op, uint32_t index, const Expr& expr) {
  Node node{op, expr.depth, index, 0, expr.place};
  node.operands.reserve(expr.operands.size());
  for (const Expr& operand : expr.operands) node.operands.push_back(compile(operand));
  return folded(std::move(node));
}

Node ExpressionCompiler::literal(const Expr& expr) {
  if (expr.token.source == nullptr) return constant(expr.place, Value(expr.number));
  try {
    auto unit = units_.find(expr.token.text());
    if (unit == units_.end()) unit = units_.emplace(expr.token.text(), parseUnit(expr.token.text())).first;
    const double value = file.units->convert(expr.number, unit->second);
    if (!std::isfinite(value)) throw Error("this is out of range in {}; check the unit", file.units->name);
    return constant(expr.place, Value(value, unit->second.dimension));
  } catch (Error& error) {
    error.placeAt(expr.token);
    throw;
  }
}

Node ExpressionCompiler::word(const Expr& expr) {
  if (isNameLike(expr)) return name(expr, Use::Read, scope.names.size());
  const std::string reserved = upperCase(expr.token.text());
  if (reserved == "TRUE" || reserved == "FALSE") return constant(expr.place, Value::truth(reserved == "TRUE"));
  if (reserved == "PI") return constant(expr.place, Value(std::numbers::pi));
  // Session::resolve gives these their bodies: a merged file's ALL has only its own.
  if (reserved == "SELECTION" || (reserved == "ALL" && !file.mergedFrom.empty())) {
    return {Op::Global, 1, 0, program_.symbols.intern(reserved), expr.place};
  }
  if (reserved == "ALL") return constant(expr.place, Value(kEverything));
  if (reserved == "GROUND") return constant(expr.place, Value(Item{ItemKind::Ground, 0}));
  if (reserved == "TIME" || reserved == "DT") return call(expr);
  throw Error(expr.place, "expected a value, found the reserved word {}", reserved);
}

Node ExpressionCompiler::name(const Expr& expr, Use use, size_t visibleNames) {
  if (expr.kind == Expr::Kind::Index) {
    Node node{Op::Indexed, expr.depth, 0, 0, expr.place};
    node.operands.push_back(name(expr.operands[0], use, visibleNames));
    for (size_t k = 1; k < expr.operands.size(); ++k) node.operands.push_back(compile(expr.operands[k]));
    return node;
  }
  if (expr.kind == Expr::Kind::Component) {
    Node node{Op::Member, expr.depth, 0, 0, expr.place, {name(expr.operands[0], use, visibleNames)}};
    node.symbol = symbolOf(expr.token);
    noteUse(node.symbol, use, expr.token, true);
    return node;
  }
  if (expr.kind != Expr::Kind::Word)
    throw Error(expr.place, "expected a name, such as ball or ball[i], without quotes");

  const Symbol symbol = symbolOf(expr.token);
  const auto slot = static_cast<uint32_t>(std::ranges::find(scope.names, symbol) - scope.names.begin());
  if (slot < visibleNames) return {scope.isFunction ? Op::Argument : Op::Local, 1, slot, symbol, expr.place};
  noteUse(symbol, use, expr.place, false);
  return {Op::Global, 1, 0, symbol, expr.place};
}

void ExpressionCompiler::noteUse(Symbol symbol, Use use, Place place, bool followsDot) {
  isDeclared_.resize(program_.symbols.size());
  if (use == Use::Declare) isDeclared_[symbol] = true;
  if (use == Use::Read && !firstRead_.contains(symbol))
    firstRead_[symbol] = {place, followsDot, false, file.mergedFrom};
}

Node ExpressionCompiler::component(const Expr& expr) {
  if (isNameLike(expr)) return name(expr, Use::Read, scope.names.size());
  const size_t part = componentIndex(expr);
  if (part == kComponents.size())
    throw Error(expr.token, "expected {}, found {}", alternatives(kComponents), expr.token.text());
  Node node = combine(Op::Component, part, expr);
  node.symbol = program_.symbols.reserve(expr.token.text());
  return node;
}

Node ExpressionCompiler::compileOwn(const Expr& expr) { return name(expr, Use::Label, 0); }

Node ExpressionCompiler::compileDeclared(const Expr& expr) { return name(expr, Use::Declare, scope.names.size()); }

Node ExpressionCompiler::compileGlobal(const Expr& expr) { return name(expr, Use::Declare, scope.arguments); }

Node ExpressionCompiler::compileLabel(const Expr& expr) {
  return {Op::Label,  static_cast<uint16_t>(expr.depth + 1),    0, 0,
          expr.place, {name(expr, Use::Label, scope.arguments)}};
}

Node ExpressionCompiler::call(const Expr& expr) {
  const std::string_view word = expr.token.text();
  if (const auto own = file.functions.find(upperCase(word)); own != file.functions.end()) {
    const size_t count = program_.functions[own->second].arguments;
    checkCount(expr, count, count, fmt::format("{} with {}", word, count));
    return combine(Op::Call, own->second, expr);
  }
  const PluginFunction* added = findByName(pluginFunctions(program_), word);
  const bool isBuiltIn =
      added != nullptr || findByName(builtins(), word) != nullptr || findByName(probes(), word) != nullptr;
  if (file.curves.contains(upperCase(word)) || (!isBuiltIn && file.mayHaveCurves && expr.operands.size() == 1)) {
    checkCount(expr, 1, 1, fmt::format("the curve {} with 1", word));
    Node node = curveCall({.kind = Expr::Kind::Word, .place = expr.token, .token = expr.token},
                          compile(expr.operands[0]), expr.place);
    const auto reading = firstRead_.find(node.operands[0].symbol);
    if (reading != firstRead_.end() && reading->second.place.offset == expr.token.offset)
      reading->second.isCalled = true;
    return node;
  }
  if (added != nullptr) {
    checkCount(expr, added->arguments, added->arguments,
               fmt::format("the plug-in's {} with {}", word, added->arguments));
    return callOfPlugin(program_, *added, combine(Op::Probe, 0, expr));
  }
  if (const Builtin* row = findByName(builtins(), word)) {
    checkCount(expr, row->fewest, row->most, fmt::format("{}({})", row->name, row->arguments));
    return combine(row->call == nullptr ? Op::Choose : Op::Builtin, row - builtins().data(), expr);
  }
  if (const Probe* row = findByName(probes(), word)) {
    checkCount(expr, row->fewest, row->most, fmt::format("{}({})", row->name, row->arguments));
    return probe(*row, expr);
  }
  throw Error(expr.token, "{}", unknownFunction(word));
}

std::string ExpressionCompiler::unknownFunction(std::string_view word) const {
  std::vector<std::string_view> known = namesOf(probes());
  known.insert(known.end(), file.curves.begin(), file.curves.end());
  for (const Builtin& row : builtins()) known.push_back(row.name);
  for (const PluginFunction& added : pluginFunctions(program_)) known.emplace_back(added.name);
  for (const auto& [own, index] : file.functions) known.emplace_back(own);
  const std::string hint = suggestion(word, known);
  return fmt::format("unknown function {}{}", word,
                     hint.empty() ? "; `pawl help` lists them, and an index goes in [ ]" : hint);
}

Node ExpressionCompiler::curveCall(const Expr& curve, Node x, Place place) {
  const auto index = static_cast<uint32_t>(findByName(probes(), "VALUE_AT") - probes().data());
  Node node{Op::Probe, static_cast<uint16_t>(std::max(curve.depth, x.depth) + 1), index, 0, place, {compile(curve)}};
  node.operands.push_back(std::move(x));
  return node;
}

Node ExpressionCompiler::compileFunction(const Expr& expr, bool takesTwo) {
  if (!isNameLike(expr)) {
    throw Error(expr.place,
                "expected the name of a function or a curve; define one, as in FUNCTION f(x) = ..., and write f here");
  }
  const Node x{.op = Op::Abscissa, .place = expr.place};
  const std::string word = expr.kind == Expr::Kind::Word ? upperCase(expr.token.text()) : "";
  const auto own = file.functions.find(word);
  const Builtin* builtin = file.curves.contains(word) ? nullptr : findByName(builtins(), word);
  const bool isOwn = own != file.functions.end();
  if (takesTwo) {  // they are the parts of one vector
    if (!isOwn || program_.functions[own->second].arguments != 2)
      throw Error(expr.place, "{0} is no function of two arguments; define it as FUNCTION {0}(x, y) = ...",
                  expr.place.text());
    const auto part = [&](uint32_t axis) { return Node{Op::Component, 2, axis, 0, expr.place, {x}}; };
    return {Op::Call, 3, own->second, 0, expr.place, {part(0), part(1)}};
  }
  const PluginFunction* added =
      isOwn || file.curves.contains(word) ? nullptr : findByName(pluginFunctions(program_), word);
  if (!isOwn && added == nullptr && builtin == nullptr) return curveCall(expr, x, expr.place);
  if ((isOwn              ? program_.functions[own->second].arguments
       : added != nullptr ? added->arguments
                          : builtin->fewest) != 1) {
    throw Error(expr.place, "{0} does not take one argument; define a FUNCTION of one that calls {0}",
                expr.token.text());
  }
  if (added != nullptr) return callOfPlugin(program_, *added, {.depth = 2, .place = expr.place, .operands = {x}});
  return {isOwn ? Op::Call : Op::Builtin,
          2,
          isOwn ? own->second : static_cast<uint32_t>(builtin - builtins().data()),
          0,
          expr.place,
          {x}};
}

Node ExpressionCompiler::probe(const Probe& row, const Expr& expr) {
  program_.readsAngles |= row.quantity != nullptr && row.quantity->reads == Reads::Angles;
  program_.readsAxes |= row.quantity != nullptr && std::ranges::count(row.quantity->accepts, kFrames) > 0;
  const auto index = static_cast<uint32_t>(&row - probes().data());
  if (row.quoted != Probe::Quoted::None) {
    Node node{Op::Probe, static_cast<uint16_t>(expr.depth + 2), index, 0, expr.place};
    const bool isFunction = row.quoted == Probe::Quoted::FunctionFirst;
    for (const Expr& operand : expr.operands) {
      const bool isQuoted = &operand == &expr.operands[isFunction ? 0 : 1];
      Node compiled = isQuoted && isFunction ? compileFunction(operand) : compile(operand);
      node.operands.push_back(isQuoted ? Node{Op::Quoted, node.depth, 0, 0, operand.place, {std::move(compiled)}}
                                       : std::move(compiled));
    }
    return node;
  }
  if (row.takesLabel) return {Op::Probe, expr.depth, index, 0, expr.place, {compileLabel(expr.operands[0])}};
  // The conversion is part of the tree, so that a frozen copy needs no context.
  return scaled(combine(Op::Probe, index, expr), unitFactor(*program_.units, *file.units, row.dimension));
}

void ExpressionCompiler::checkNames(ErrorList& errors) const {
  std::vector<std::string_view> known = builtInNames();
  for (Symbol symbol = 0; symbol < isDeclared_.size(); ++symbol) {
    if (isDeclared_[symbol]) known.emplace_back(program_.symbols[symbol]);
  }
  for (const auto& [symbol, reading] : firstRead_) {
    const std::string& word = program_.symbols[symbol];
    const auto isSame = [&](std::string_view other) { return sameWord(other, word); };
    if (isDeclared_[symbol] || std::ranges::any_of(builtInNames(), isSame)) continue;
    if (program_.loadsNames && !reading.isCalled) continue;
    const bool isFunction = findByName(probes(), word) != nullptr || findByName(builtins(), word) != nullptr ||
                            findByName(pluginFunctions(program_), word) != nullptr;
    const std::string hint =
        isFunction ? fmt::format("; for the function, write {}(...)", upperCase(word)) : suggestion(word, known);
    Error error = reading.isCalled ? Error(reading.place, "{}", unknownFunction(word))
                  : reading.followsDot
                      ? Error(reading.place, "expected X, Y, Z or ABS, or a name in a subsystem, found {}{}", word,
                              suggestion(word, known))
                      : Error(reading.place, "unknown name {}{}", word,
                              hint.empty() ? "; give it a value with LET, or make it with CREATE" : hint);
    for (const Place& merge : reading.mergedFrom) error.addNote(merge, "merged from here");
    errors.add(error);
  }
}

}  // namespace pawl
