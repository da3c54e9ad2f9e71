#include "language/seeds.hpp"

#include "base/words.hpp"
#include "state/state.hpp"

namespace pawl {

syntax::Line defaultSeedLine(Program& program) {
  const Source& words = program.arguments.emplace_back("--repeats", "SET SEED");
  const Source& value = program.arguments.emplace_back("--repeats", std::to_string(State().random.state));
  const syntax::Expr seed = syntax::parseExpression(value);
  return {.place = seed.place, .words = {words.at(0, 3), words.at(4, 4)}, .arguments = {seed}, .hasArguments = true};
}

void shiftSeeds(Program& program, uint32_t shift) {
  for (Instruction& instruction : program.code) {
    if (instruction.kind != Instruction::Kind::Command) continue;
    Command::forEachArgument(instruction.command, [&](Node& seed, const Parameter* parameter) {
      if (parameter == nullptr || !sameWord(parameter->name, "seed")) return;
      Node sum{.op = Op::Add, .depth = static_cast<uint16_t>(seed.depth + 1), .place = seed.place};
      sum.operands = {seed, {.place = seed.place, .constant = Value(static_cast<double>(shift))}};
      seed = std::move(sum);
    });
  }
}

}  // namespace pawl
