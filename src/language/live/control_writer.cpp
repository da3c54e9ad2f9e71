#include "language/live/control_writer.hpp"

#include <algorithm>

#include "language/binder.hpp"
#include "language/session.hpp"
#include "language/statements/setting.hpp"

namespace pawl {
namespace {

using Kind = Action::Kind;
using Type = Parameter::Type;

class BlockLowering : public Lowering {
 public:
  BlockLowering(Session& owner, const ControlWriter& writer) : Lowering(owner) { knowsInterval = !writer.isWhen(); }
};

/// A name, a choice or a law as it stands now. Nothing for an argument that is a value.
std::optional<Node> settled(Session& session, const Node& node, const Parameter& parameter) {
  Evaluator& evaluator = session.evaluator;
  if (parameter.type == Type::Target) return evaluator.freeze(node);
  if (parameter.isLive()) {
    Lowering lowering(session);
    lowering.knowsEach = parameter.knowsEach;
    const Typed law = lowering.numeric(node);
    session.lowered.push_back(lowering.builder.finish(law.outputs()));
    return Node{Op::Lowered, 1, static_cast<uint32_t>(session.lowered.size() - 1), 0, node.place, {}, law.sample};
  }
  if (parameter.type != Type::NewItem && parameter.type != Type::Choice && parameter.type != Type::Label) return {};
  return Node{.place = node.place, .constant = fetchWord(session, node, parameter)};
}

}  // namespace

ControlWriter::ControlWriter(Session& session, std::string name, Control::Timing timing, double interval)
    : session_(session), index_(static_cast<uint32_t>(session.model.controls.size())) {
  session.model.controls.push_back({std::move(name), timing, interval, session.state.addCells(1, -1 - interval)});
}

Control& ControlWriter::control() const { return session_.model.controls[index_]; }

Action& ControlWriter::emit(Kind kind, Place place, Formula formula, uint32_t target) {
  constexpr size_t kMostActions = 1'000'000;
  if (control().actions.size() >= kMostActions) {
    throw Error(place,
                "a block may hold at most {} statements once its loops are written out; use CREATE FIELD or SUM_OVER",
                kMostActions);
  }
  return control().actions.emplace_back(Action{kind, place, std::move(formula), target});
}

uint32_t ControlWriter::fork(const Node& frozen, bool isEdge, Place place) {
  BlockLowering lowering(session_, *this);
  const Term condition = lowering.numberIn(frozen).terms[0];
  // An edge starts as true, so that a condition must first be seen false.
  emit(isEdge ? Kind::Edge : Kind::Branch, place, lowering.builder.finish(condition),
       isEdge ? session_.state.addCells(1, 1) : 0);
  ++openForks_;
  return static_cast<uint32_t>(control().actions.size() - 1);
}

uint32_t ControlWriter::otherwise(uint32_t fork) {
  emit(Kind::Jump, control().actions[fork].place);
  control().actions[fork].jump = static_cast<uint32_t>(control().actions.size());
  return control().actions[fork].jump - 1;
}

void ControlWriter::join(uint32_t fork) {
  control().actions[fork].jump = static_cast<uint32_t>(control().actions.size());
  --openForks_;
}

Value ControlWriter::keep(const Node& frozen, uint32_t& cell) {
  BlockLowering lowering(session_, *this);
  const Typed value = lowering.part(frozen);
  if (!value.sample.isNumeric()) return value.sample;
  if (cell == kNone) cell = session_.state.addCells(3);
  const Dimension of = value.sample.dimension;
  emit(Kind::Assign, frozen.place, lowering.builder.finish(value.scaled(session_.toModelUnits(of)).outputs()), cell);
  std::vector<StateVariable>& states = session_.model.states;
  states.push_back({"", cell, value.sample.isVector(), of});
  return Value(Item{ItemKind::State, static_cast<uint32_t>(states.size() - 1)});
}

void ControlWriter::add(const Command& command, Place place) {
  if (command.statement->name == "STOP") {
    emit(Kind::Stop, place);
  } else if (command.statement->name != "SET VALUE" || !addSetting(command, place)) {
    defer(command, place);
  }
}

bool ControlWriter::addSetting(const Command& command, Place place) {
  const std::optional<Target> target = targetOf(session_, command.positional[0]);
  BlockLowering lowering(session_, *this);
  const Typed value = lowering.numeric(command.positional[1]);
  if (!target || value.isUnknown()) return true;
  target->check(value.sample, command.positional[1].place);
  const auto formula = [&] {
    return lowering.builder.finish(value.scaled(session_.toModelUnits(target->dimension)).outputs());
  };
  const uint32_t axis = target->axis.value_or(0);
  const std::string_view what = target->quantity;

  if (target->item.kind == ItemKind::Marker && !isWhen()) {
    uint32_t& slide = session_.model.markers[target->item.id].slide;
    if (slide == kNone) slide = session_.state.addCells(3);
    control().slides.push_back(slide);
  }
  if (target->item.kind == ItemKind::State) {
    emit(Kind::Assign, place, formula(), session_.model.states[target->item.id].cell + axis);
  } else if (what == "VELOCITY" || what == "ANGULAR_VELOCITY") {
    emit(what == "VELOCITY" ? Kind::SetVelocity : Kind::SetSpin, place, formula(), axis).item = target->item;
  } else if (what.ends_with("FORCE_EXT") && !isWhen()) {
    const auto [entry, isNew] = loads_.try_emplace(target->item.id, ExternalLoad{place, {}});
    if (isNew) entry->second.first = session_.state.addCells(6);
    const uint32_t first = (what == "FORCE_EXT" ? 0 : 3) + axis;
    std::fill_n(&entry->second.isSet[first], value.outputs().size(), true);
    emit(Kind::Assign, place, formula(), entry->second.first + first);
  } else {
    return false;
  }
  return true;
}

void ControlWriter::defer(const Command& command, Place place) {
  const Statement& statement = *command.statement;
  DeferredCommand deferred{command, place, session_.variables.context};
  BlockLowering lowering(session_, *this);
  std::vector<Term> outputs;
  uint32_t number = 0;
  Command::forEachArgument(deferred.command, [&](Node& node, const Parameter* parameter) {
    if (std::optional<Node> word = parameter != nullptr ? settled(session_, node, *parameter) : std::nullopt) {
      node = std::move(*word);
    } else {
      const Typed value = lowering.lower(node);
      node = {.place = node.place, .constant = value.sample};
      if (value.sample.isNumeric() && !value.sample.isDefined()) {
        deferred.varying.push_back(number);
        std::ranges::copy(value.outputs(), std::back_inserter(outputs));
      }
    }
    ++number;
  });
  Arguments unused;
  bindArguments(deferred.command, place, &session_, unused);  // for its checks

  const bool isEdit = statement.effect >= Statement::Effect::Changes;
  emit(isEdit ? Kind::Edit : Kind::Report, place, lowering.builder.finish(outputs),
       static_cast<uint32_t>(session_.deferred.size()));
  session_.deferred.push_back(std::move(deferred));
  if (isEdit) session_.doubtAfterRun = std::max(session_.doubtAfterRun, doubtFrom(statement.effect));
}

void ControlWriter::finish() {
  for (const auto& [body, load] : loads_) {
    FormulaBuilder builder;
    std::array<Term, 6> outputs;
    for (uint32_t k = 0; k < outputs.size(); ++k)
      outputs[k] = load.isSet[k] ? builder.read({Sensor::Kind::Cell, load.first + k})[0] : 0;
    session_.model.forces.push_back({"of " + control().name,
                                     load.place,
                                     {ItemKind::Body, body},
                                     {body},
                                     builder.finish(outputs),
                                     false,
                                     index_,
                                     session_.state.addCells(1)});
  }
}

}  // namespace pawl
