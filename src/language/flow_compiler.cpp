#include "language/flow_compiler.hpp"

#include <algorithm>

#include "base/words.hpp"
#include "language/command_compiler.hpp"
#include "language/loader.hpp"
#include "language/merge_compiler.hpp"

namespace pawl {
namespace {

using syntax::Expr;
using syntax::Line;
using Kind = Instruction::Kind;

std::string verbOf(const Line& line) { return line.kind == Line::Kind::Plain ? wordsOf(line, 1) : ""; }

void requireForm(bool holds, const Line& line, std::string_view form) {
  if (!holds) throw Error(line.place, "expected {}", form);
}

bool isOnlyWords(const Line& line) { return !line.name && !line.hasArguments && !line.value; }

bool hasDot(const Expr& name) {
  return name.kind == Expr::Kind::Component || (name.kind == Expr::Kind::Index && hasDot(name.operands[0]));
}

/// Whether it is a LET that would make its word a procedure's local.
bool setsOwnWord(const Line& line) {
  return verbOf(line) == "LET" && line.words.size() == 2 && !(line.name && hasDot(*line.name));
}

Kind closingOf(std::string_view word) {
  if (word == "FOR") return Kind::ForNext;
  if (word == "WHILE") return Kind::Jump;
  return word == "SUBSYSTEM" ? Kind::EndSubsystem : Kind::Return;
}

/// A file that is included twice defines the same things twice, which is no fault.
bool isSameText(Place a, Place b) { return a.offset == b.offset && a.source->text() == b.source->text(); }

/// Those that CREATE CURVE makes, or an option such as a cam's PRESSURE_CURVE.
void noteCurves(const Line& line, std::string_view opening, FileScope& file) {
  const auto note = [&](const syntax::Expr& name) {
    file.mayHaveCurves = true;
    file.curves.insert(upperCase(name.place.text()));
  };
  if (opening == "CREATE CURVE" && !line.arguments.empty()) note(line.arguments[0]);
  if (opening != "CREATE ELEMENT") return;
  for (const syntax::Expr& argument : line.arguments) {
    if (argument.kind == syntax::Expr::Kind::Option && upperCase(argument.operands[0].place.text()).ends_with("_CURVE"))
      note(argument.operands[1]);
  }
}

}  // namespace

void FlowCompiler::compile(std::span<Line> lines) {
  for (const Line& line : lines) errors_.attempt([&] { declare(line); });
  errors_.throwIfAny();
  for (size_t k = 0; k < lines.size(); ++k) {
    try {
      closeControlAtEndOfFile(lines[k].place.source);
      compileLine(lines[k], lines.subspan(k + 1));
    } catch (Error& error) {
      error.placeAt(lines[k].place);
      errors_.add(error);
    }
    lines[k] = {};
  }
  closeControlAtEndOfFile(nullptr);
  for (const Block& block : blocks_)
    errors_.add(Error(block.place, "this {0} is never closed; add END {0}", block.word));
}

/// Functions and procedures may be used above their definitions.
void FlowCompiler::declare(const Line& line) {
  const std::string verb = verbOf(line);
  FileScope& file = expressions_.file;
  const std::string opening = verb == "CREATE" || verb == "MERGE" || verb == "LOAD" ? wordsOf(line, 2) : "";
  program_.loadsNames |= opening == "LOAD STATE";
  file.mayHaveCurves |= opening == "MERGE MODEL" || !file.mergedFrom.empty();
  noteCurves(line, opening, file);
  if (verb != "FUNCTION" && verb != "PROCEDURE") return;
  const bool isFunction = verb == "FUNCTION";
  requireForm(line.words.size() == 2 && !line.name && line.value.has_value() == isFunction &&
                  (line.hasArguments || !isFunction),
              line, isFunction ? "FUNCTION name(a, b) = expression" : "PROCEDURE name(a, b)");
  const Place word = line.words[1];
  if (!isNameLike(trailingName(line))) expressions_.symbolOf(word);
  const size_t next = isFunction ? program_.functions.size() : program_.procedures.size();
  const auto [entry, isNew] =
      (isFunction ? expressions_.file.functions : procedures_).try_emplace(upperCase(word.text()), next);
  if (isNew && isFunction) program_.functions.push_back({line.arguments.size(), {}, word});
  if (isNew && !isFunction)
    program_.procedures.push_back(
        {.name = std::string(word.text()), .arguments = line.arguments.size(), .place = word});
  const Place first = isFunction ? program_.functions[entry->second].place : program_.procedures[entry->second].place;
  if (!isSameText(first, word))
    throw Error(word, "{} is already defined, at {}; rename one of them", word.text(), first.where());
}

void FlowCompiler::compileLine(const Line& line, std::span<const Line> following) {
  const std::string verb = verbOf(line), opening = line.kind == Line::Kind::Plain ? wordsOf(line, 2) : "";
  const bool isEnd = opening == "END IF" || opening == "END FOR" || opening == "END WHILE" ||
                     opening == "END PROCEDURE" || opening == "END SUBSYSTEM" || opening == "END WHEN" ||
                     opening == "END CONTROLSYSTEM";
  if (line.kind == Line::Kind::For) {
    openFor(line);
  } else if (line.kind == Line::Kind::While || line.kind == Line::Kind::If) {
    blocks_.push_back({line.kind == Line::Kind::If ? "IF" : "WHILE", line.place});
    addBranch(line);
  } else if (line.kind == Line::Kind::ElseIf || verb == "ELSE") {
    addClause(line);
  } else if (line.kind == Line::Kind::When || verb == "CONTROLSYSTEM") {
    openControl(line);
  } else if (isEnd) {
    close(line, std::string_view(opening).substr(4));
  } else if (verb == "LET" || verb == "PARAMETER") {
    compileAssignment(line, verb);
  } else if (verb == "FUNCTION") {
    compileFunction(line);
  } else if (verb == "PROCEDURE") {
    openProcedure(line, following);
  } else if (verb == "CALL") {
    compileCall(line);
  } else if (opening == "BEGIN SUBSYSTEM") {
    openSubsystem(line);
  } else if (opening == "MERGE MODEL") {
    std::vector<Node> nodes = compileMergeArguments(line, expressions_);
    emit(Kind::Merge, line.place).nodes = std::move(nodes);
    program_.code.back().end = here();
  } else if (opening != "BEGIN SCRIPT" && opening != "END SCRIPT") {
    Command command = compileCommand(line, expressions_);
    emit(Kind::Command, line.place).command = std::move(command);
  }
}

void FlowCompiler::compileAssignment(const Line& line, const std::string& verb) {
  const bool isGlobal = line.words.size() == 3 && wordsOf(line, 2) == "LET GLOBAL", isParameter = verb == "PARAMETER";
  if ((line.words.size() != 2 && !isGlobal) || !line.value || line.hasArguments || (isParameter && line.name)) {
    throw Error(line.place, "expected {} name = value", verb);
  }
  Node name =
      isGlobal ? expressions_.compileGlobal(trailingName(line)) : expressions_.compileDeclared(trailingName(line));
  if (isParameter && procedure_ != nullptr) checkParameterInProcedure(line, name);
  std::vector<Node> nodes;
  nodes.push_back(std::move(name));
  nodes.push_back(expressions_.compile(*line.value));
  emit(isParameter ? Kind::Parameter : isGlobal ? Kind::LetGlobal : Kind::Let, line.place).nodes = std::move(nodes);
}

void FlowCompiler::checkParameterInProcedure(const Line& line, const Node& name) const {
  const auto opening = std::ranges::find(blocks_, "PROCEDURE", &Block::word);
  if (std::ranges::find(opening, blocks_.end(), "SUBSYSTEM", &Block::word) == blocks_.end()) {
    throw Error(line.place, "a PARAMETER cannot stand in a procedure, other than after its BEGIN SUBSYSTEM; move it");
  }
  if (name.op == Op::Local) {
    throw Error(name.place, "{} is an argument or a local of {}, which would hide the parameter; rename one of them",
                name.place.text(), procedure_->name);
  }
}

void FlowCompiler::openSubsystem(const Line& line) {
  blocks_.push_back({"SUBSYSTEM", line.place, {here()}});
  std::vector<Node>& nodes = emit(Kind::BeginSubsystem, line.place).nodes;
  requireForm(line.words.size() == 3 && !line.hasArguments && !line.value, line, "BEGIN SUBSYSTEM name");
  nodes.push_back(expressions_.compileDeclared(trailingName(line)));
}

void FlowCompiler::openControl(const Line& line) {
  const bool isWhen = line.kind == Line::Kind::When;
  blocks_.push_back({isWhen ? "WHEN" : "CONTROLSYSTEM", line.place, {here()}});
  Instruction& head = emit(isWhen ? Kind::When : Kind::ControlSystem, line.place);
  if (isWhen && line.value) head.nodes.push_back(expressions_.compile(*line.value));
  if (!isWhen) head.command = compileCommand(line, expressions_);
}

/// sonar's control systems have no END.
void FlowCompiler::closeControlAtEndOfFile(const Source* next) {
  if (blocks_.empty() || blocks_.back().word != "CONTROLSYSTEM") return;
  while (next != nullptr && next != blocks_.back().place.source) next = next->includedFrom().source;
  if (next != nullptr) return;
  program_.code[blocks_.back().heads[0]].end = here();
  blocks_.pop_back();
}

std::vector<Symbol> FlowCompiler::argumentNames(const Line& line) {
  std::vector<Symbol> names;
  for (const Expr& argument : line.arguments) {
    if (argument.kind != Expr::Kind::Word) throw Error(argument.place, "expected a plain name for the argument");
    names.push_back(expressions_.symbolOf(argument.token));
    if (std::ranges::count(names, names.back()) > 1)
      throw Error(argument.place, "two arguments have this name; rename one");
  }
  return names;
}

void FlowCompiler::compileFunction(const Line& line) {
  if (procedure_ != nullptr) throw Error(line.place, "a FUNCTION cannot stand in a procedure; move it above");
  expressions_.scope = {argumentNames(line), line.arguments.size(), true};
  Function& function = program_.functions[expressions_.file.functions.at(upperCase(line.words[1].text()))];
  errors_.attempt([&] { function.body = expressions_.compile(line.value.value_or(Expr{})); });
  expressions_.scope = {};
}

void FlowCompiler::openProcedure(const Line& line, std::span<const Line> following) {
  if (procedure_ != nullptr) {
    throw Error(line.place, "a PROCEDURE cannot stand in another; close {} with END PROCEDURE first", procedure_->name);
  }
  blocks_.push_back({"PROCEDURE", line.place, {here()}});
  emit(Kind::Jump, line.place);
  procedure_ = &program_.procedures[procedures_.at(upperCase(line.words[1].text()))];
  procedure_->begin = here();
  std::vector<Symbol>& locals = procedure_->locals = argumentNames(line);
  int subsystems = 0;  // a LET in one sets the subsystem's variable
  for (const Line& inner : following) {
    const std::string opening = inner.kind == Line::Kind::Plain ? wordsOf(inner, 2) : "";
    if (opening == "END PROCEDURE") break;
    subsystems += opening == "BEGIN SUBSYSTEM" ? 1 : 0;
    subsystems -= opening == "END SUBSYSTEM" ? 1 : 0;
    if (inner.kind != Line::Kind::For && (subsystems > 0 || !setsOwnWord(inner))) continue;
    const Symbol symbol = program_.symbols.intern(inner.words.back().text());
    if (std::ranges::count(locals, symbol) == 0) locals.push_back(symbol);
  }
  expressions_.scope = {locals, procedure_->arguments};
}

void FlowCompiler::compileCall(const Line& line) {
  requireForm(line.words.size() == 2 && !line.name && !line.value, line, "CALL name(a, b)");
  const Place word = line.words[1];
  const auto found = procedures_.find(upperCase(word.text()));
  if (found == procedures_.end()) {
    std::vector<std::string_view> known;
    known.reserve(procedures_.size());
    for (const auto& [name, index] : procedures_) known.emplace_back(program_.procedures[index].name);
    const std::string hint = suggestion(word.text(), known);
    throw Error(word, "unknown procedure {}{}", word.text(), hint.empty() ? "; define it with PROCEDURE" : hint);
  }
  const Procedure& procedure = program_.procedures[found->second];
  if (line.arguments.size() != procedure.arguments) {
    throw Error(line.place, "expected {} argument{} for {}, found {}; it is defined at {}", procedure.arguments,
                procedure.arguments == 1 ? "" : "s", procedure.name, line.arguments.size(), procedure.place.where());
  }
  Instruction& call = emit(Kind::Call, line.place);
  call.jump = found->second;
  for (const Expr& argument : line.arguments) {
    call.nodes.push_back(isNameLike(argument) ? expressions_.compileDeclared(argument)
                                              : expressions_.compile(argument));
  }
}

void FlowCompiler::openFor(const Line& line) {
  blocks_.push_back({"FOR", line.place, {here()}});
  std::vector<Node>& nodes = emit(Kind::ForStart, line.place).nodes;
  nodes.push_back(expressions_.compileDeclared(trailingName(line)));
  for (const Expr& bound : line.arguments) nodes.push_back(expressions_.compile(bound));
}

void FlowCompiler::addBranch(const Line& line) {
  blocks_.back().heads.push_back(here());
  std::vector<Node>& nodes = emit(Kind::Branch, line.place).nodes;
  if (line.value) nodes.push_back(expressions_.compile(*line.value));
}

void FlowCompiler::addClause(const Line& line) {
  if (blocks_.empty() || blocks_.back().word != "IF" || blocks_.back().hasElse) {
    throw Error(line.place, "this ELSE belongs to no open IF; check the ENDs and the ELSEs above it");
  }
  Block& block = blocks_.back();
  block.exits.push_back(here());
  emit(Kind::Jump, line.place);
  program_.code[block.heads.back()].jump = here();
  block.hasElse = line.kind != Line::Kind::ElseIf;
  block.hasElse ? requireForm(line.words.size() == 1 && isOnlyWords(line), line, "ELSE on a line of its own")
                : addBranch(line);
}

void FlowCompiler::close(const Line& line, std::string_view word) {
  if (std::ranges::count(blocks_, word, &Block::word) == 0)
    throw Error(line.place, "this END {0} closes no {0}; remove it", word);
  for (; blocks_.back().word != word; blocks_.pop_back()) {
    errors_.add(Error(line.place, "expected END {0} first, for the {0} on line {1}", blocks_.back().word,
                      blocks_.back().place.line()));
  }
  const Block block = std::move(blocks_.back());
  blocks_.pop_back();
  if (word != "IF" && word != "WHEN" && word != "CONTROLSYSTEM")
    emit(closingOf(word), block.place).jump = block.heads[0];
  if (!block.hasElse) program_.code[block.heads.back()].jump = here();
  for (const uint32_t head : block.heads) program_.code[head].end = here();
  for (const uint32_t exit : block.exits) program_.code[exit].jump = here();
  if (word == "PROCEDURE") {
    std::exchange(procedure_, nullptr)->end = here();
    expressions_.scope = {};
  }
  requireForm(line.words.size() == 2 && isOnlyWords(line), line, fmt::format("END {} on a line of its own", word));
}

}  // namespace pawl
