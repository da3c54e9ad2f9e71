// How the interpreter reads a control system or a WHEN block: once, at its statement. Loops, calls and conditions that
// are already known are followed as ever. All else becomes actions, and both sides of a live condition are read.

#include "language/interpreter.hpp"

namespace pawl {

using Kind = Instruction::Kind;
using Type = Parameter::Type;

void Interpreter::runTo(uint32_t end) {
  for (const size_t depth = at_.calls.size(); at_.calls.size() > depth || at_.next < end;) {
    current_ = at_.next++;
    block_ ? executeInBlock(program_.code[current_]) : execute(program_.code[current_]);
  }
}

void Interpreter::readBlock(const Instruction& head) {
  const bool isWhen = head.kind == Kind::When;
  if (!isWhen) bindArguments(head.command, head.place, &session_, arguments_);
  if (session_.doubt == Doubt::Names || (!isWhen && !arguments_[0].value.isDefined())) {
    skipBlock(head);
    return;
  }
  ownState();
  const std::optional<double> interval = isWhen ? std::nullopt : arguments_.number("EVERY");
  const Control::Timing timing = isWhen     ? Control::Timing::When
                                 : interval ? Control::Timing::Sampled
                                            : Control::Timing::EveryCycle;
  block_ = std::make_unique<Block>(
      Block{ControlWriter(session_, isWhen ? "" : session_.spell(arguments_[0]), timing, interval.value_or(0)),
            session_.variables.depth()});
  if (!isWhen) session_.declare(arguments_[0], block_->writer.item());
  isWhen ? readFork(head, session_.evaluator.freeze(head.nodes[0])) : runTo(head.end);

  block_->writer.finish();
  for (const auto& [name, cell] : block_->cells) {
    if (!name.isLocal || name.owner <= block_->depth) session_.variables.at(name) = {};
  }
  block_.reset();
}

void Interpreter::executeInBlock(const Instruction& instruction) {
  Evaluator& evaluator = session_.evaluator;
  switch (instruction.kind) {
    case Kind::Command: commandInBlock(instruction); return;
    case Kind::Let:
    case Kind::LetGlobal: letInBlock(instruction); return;
    case Kind::Call: callInBlock(instruction); return;
    case Kind::When: readFork(instruction, evaluator.freeze(instruction.nodes[0])); return;
    case Kind::Branch:
      if (const Node condition = evaluator.freeze(instruction.nodes[0]); condition.op != Op::Constant) {
        readFork(instruction, condition);
        return;
      }
      break;
    case Kind::ForStart:
      for (const Node& bound : std::span(instruction.nodes).subspan(1)) {
        if (evaluator.freeze(bound).op != Op::Constant)
          throw Error(bound.place, "a loop's bounds cannot change during a run; use IF in it");
      }
      break;
    case Kind::Jump:
    case Kind::ForNext:
    case Kind::Return: break;
    default:
      throw Error("this cannot stand in a control system or a WHEN block; move it above, or close the block with END");
  }
  execute(instruction);
}

void Interpreter::readFork(const Instruction& head, const Node& condition) {
  const bool isEdge = head.kind == Kind::When;
  const uint32_t other = isEdge ? head.end : head.jump;
  const Instruction& last = program_.code[other - 1];
  if (!isEdge && last.kind == Kind::Jump && last.jump == current_) {
    throw Error(condition.place, "a WHILE cannot wait for the run; use IF, which is tested each time, or WHEN");
  }
  // What a LET on one side gave is known only on that side. Elsewhere it must be read from its cell.
  const auto readSide = [&](uint32_t end) {
    const size_t before = block_->constants.size();
    runTo(end);
    for (const auto& [name, kept] : std::span(block_->constants).subspan(before)) {
      if (!name.isLocal || name.owner <= session_.variables.depth()) session_.variables.at(name).value = kept;
    }
    block_->constants.resize(before);
  };
  uint32_t fork = block_->writer.fork(condition, isEdge, head.place);
  readSide(other);
  if (other < head.end) {
    fork = block_->writer.otherwise(fork), at_.next = other;
    readSide(head.end);
  }
  block_->writer.join(fork);
}

void Interpreter::letInBlock(const Instruction& instruction) {
  Variables& variables = session_.variables;
  const Node &target = instruction.nodes[0], value = session_.evaluator.freeze(instruction.nodes[1]);
  const bool isGlobal = instruction.kind == Kind::LetGlobal;
  const bool isFresh =
      target.base().op == Op::Local && !isGlobal && variables.local(target.base().index).role == Binding::Role::Unset;
  if (isFresh) assign(target, Value(0), false);
  std::optional<Name> name = session_.evaluator.nameOf(target);
  if (!name) {
    raiseDoubt(Doubt::Names);
    return;
  }
  if (isGlobal && !name->isLocal) name = variables.outerTarget(*name);
  const bool isOuter = !name->isLocal || name->owner <= block_->depth;
  if (!isFresh && isOuter && variables.find(*name) != nullptr && !block_->cells.contains(*name)) {
    throw Error(target.place,
                "{0} was set outside this block, and LET cannot change it during a run; make it with STATE {0} = ..., "
                "and change it with SET VALUE ({0} = ...)",
                variables.spell(*name));
  }
  const Value kept = block_->writer.keep(value, block_->cells.try_emplace(*name, kNone).first->second);
  const bool isConstant = value.op == Op::Constant;
  if (isConstant && !value.constant.isNumeric() && value.constant.isDefined() && block_->writer.isConditional()) {
    throw Error(value.place, "which item or string this is cannot change during a run; name it where it is used");
  }
  assign(target, isConstant ? value.constant : kept, isGlobal);
  if (isConstant) block_->constants.emplace_back(*name, kept);
}

void Interpreter::callInBlock(const Instruction& instruction) {
  const Procedure& procedure = program_.procedures[instruction.jump];
  std::vector<Binding> slots(procedure.locals.size());
  for (size_t k = 0; k < instruction.nodes.size(); ++k) {
    const Node& node = instruction.nodes[k];
    const Node frozen =
        node.isName() ? Node{.constant = session_.evaluator.argument(node)} : session_.evaluator.freeze(node);
    uint32_t cell = kNone;
    slots[k] = {Binding::Role::Variable,
                frozen.op == Op::Constant ? frozen.constant : block_->writer.keep(frozen, cell)};
  }
  enter(procedure, std::move(slots));
}

void Interpreter::commandInBlock(const Instruction& instruction) {
  const Statement& statement = *instruction.command.statement;
  if (statement.effect == Statement::Effect::Runs) {
    throw Error("{} cannot stand in a control system or a WHEN block; close the block with END first", statement.name);
  }
  if (statement.name.find("SELECT ") != std::string_view::npos)
    throw Error("a block reads SELECTION once, so it cannot change that; move this above the block");
  bool isLaw = false,
       mustPrecede = statement.syntax == Statement::Syntax::Assignment || statement.name == "CREATE CURVE";
  Command::forEachArgument(instruction.command, [&](const Node&, const Parameter* parameter) {
    isLaw |= parameter != nullptr && parameter->isLive();
    mustPrecede |= parameter != nullptr && parameter->type == Type::Function;
  });
  mustPrecede |= statement.effect == Statement::Effect::Declares;
  if (!block_->writer.isConditional() && (isLaw || mustPrecede)) {  // it holds all through the run anyway
    command(instruction);
  } else if (mustPrecede) {
    throw Error("this {} cannot be made during a run; move it above the block", statement.name);
  } else {
    block_->writer.add(instruction.command, instruction.place);
  }
}

}  // namespace pawl
