#include "language/live/law_writer.hpp"
#include "language/statements/families.hpp"
#include "language/statements/setting.hpp"

namespace pawl {
namespace {

void createState(Session& session, const Arguments& given) {
  const Value& value = given[1].value;
  std::vector<StateVariable>& states = session.model.states;
  session.declare(given[0], {ItemKind::State, static_cast<uint32_t>(states.size())});
  const uint32_t cell = session.state.addCells(value.isVector() ? 3 : 1);
  for (int axis = 0; axis < (value.isVector() ? 3 : 1); ++axis) {
    session.state.cells[cell + axis] = value.vector[axis] * session.toModelUnits(value.dimension);
  }
  states.push_back({session.spell(given[0]), cell, value.isVector(), value.dimension});
}

void setRate(Session& session, const Arguments& given) {
  const std::optional<Target> target = targetOf(session, *given[0].node);
  LawWriter law(session, given);
  const Typed rate = law.numeric(*given[1].node);
  if (!target || rate.isUnknown()) return;
  if (target->item.kind != ItemKind::State)
    throw Error(given[0].place(), "only a STATE has a rate to set; to move a body, use SET MOTION");
  target->check(rate.sample, given[1].place(), dimension::kTime);
  const StateVariable& state = session.model.states[target->item.id];
  const double scale = session.toModelUnits(state.dimension) / session.toModelUnits(dimension::kTime);
  uint32_t cell = state.cell + target->axis.value_or(0);
  for (const Term term : rate.outputs()) law.setRate(cell++, term * scale, "the rate of " + state.name);
}

void deleteControl(Session& session, const Arguments& given) { retire(session, given[0].item()); }

}  // namespace

void retire(Session& session, Item item) {
  Model& model = session.model;
  if (item.isConnector()) {
    model.connectors[item.id].isDeleted = true;
  } else if (item.kind == ItemKind::Force) {
    model.forces[item.id].isDeleted = true;
  } else if (item.kind == ItemKind::Flow) {
    model.flows[item.id].isDeleted = true;
  } else if (item.kind == ItemKind::Control) {
    model.controls[item.id].isDeleted = true;
    for (const uint32_t first : model.controls[item.id].slides) std::fill_n(&session.state.cells[first], 3, 0);
    for (Force& force : model.forces) force.isDeleted |= force.control == item.id;
  } else {
    model.retired.insert(item);
  }
  if (item.kind != ItemKind::State) return;
  const StateVariable& state = model.states[item.id];
  for (uint32_t axis = 0; axis < (state.isVector ? 3U : 1U); ++axis) model.rates.erase(state.cell + axis);
}

void addControlStatements(std::vector<Statement>& table) {
  using namespace parameter;
  using enum Statement::Effect;
  using Syntax = Statement::Syntax;
  table.push_back({"STATE",
                   Builds,
                   {newItem("Its name."), {"value", Type::Numeric, "What it starts as. It gives the dimension too."}},
                   {},
                   createState,
                   "Makes a variable that can change during a run, by SET RATE or SET VALUE.",
                   Syntax::Assignment});
  table.push_back(
      {"SET RATE",
       Changes,
       {{"state", Type::Target, "A state, or one component of it."}, {"rate", Type::Live, "Its derivative in time."}},
       {},
       setRate,
       "Has a state integrated with the mechanics. It replaces an earlier rate."});
  addSettingValueStatement(table);
  table.push_back(
      {"CONTROLSYSTEM",
       Builds,
       {newItem("Its name.")},
       {number("EVERY", dimension::kTime, kPositive,
               "It runs at multiples of this from time 0, and what it sets is held.")
            .otherwise("every cycle")},
       nullptr,  // the interpreter reads the block
       "The statements up to END CONTROLSYSTEM, or the end of the file, run in order all through later runs. DT is "
       "the time since they last did.",
       Syntax::Bare});
  table.push_back({"STOP",
                   Reports,
                   {},
                   {},
                   [](Session&, const Arguments&) {
                     throw Error("STOP ends a RUN from within; put it in a WHEN block or a control system");
                   },
                   "Ends the present RUN, once all that is due at this instant is done."});
  table.push_back({"DELETE CONTROLSYSTEM",
                   Builds,
                   {item("what", anyOf(ItemKind::Control), "The forces that it has set go with it.")},
                   {},
                   deleteControl,
                   "Removes a control system, and frees the name."});
}

}  // namespace pawl
