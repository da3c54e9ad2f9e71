// What a rehearsal does with the parts of a macro that depend on results: it skips them, and forgets what they touch.

#include <algorithm>

#include "language/interpreter.hpp"

namespace pawl {

using Kind = Instruction::Kind;
using Effect = Statement::Effect;
using Role = Binding::Role;

void Interpreter::rehearseRest() {
  State state = std::exchange(session_.state, {});
  Session copy(program_, session_, nullptr, 1);
  session_.state = std::move(state);
  Interpreter rehearsal(copy, at_);
  rehearsal.uncopied_ = &session_.state;
  rehearsal.runToEnd();
}

void Interpreter::raiseDoubt(Doubt doubt) {
  session_.doubt = std::max(session_.doubt, doubt);
  session_.evaluator.distrustsIndexed = session_.doubt == Doubt::Names;
}

bool Interpreter::canRehearse(Effect effect, Certainty certainty) {
  if (certainty == Certainty::Unknown || effect == Effect::Fills) return false;
  if (effect == Effect::Changes) return certainty == Certainty::Known && session_.doubt == Doubt::None;
  if (effect != Effect::Builds) return true;
  if (session_.doubt == Doubt::Names) return false;
  if (certainty == Certainty::Known) return true;

  // Where an item is, or how large, has no bearing on its name.
  raiseDoubt(Doubt::Properties);
  for (std::vector<Argument>* list : {&arguments_.positional, &arguments_.options}) {
    for (Argument& argument : *list) {
      const double standIn = argument.parameter->range.holds(0) ? 1e-100 : 1;
      for (int axis = 0; argument.value.isNumeric() && axis < 3; ++axis) {
        if (std::isnan(argument.value.vector[axis])) argument.value.vector[axis] = standIn;
      }
    }
  }
  return true;
}

void Interpreter::skipCommand(Effect effect) {
  if (effect == Effect::Runs) {
    for (Track& track : session_.instruments.tracks) track.hasRun = true;
    at_.turnsSinceRun = 0;
    raiseDoubt(session_.doubtAfterRun);
    if (session_.variables.context.isMerged()) raiseDoubt(Doubt::Names);  // the merge may have ended here
  } else if (effect != Effect::Reports) {
    raiseDoubt(doubtFrom(effect));
  }
}

void Interpreter::skipBlock(const Instruction& head) {
  if (!session_.isRehearsal()) throw Error("this depends on a value that is not defined");
  std::vector<bool> isProcedureSkipped(program_.procedures.size());
  skip(current_, head.end, true, isProcedureSkipped);
  at_.next = head.end;
}

void Interpreter::forget(const Node& target, bool isGlobal, bool isSameFrame) {
  const Node& base = target.base();
  const bool isLocal = base.op == Op::Local && !isGlobal && !target.isDotted();
  if (target.op == Op::Global) {
    Variables& variables = session_.variables;
    const Name own = variables.own(target.symbol);
    variables.at(isGlobal ? variables.outerTarget(own) : own) = {Role::Variable, {}};
  } else if (target.op != Op::Local || isGlobal) {
    raiseDoubt(Doubt::Names);
  }
  if (!isLocal || !isSameFrame) return;
  Binding& local = session_.variables.local(base.index);
  if (&base == &target) local = {Role::Variable, {}};
  if (local.role == Role::Unset) local.role = Role::Array;
}

void Interpreter::skip(uint32_t begin, uint32_t end, bool isSameFrame, std::vector<bool>& isProcedureSkipped) {
  for (const Instruction& instruction : std::span(program_.code).subspan(begin, end - begin)) {
    const Kind kind = instruction.kind;
    if (kind == Kind::BeginSubsystem || kind == Kind::Merge || kind == Kind::ControlSystem) raiseDoubt(Doubt::Names);
    if (kind == Kind::Let || kind == Kind::LetGlobal || kind == Kind::Parameter || kind == Kind::ForStart) {
      forget(instruction.nodes[0], kind == Kind::LetGlobal, isSameFrame);
    } else if ((kind == Kind::Call || kind == Kind::Merge) && !isProcedureSkipped[instruction.jump]) {
      isProcedureSkipped[instruction.jump] = true;
      skip(program_.procedures[instruction.jump].begin, program_.procedures[instruction.jump].end, false,
           isProcedureSkipped);
    } else if (kind == Kind::Command) {
      skipCommand(instruction.command.statement->effect);
    }
  }
}

}  // namespace pawl
