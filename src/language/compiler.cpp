// A macro as a whole: its units, and what the command line adds.

#include "language/compiler.hpp"

#include <algorithm>

#include "language/flow_compiler.hpp"
#include "language/loader.hpp"
#include "language/merge_compiler.hpp"
#include "language/parameters.hpp"
#include "language/plugin_runs.hpp"
#include "language/seeds.hpp"

namespace pawl {
namespace {

using syntax::Line;

const Instruction* firstAnalysis(const Program& program) {
  const auto found = std::ranges::find_if(program.code, [](const Instruction& instruction) {
    return instruction.kind == Instruction::Kind::Command &&
           instruction.command.statement->effect == Statement::Effect::Runs;
  });
  return found != program.code.end() ? &*found : nullptr;
}

Line runLine(const std::string& until, Program& program) {
  const Source& word = program.arguments.emplace_back("--until", "RUN");
  const Source& value = program.arguments.emplace_back("--until", until);
  syntax::Expr duration = syntax::parseExpression(value);
  return {.place = duration.place, .words = {word.at(0, 3)}, .arguments = {duration}, .hasArguments = true};
}

/// Their code stands behind a jump, for the interpreter to come back to.
void compileControlFiles(const MacroInput& input, Program& program, FlowCompiler& flow) {
  if (input.controls.empty()) return;
  program.code.push_back({Instruction::Kind::Jump});
  program.controlsBegin = static_cast<uint32_t>(program.code.size());
  for (const std::filesystem::path& file : input.controls) {
    std::vector<Line> lines = loadLines(file, program);
    const auto opensBlock = [](const Line& line) {
      return line.kind == Line::Kind::When || wordsOf(line, 1) == "CONTROLSYSTEM";
    };
    if (std::ranges::none_of(lines, opensBlock))
      throw Error("--control: {} holds no control system; start it with CONTROLSYSTEM name", file.string());
    if (const UnitSystem* stated = statedUnits(lines); stated != nullptr && stated != program.units) {
      throw Error(lines[0].place,
                  "a control file is in the macro's units, {}; remove this line and give its numbers units",
                  program.units->name);
    }
    flow.compile(lines);
  }
  program.code[program.controlsBegin - 1].jump = program.controlsEnd = static_cast<uint32_t>(program.code.size());
}

}  // namespace

std::unique_ptr<Program> compileMacro(const MacroInput& input) {
  auto program = std::make_unique<Program>();
  program->inputs = input.files;
  std::vector<Line> lines = loadLines(input.file, *program);
  const UnitSystem* stated = statedUnits(lines);
  program->units = stated != nullptr ? stated : &sonarUnits();
  program->statesUnits = stated != nullptr;
  if (input.seedShift > 0) lines.insert(lines.begin(), defaultSeedLine(*program));
  loadPlugins(input.plugins, *program);

  ErrorList errors;
  ExpressionCompiler expressions(*program);
  FlowCompiler flow(*program, expressions, errors);
  flow.compile(lines);
  if (errors.isEmpty()) compileControlFiles(input, *program, flow);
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
  compileMerges(*program, expressions);
  if (input.seedShift > 0) shiftSeeds(*program, input.seedShift);
  for (const std::string& setting : input.settings) errors.attempt([&] { addSetting(setting, *program, expressions); });
  expressions.checkNames(errors);
  errors.throwIfAny();
  return program;
}

}  // namespace pawl
