// How the interpreter opens and closes subsystems and merged files.

#include "language/interpreter.hpp"
#include "language/merge_compiler.hpp"

namespace pawl {

bool Interpreter::openSubsystem(const Instruction& head, const Node* name) {
  const std::optional<Name> prefix = name != nullptr ? session_.evaluator.nameOf(*name) : std::nullopt;
  if (session_.doubt == Doubt::Names || (name != nullptr && !prefix)) {
    skipBlock(head);
    return false;
  }
  Variables& variables = session_.variables;
  Context inner = variables.context;
  inner.subsystem =
      session_.subsystems.add(session_.model, prefix ? variables.spell(*prefix) : program_.procedures[head.jump].name);
  const Item set{ItemKind::Supergroup, inner.subsystem};
  if (prefix) {
    session_.declare(*prefix, name->place, set);
    inner.owner = variables.asOwner(*prefix);
  } else {
    session_.subsystems.enrol(session_.model, set, variables.context.subsystem);
  }
  at_.openings.push_back({variables.context, at_.loops.size(), at_.calls.size(), at_.overrides.size(),
                          head.kind == Instruction::Kind::Merge});
  variables.context = inner;
  return true;
}

void Interpreter::closeSubsystem() {
  session_.variables.context = at_.openings.back().outer;
  at_.openings.pop_back();
}

void Interpreter::merge(const Instruction& instruction) {
  Variables& variables = session_.variables;
  const std::vector<Node>& nodes = instruction.nodes;
  const Node* name = nullptr;
  std::vector<Override> overrides;
  for (size_t k = 1; k < nodes.size(); k += 2) {
    if (isMergeName(nodes[k].place)) {
      name = &nodes[k + 1];
      continue;
    }
    const std::optional<Name> key = session_.evaluator.nameOf(nodes[k]);
    if (!key) raiseDoubt(Doubt::Names);
    const Value value = session_.evaluator.valueOf(nodes[k + 1]);
    overrides.push_back(
        {key ? variables.spell(*key) : "", value, variables.context.units, nodes[k].place, nodes[k + 1].place});
  }
  const size_t hostPrefix = variables.openPrefix().size();
  if (!openSubsystem(instruction, name)) return;
  for (Override& given : overrides) {  // their indices were the host's, but their prefix is the new subsystem's
    given.name.replace(0, hostPrefix, variables.openPrefix());
    at_.overrides.push_back(std::move(given));
  }
  const Procedure& file = program_.procedures[instruction.jump];
  Context& context = variables.context;
  context.fileOwner = context.owner, context.merge = context.subsystem, context.units = variables.idOf(*file.units);
  at_.openings.back().selected.swap(session_.selected), session_.selection = kNone;
  enter(file, {});
}

void Interpreter::endMerge() {
  while (!at_.openings.back().isMerge) closeSubsystem();
  const Position::Opening opening = at_.openings.back();
  while (at_.calls.size() > opening.calls) leave();
  at_.loops.resize(opening.loops);
  session_.selected = opening.selected, session_.selection = kNone;
  closeSubsystem();
  if (session_.doubt != Doubt::Names) checkOverridesUsed(session_, std::span(at_.overrides).subspan(opening.overrides));
  at_.overrides.resize(opening.overrides);
}

void Interpreter::endMergeAt(const Instruction& analysis) {
  if (!session_.isRehearsal()) {
    session_.output->note("merges", fmt::format("{}: {} is merged up to this {}", analysis.place.where(),
                                                session_.model.sets[session_.variables.context.merge].name,
                                                analysis.command.statement->name));
  }
  endMerge();
}

}  // namespace pawl
