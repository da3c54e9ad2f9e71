// A macro as a whole: its units, and what the command line adds.

#include "language/compiler.hpp"

#include <algorithm>
#include <set>

#include "base/words.hpp"
#include "language/flow_compiler.hpp"
#include "language/loader.hpp"

namespace pawl {
namespace {

using syntax::Line;

bool startsWith(const Line& line, std::string_view twoWords) {
  return line.kind == Line::Kind::Plain && wordsOf(line, 2) == twoWords;
}

/// Units must be known before any literal is compiled.
void chooseUnits(std::span<const Line> lines, Program& program) {
  program.units = findByName(unitSystems(), "cm_g_us");
  bool isFirst = true;
  for (const Line& line : lines) {
    if (startsWith(line, "SET UNITS")) {
      const UnitSystem* named =
          line.arguments.size() == 1 ? findByName(unitSystems(), line.arguments[0].place.text()) : nullptr;
      const bool isIncluded = line.place.source->includedFrom().source != nullptr;
      if (isFirst) {
        program.units = named != nullptr ? named : program.units;  // its row in the table reports a wrong word
        program.statesUnits = true;
      } else if (!isIncluded) {
        throw Error(line.place, "SET UNITS comes once, before any other statement; move it to the top");
      } else if (named != program.units) {
        throw Error(line.place,
                    "an included file is in the macro's units, {}; remove this line and give its numbers units",
                    program.units->name);
      }
    }
    isFirst = isFirst && startsWith(line, "BEGIN SCRIPT");
  }
}

const Instruction* firstAnalysis(const Program& program) {
  const auto found = std::ranges::find_if(program.code, [](const Instruction& instruction) {
    return instruction.kind == Instruction::Kind::Command &&
           instruction.command.statement->effect == Statement::Effect::Runs;
  });
  return found != program.code.end() ? &*found : nullptr;
}

Node compileSetting(const Source& value, const Node& fallback, ExpressionCompiler& expressions) {
  const bool isText = fallback.op == Op::Constant && fallback.constant.kind == Value::Kind::Text;
  if (!isText || value.text().starts_with('"')) return expressions.compile(syntax::parseExpression(value));
  const Place whole = value.at(0, value.text().size() - 1);  // the shell has taken the quotes
  return {.place = whole, .constant = Value(whole)};
}

void applySetting(const std::string& setting, Program& program, ExpressionCompiler& expressions) {
  const size_t equals = setting.find('=');
  if (equals == std::string::npos) throw Error("expected NAME=VALUE after --set, found \"{}\"", setting);
  std::string name = setting.substr(0, equals);
  std::erase(name, ' ');
  const Source& value = program.arguments.emplace_back("--set " + name, setting.substr(equals + 1));

  std::vector<std::string_view> known;
  for (Instruction& instruction : program.code) {
    if (instruction.kind != Instruction::Kind::Parameter) continue;
    known.emplace_back(program.symbols[instruction.nodes[0].symbol]);
    if (!sameWord(known.back(), name)) continue;
    if (instruction.nodes.size() > 2) throw Error("--set gives {} twice; remove one", name);
    instruction.nodes.push_back(compileSetting(value, instruction.nodes[1], expressions));
  }
  if (std::ranges::any_of(known, [&](std::string_view parameter) { return sameWord(parameter, name); })) return;
  const std::string hint = known.empty() ? "; it has none, so declare one with PARAMETER" : suggestion(name, known);
  throw Error("--set: the macro has no PARAMETER named {}{}", name,
              hint.empty() ? "; expected " + alternatives(known) : hint);
}

Line runLine(const std::string& until, Program& program) {
  const Source& word = program.arguments.emplace_back("--until", "RUN");
  const Source& value = program.arguments.emplace_back("--until", until);
  syntax::Expr duration = syntax::parseExpression(value);
  return {.place = duration.place, .words = {word.at(0, 3)}, .arguments = {duration}, .hasArguments = true};
}

}  // namespace

std::unique_ptr<Program> compileMacro(const MacroInput& input) {
  auto program = std::make_unique<Program>();
  std::vector<Line> lines = loadLines(input.file, *program);
  chooseUnits(lines, *program);

  ErrorList errors;
  ExpressionCompiler expressions(*program);
  FlowCompiler flow(*program, expressions, errors);
  flow.compile(lines);
  errors.throwIfAny();  // a line that failed may have been the one to declare a name

  if (const Instruction* analysis = firstAnalysis(*program)) {
    if (input.until)
      throw Error(analysis->place,
                  "--until is for a macro without a RUN; make this duration a PARAMETER and use --set");
    if (!program->statesUnits) {
      throw Error(
          analysis->place,
          "a macro that runs must say what its numbers mean; start it with SET UNITS (m_kg_s), or another system");
    }
  }
  if (input.until) {
    Line run = runLine(*input.until, *program);
    flow.compile({&run, 1});
  }
  for (const std::string& setting : input.settings)
    errors.attempt([&] { applySetting(setting, *program, expressions); });
  expressions.checkNames(errors);
  errors.throwIfAny();
  return program;
}

}  // namespace pawl
