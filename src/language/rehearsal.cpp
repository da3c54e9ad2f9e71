// What a rehearsal does with the parts of a macro that depend on results: it skips them, and forgets what they touch.

#include <algorithm>

#include "language/interpreter.hpp"

namespace pawl {

using Kind = Instruction::Kind;
using Effect = Statement::Effect;
using Role = Binding::Role;

void Interpreter::raiseDoubt(Doubt doubt) {
  session_.doubt = std::max(session_.doubt, doubt);
  session_.evaluator.distrustsIndexed = session_.doubt == Doubt::Names;
}

void Interpreter::skipCommand(Effect effect) {
  if (effect == Effect::Runs) {
    for (Track& track : session_.instruments.tracks) track.hasRun = true;
    at_.turnsSinceRun = 0;
  } else if (effect != Effect::Reports) {
    raiseDoubt(effect == Effect::Changes ? Doubt::Properties : Doubt::Names);
  }
}

void Interpreter::skipBlock(const Instruction& head) {
  if (!session_.isRehearsal()) throw Error("this depends on a value that is not defined");
  std::vector<bool> isProcedureSkipped(program_.procedures.size());
  skip(current_, head.end, true, isProcedureSkipped);
  at_.next = head.end;
}

void Interpreter::skip(uint32_t begin, uint32_t end, bool isSameFrame, std::vector<bool>& isProcedureSkipped) {
  for (const Instruction& instruction : std::span(program_.code).subspan(begin, end - begin)) {
    const Kind kind = instruction.kind;
    if (kind == Kind::Let || kind == Kind::LetGlobal || kind == Kind::Parameter || kind == Kind::ForStart) {
      const Node& target = instruction.nodes[0];
      if (target.op == Op::Global) {
        session_.variables.global(target.symbol) = {Role::Variable, {}};
      } else if (target.op == Op::Indexed || kind == Kind::LetGlobal) {
        raiseDoubt(Doubt::Names);
      } else if (isSameFrame) {
        session_.variables.local(target.index) = {Role::Variable, {}};
      }
    } else if (kind == Kind::Call && !isProcedureSkipped[instruction.jump]) {
      isProcedureSkipped[instruction.jump] = true;
      skip(program_.procedures[instruction.jump].begin, program_.procedures[instruction.jump].end, false,
           isProcedureSkipped);
    } else if (kind == Kind::Command) {
      skipCommand(instruction.command.statement->effect);
    }
  }
}

}  // namespace pawl
