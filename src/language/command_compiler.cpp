#include "language/command_compiler.hpp"

#include <algorithm>
#include <span>

#include "base/words.hpp"
#include "language/binder.hpp"
#include "language/loader.hpp"

namespace pawl {
namespace {

using syntax::Expr;
using Type = Parameter::Type;
using Rows = std::vector<const Statement*>;

Rows rowsNamed(std::string_view name) {
  Rows rows;
  for (const Statement& row : statements()) {
    if (row.name == name) rows.push_back(&row);
  }
  return rows;
}

Place spanOfWords(const syntax::Line& line) {
  const Place first = line.words.front(), last = line.words.back();
  return {first.source, first.offset, last.offset + last.length - first.offset};
}

[[noreturn]] void refuseStatement(const syntax::Line& line) {
  const std::string words = wordsOf(line);
  if (line.value && line.words.size() == 1)
    throw Error(line.place, "expected a statement; to set a variable, start with LET");
  for (size_t count = line.words.size() - 1; count > 0; --count) {
    const Rows rows = rowsNamed(wordsOf(line, count));
    if (!rows.empty()) throw Error(line.words[count], "unexpected word; the form is {}", rows[0]->form());
  }
  std::vector<std::string_view> known = namesOf(statements());
  known.insert(known.end(), {"INCLUDE", "ELSE", "END IF", "END FOR", "END WHILE", "END PROCEDURE", "END SCRIPT",
                             "END SUBSYSTEM", "END WHEN", "END CONTROLSYSTEM", "MERGE MODEL"});
  std::string hint = suggestion(words, known);
  known.insert(known.end(), {"LET", "PARAMETER", "FUNCTION", "PROCEDURE", "CALL", "FOR", "WHILE", "IF", "WHEN",
                             "BEGIN SCRIPT", "BEGIN SUBSYSTEM"});
  if (hint.empty() && line.words.size() > 1) hint = suggestion(wordsOf(line, line.words.size() - 1), known);
  throw Error(spanOfWords(line), "unknown statement {}{}", words, hint.empty() ? "; `pawl help` lists them" : hint);
}

/// Rows with the same words differ in a keyword, or else in how many arguments they take.
const Statement& chooseRow(const Rows& rows, std::span<const Expr> positional, Place line) {
  const std::vector<Parameter>& first = rows[0]->positional;
  const auto at = static_cast<size_t>(std::ranges::find(first, Type::Keyword, &Parameter::type) - first.begin());
  if (at == first.size()) {
    return **std::find_if(rows.begin(), rows.end() - 1,
                          [&](const Statement* row) { return row->positional.size() == positional.size(); });
  }
  std::vector<std::string_view> keywords;
  for (const Statement* row : rows) {
    keywords.push_back(row->positional[at].name);
    if (at < positional.size() && sameWord(keywords.back(), positional[at].place.text())) return *row;
  }
  const std::string expected = rows[0]->name.ends_with("PROPERTY") ? "a property" : alternatives(keywords);
  if (at >= positional.size()) throw Error(line, "too few arguments: expected {}, as in {}", expected, rows[0]->form());
  const std::string_view found = positional[at].place.text();
  const std::string hint = suggestion(found, keywords);
  throw Error(positional[at].place, "expected {}, found {}{}", expected, found,
              hint.empty() ? fmt::format("; see `pawl help {}`", rows[0]->name) : hint);
}

Node compileArgument(const Expr& expr, const Parameter* parameter, ExpressionCompiler& expressions) {
  switch (parameter != nullptr ? parameter->type : Type::Number) {
    case Type::Keyword: return {.place = expr.place, .constant = Value(0)};
    case Type::NewItem: return expressions.compileDeclared(expr);
    case Type::Label: return expressions.compileLabel(expr);
    case Type::Function: return expressions.compileFunction(expr, parameter->takesTwo);
    case Type::Choice: {
      const bool isChoice =
          std::ranges::any_of(parameter->choices, [&](std::string_view c) { return sameWord(c, expr.place.text()); });
      if (!isChoice && expr.kind == Expr::Kind::Word && isNameLike(expr)) {
        Node passed = expressions.compileLabel(expr).operands[0];
        if (passed.op == Op::Local) return passed;  // a procedure's argument may hold the word
      }
      return {.place = expr.place, .constant = choiceOf(*parameter, expr.place.text(), expr.place)};
    }
    default: return expressions.compile(expr);
  }
}

Command::Option compileOption(const Expr& option, const Command& command, ExpressionCompiler& expressions) {
  const Statement& row = *command.statement;
  const Place key = option.operands[0].place;
  const Parameter* parameter = findByName(row.options, key.text());
  if (row.options.empty()) throw Error(option.place, "{} takes no options; to compare, write ==", row.name);
  if (parameter == nullptr) {
    const std::string hint = suggestion(key.text(), namesOf(row.options));
    throw Error(key, "{} has no option {}{}", row.name, key.text(),
                hint.empty() ? "; expected " + alternatives(namesOf(row.options)) : hint);
  }
  if (std::ranges::count(command.options, parameter, &Command::Option::parameter) > 0) {
    throw Error(key, "{} is given twice; remove one", parameter->name);
  }
  return {parameter, compileArgument(option.operands[1], parameter, expressions)};
}

Command compileCall(const Rows& rows, std::span<const Expr> arguments, Place line, ExpressionCompiler& expressions) {
  const auto options = std::ranges::find(arguments, Expr::Kind::Option, &Expr::kind);
  const std::span positional(arguments.begin(), options);
  Command command{&chooseRow(rows, positional, line)};

  command.positional.reserve(positional.size());
  for (size_t k = 0; k < positional.size(); ++k) {
    command.positional.push_back(compileArgument(positional[k], command.statement->parameterAt(k), expressions));
  }
  for (const Expr& option : std::span(options, arguments.end())) {
    if (option.kind != Expr::Kind::Option) {
      throw Error(option.place, "expected KEY = value, since options come last; an option's three numbers go in ( )");
    }
    command.options.push_back(compileOption(option, command, expressions));
  }
  Arguments unused;
  bindArguments(command, line, nullptr, unused);
  return command;
}

}  // namespace

Expr trailingName(const syntax::Line& line) {
  const Place word = line.words.back();
  return line.name ? *line.name : Expr{.kind = Expr::Kind::Word, .place = word, .token = word};
}

Command compileCommand(const syntax::Line& line, ExpressionCompiler& expressions) {
  using enum Statement::Syntax;
  const Rows whole = rowsNamed(wordsOf(line)),
             rows = whole.empty() ? rowsNamed(wordsOf(line, line.words.size() - 1)) : whole;
  if (rows.empty() || (whole.empty() && rows[0]->syntax != Bare && rows[0]->syntax != Assignment))
    refuseStatement(line);
  const Statement::Syntax syntax = rows[0]->syntax;
  const bool isEquation = line.arguments.size() == 1 && line.arguments[0].kind == Expr::Kind::Option;
  if (line.value.has_value() != (syntax == Assignment) || (syntax == Equation && !isEquation) ||
      (syntax == Assignment && (line.hasArguments || !whole.empty())) || (line.name && !whole.empty())) {
    throw Error(line.place, "expected {}", rows[0]->form());
  }
  if (syntax == Equation) return compileCall(rows, line.arguments[0].operands, line.place, expressions);
  if (!whole.empty()) return compileCall(rows, line.arguments, line.place, expressions);
  std::vector<Expr> arguments{trailingName(line)};
  arguments.insert(arguments.end(), line.arguments.begin(), line.arguments.end());
  if (line.value) arguments.push_back(*line.value);
  return compileCall(rows, arguments, line.place, expressions);
}

}  // namespace pawl
