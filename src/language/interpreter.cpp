#include "language/interpreter.hpp"

#include <cmath>

#include "language/binder.hpp"
#include "language/statements/families.hpp"
#include "results/stop_request.hpp"

namespace pawl {
namespace {

using Kind = Instruction::Kind;
using Effect = Statement::Effect;
using Role = Binding::Role;

constexpr size_t kDeepestCall = 1000;
constexpr uint64_t kMostTurns = 100'000'000;      // of loops and calls, between two runs
constexpr uint64_t kMostRehearsedRuns = 100'000;  // a loop round a RUN may be meant never to end

bool isAnalysis(const Instruction& instruction) {
  return instruction.kind == Kind::Command && instruction.command.statement->effect == Effect::Runs;
}

}  // namespace

const Arguments* Interpreter::runToFirstAnalysis() {
  const bool hasEnded = run(true);
  addControlFiles();
  if (hasEnded) return nullptr;
  rehearseRest();

  const Instruction& analysis = program_.code[current_];
  placingErrors([&] { bindArguments(analysis.command, analysis.place, &session_, arguments_); });
  isBound_ = true;
  return &arguments_;
}

void Interpreter::addControlFiles() {
  const uint32_t current = current_, next = std::exchange(at_.next, program_.controlsBegin);
  placingErrors([&] { runTo(program_.controlsEnd); });
  current_ = current, at_.next = next;
}

void Interpreter::ownState() {
  if (uncopied_ != nullptr) session_.state = *std::exchange(uncopied_, nullptr);
}

void Interpreter::runToEnd() { run(false); }

bool Interpreter::run(bool stopsAtAnalysis) {
  const auto end = static_cast<uint32_t>(program_.code.size());
  placingErrors([&] {
    while (at_.next < end && rehearsedRuns_ < kMostRehearsedRuns) {
      current_ = at_.next;
      if (stopsAtAnalysis && isAnalysis(program_.code[current_]) && !session_.variables.context.isMerged()) return;
      execute(program_.code[at_.next++]);
      if (!stopsAtAnalysis && (at_.turnsSinceRun == 0 || isStopRequested()) && at_.next < end) offerCheckpoint();
    }
  });
  if (at_.next < end) return false;
  checkEnd();
  return true;
}

void Interpreter::checkEnd() const {
  if (session_.doubt == Doubt::Names) return;
  for (const auto& [grouping, word] : {std::pair{session_.group, "GROUP"}, {session_.supergroup, "SUPERGROUP"}}) {
    if (grouping.open != kNone) throw Error(grouping.begunAt, "this is never closed; add END {}", word);
  }
  checkSettingsUsed(session_);
}

void Interpreter::explain(Error& error) const {
  error.placeAt(program_.code[current_].place);
  for (size_t k = at_.calls.size(); k-- > 0;) {
    const Instruction& site = program_.code[at_.calls[k]];
    error.addNote(site.place, fmt::format("in {}, {} from here", program_.procedures[site.jump].name,
                                          site.kind == Kind::Merge ? "merged" : "called"));
  }
}

void Interpreter::execute(const Instruction& instruction) {
  Evaluator& evaluator = session_.evaluator;
  switch (instruction.kind) {
    case Kind::Command: command(instruction); break;
    case Kind::Let:
    case Kind::LetGlobal:
      assign(instruction.nodes[0], evaluator.valueOf(instruction.nodes[1]), instruction.kind == Kind::LetGlobal);
      break;
    case Kind::Parameter:
      assign(instruction.nodes[0], declareParameter(session_, instruction, at_.overrides), false);
      break;
    case Kind::Branch: {
      const std::optional<bool> truth = evaluator.truthOf(instruction.nodes[0]);
      if (!truth) skipBlock(instruction);
      if (truth == false) at_.next = instruction.jump;
      break;
    }
    case Kind::Jump:
      if (instruction.jump < at_.next) countTurn();
      at_.next = instruction.jump;
      break;
    case Kind::ForStart: startLoop(instruction); break;
    case Kind::ForNext:
      countTurn();
      ++at_.loops.back().turn;
      enterLoop(instruction.jump);
      break;
    case Kind::Call: call(instruction); break;
    case Kind::Return: program_.code[at_.calls.back()].kind == Kind::Merge ? endMerge() : leave(); break;
    case Kind::ControlSystem:
    case Kind::When: readBlock(instruction); break;
    case Kind::BeginSubsystem: openSubsystem(instruction, instruction.nodes.data()); break;
    case Kind::EndSubsystem: closeSubsystem(); break;
    case Kind::Merge: merge(instruction); break;
  }
}

void Interpreter::command(const Instruction& instruction) {
  const Statement& statement = *instruction.command.statement;
  const Effect effect = statement.effect;
  if (effect == Effect::Runs && session_.variables.context.isMerged()) {
    endMergeAt(instruction);
    return;
  }
  const Certainty certainty = std::exchange(isBound_, false)
                                  ? Certainty::Known
                                  : bindArguments(instruction.command, instruction.place, &session_, arguments_);
  if (effect == Effect::Runs) at_.turnsSinceRun = 0, rehearsedRuns_ += session_.isRehearsal() ? 1 : 0;
  if (effect == Effect::Runs && session_.isRehearsal()) raiseDoubt(session_.doubtAfterRun);
  if (session_.isRehearsal() && !canRehearse(effect, certainty)) {
    skipCommand(effect);
    return;
  }
  if (effect >= Effect::Changes) ownState();
  statement.run(session_, arguments_);
  if (effect >= Effect::Changes) session_.areForcesStale = session_.isEdited = true;
}

bool Interpreter::assignLocal(const Node& target, const Value& value) {
  const Node& base = target.base();
  const std::string& word = program_.symbols[base.symbol];
  Binding& local = session_.variables.local(base.index);
  if (local.role == Role::ReadOuter) {
    throw Error(target.place,
                "this procedure has read the outer {0}, and LET would make a local one; write LET GLOBAL {0}, or "
                "choose another name",
                word);
  }
  if (&base == &target) {
    local = {Role::Variable, value};
    return true;
  }
  if (local.hasValue() && local.value.kind == Value::Kind::Name) {
    throw Error(target.place, "{} names something outside this procedure; write LET GLOBAL to set it", word);
  }
  if (local.role == Role::Unset) local.role = Role::Array;
  return false;
}

void Interpreter::assign(const Node& target, const Value& value, bool isGlobal) {
  Variables& variables = session_.variables;
  const Node& base = target.base();
  if (base.op == Op::Local && !isGlobal && !target.isDotted() && assignLocal(target, value)) return;
  if (Binding* known = target.op == Op::Global ? variables.quickVariable(target.symbol) : nullptr) {
    known->value = value;
    return;
  }
  std::optional<Name> name = session_.evaluator.nameOf(target);
  if (!name) {
    raiseDoubt(Doubt::Names);
    return;
  }
  if (isGlobal && name->isLocal) {
    throw Error(target.place,
                "{} is an argument that holds a value, so there is nothing outside to set; use the outer name",
                program_.symbols[base.symbol]);
  }
  if (isGlobal) name = variables.outerTarget(*name);
  Binding& binding = variables.at(*name);
  const bool isParticle =
      binding.role == Role::Unset && name->count > 0 && session_.resolve(*name).kind == Value::Kind::Item;
  if (binding.role == Role::Item && binding.value.isState()) {
    throw Error(target.place, "{0} is a STATE; change it with SET VALUE ({0} = ...)", variables.spell(*name));
  }
  if (isParticle ||
      (binding.role == Role::Item && session_.doubt != Doubt::Names && session_.model.exists(binding.value.item))) {
    throw Error(target.place, "{} is an item, and variables and items share one set of names; choose another",
                variables.spell(*name));
  }
  binding = {Role::Variable, value, variables.context.units};
}

void Interpreter::startLoop(const Instruction& instruction) {
  std::array<double, 3> bounds{0, 0, 1};
  Dimension of = dimension::kBare;
  for (size_t k = 1; k < instruction.nodes.size(); ++k) {
    const Value bound = session_.evaluator.numberOf(instruction.nodes[k]);
    bounds[k - 1] = bound.number();
    of = common(of, bound.dimension, instruction.nodes[k].place);
  }
  const auto [from, to, step] = bounds;
  if (std::isnan(from + to + step)) {
    skipBlock(instruction);
    return;
  }
  if (step == 0) throw Error(instruction.nodes[3].place, "the STEP of a loop cannot be 0; it would never end");
  constexpr double kRounding = 1e-9;  // so that 0 TO 0.3 STEP 0.1 reaches its end
  at_.loops.push_back({from, step, std::floor((to - from) / step + kRounding) + 1, 0, of});
  enterLoop(current_);
}

void Interpreter::enterLoop(uint32_t start) {
  const Instruction& head = program_.code[start];
  const Position::Loop& loop = at_.loops.back();
  if (loop.turn < loop.turns) {
    assign(head.nodes[0], Value(loop.from + loop.turn * loop.step, loop.dimension), false);
    at_.next = start + 1;
  } else {
    at_.loops.pop_back();
    at_.next = head.end;
  }
}

void Interpreter::call(const Instruction& instruction) {
  const Procedure& procedure = program_.procedures[instruction.jump];
  std::vector<Binding> slots(procedure.locals.size());
  for (size_t k = 0; k < instruction.nodes.size(); ++k)
    slots[k] = {Role::Variable, session_.evaluator.argument(instruction.nodes[k])};
  enter(procedure, std::move(slots));
}

void Interpreter::enter(const Procedure& procedure, std::vector<Binding> slots) {
  if (at_.calls.size() >= kDeepestCall) {
    throw Error("calls of {} nest more than {} deep; check that an IF ends the recursion", procedure.name,
                kDeepestCall);
  }
  countTurn();
  session_.variables.enter(procedure.locals, std::move(slots));
  at_.calls.push_back(current_);
  at_.next = procedure.begin;
}

void Interpreter::leave() {
  session_.variables.leave();
  current_ = at_.calls.back();
  at_.next = current_ + 1;
  at_.calls.pop_back();
}

void Interpreter::countTurn() {
  if (++at_.turnsSinceRun > kMostTurns) {
    throw Error("loops have turned {} times without a RUN; check that this one can end", kMostTurns);
  }
  // Before the first analysis nothing can be saved, so a model of any usual size is built to its end.
  if (at_.turnsSinceRun > kMostTurns / 10 && session_.state.cycles == 0 && isStopRequested())
    throw Error(Status::Stopped, "stopped {} before the first RUN; check that this loop can end", causeOfStop());
}

void Interpreter::offerCheckpoint() const {
  if (session_.isRehearsal() || (!isAnalysis(program_.code[current_]) && !isStopRequested())) return;
  if (session_.checkpoints != nullptr ? session_.checkpoints->offer(session_.state.time, {}) : isStopRequested())
    stopHere(session_);
}

}  // namespace pawl
