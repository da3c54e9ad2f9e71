// Bodies and live expressions. Names are in session_names.cpp.

#include "language/session.hpp"

#include "language/live/lowering.hpp"
#include "language/plugin_runs.hpp"
#include "language/probes.hpp"
#include "language/statements/drawings.hpp"
#include "solver/run.hpp"

namespace pawl {

Workspace::Workspace(const Program& compiled) : model(*compiled.units), variables(compiled.symbols, *compiled.units) {
  model.followsAxes = compiled.readsAxes;
}

void Session::warn(std::string_view topic, Place place, std::string_view text) const {
  if (output != nullptr) output->warn(topic, place, text);
}

std::string Session::nameOf(Item item) const {
  return item.kind == ItemKind::Element ? drawings[item.id]->name : model.nameOf(item);
}

Datum Session::datumOf(const Value& value) const {
  if (value.isNumber()) return value.number();
  if (value.isVector()) return value.vector;
  return value.kind == Value::Kind::Text ? std::string(value.text.text()) : nameOf(value.item);
}

NamedDatum Session::reportOf(const std::string& name, const Value& value) const {
  return {name, datumOf(variables.convert(value, variables.context.units, 0)), model.units.label(value.dimension)};
}

bool Session::leavesToMainMacro(Place statement) const {
  if (!variables.context.isMerged()) return false;
  if (!isRehearsal()) {
    output->note("merges", fmt::format("{}: not merged, as only the main macro sets this for the whole model: {}",
                                       statement.where(), statement.text()));
  }
  return true;
}

BodyId Session::addBody(Vec3 position, double radius, const Traits& traits, std::string name) {
  const BodyId id = model.addBody(radius, traits, std::move(name));
  append(state.bodies, {.position = position});
  if (const uint32_t subsystem = subsystems.around(traits.cluster); subsystem != kNone)
    subsystems.enrol(model, {ItemKind::Body, id}, subsystem);
  if (program.readsAxes && traits.cluster == kNone) state.turning[id];
  if (program.readsAngles) state.angles.emplace_back();
  return id;
}

void Session::joinOpenGroups(Traits& traits) const {
  if (group.open != kNone) traits.group = group.open;
  if (supergroup.open != kNone) traits.supergroup = supergroup.open;
}

void Session::conform(BodyId id) {
  constexpr double kLightest = 1e-30, kHeaviest = 1e40;
  const Traits& traits = model.traitsOf(id);
  const double mass = model.mass(id);
  if (!traits.isMassless() && !(mass >= kLightest && mass <= kHeaviest)) {
    throw Error(
        "{} has a mass of {}, outside the range of {:g} to {:g}; check its size and density, or choose other units",
        model.nameOf(id), model.units.show(mass, dimension::kMass), kLightest, kHeaviest);
  }
  obeyTraits(model, state, id);
}

Snapshot Session::snapshot(Reads reads) {
  if (areForcesStale && reads >= Reads::Contacts) {
    updateForces(model, state, {.isEdited = isEdited, .threads = threads, .extension = pluginExtension(*this)});
    areForcesStale = false;
  }
  return {model, state};
}

Session::Live Session::makeLive(const Node& expression) {
  Lowering lowering(*this);
  const Typed value = lowering.numeric(expression);
  return {Gauge(lowering.builder.finish(value.scaled(toModelUnits(value.sample.dimension)).outputs())), value.sample};
}

Value Session::read(Item item) {
  const StateVariable& variable = model.states[item.id];
  Vec3 value = kUndefinedVector;
  for (int axis = 0; axis < (variable.isVector ? 3 : 1) && !isRehearsal(); ++axis) {
    value[axis] = state.cells[variable.cell + axis] / toModelUnits(variable.dimension);
  }
  return variable.isVector ? Value(value, variable.dimension) : Value(value.x, variable.dimension);
}

Value Session::probe(const Node& call, std::span<const Value> arguments) {
  return probes()[call.index].ask(*this, call, arguments);
}

World::Timing Session::timingOf(const Node& call) const { return probes()[call.index].timing; }

}  // namespace pawl
