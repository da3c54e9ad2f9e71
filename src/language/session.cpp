// Bodies and live expressions. Names are in session_names.cpp.

#include "language/session.hpp"

#include <memory>

#include "language/probes.hpp"
#include "solver/cycle_loop.hpp"

namespace pawl {
namespace {

void collectNeeds(const Node& node, Gauge& gauge) {
  if (node.op == Op::Constant && node.constant.kind == Value::Kind::Item) gauge.items.push_back(node.constant.item);
  if (const Quantity* quantity = node.op == Op::Probe ? probes()[node.index].quantity : nullptr) {
    gauge.readsContacts |= quantity->reads == Reads::Contacts || quantity->reads == Reads::Overlap;
    if (node.operands.empty() && quantity->reads != Reads::Overlap) gauge.items.push_back(kEverything);
  }
  for (const Node& operand : node.operands) collectNeeds(operand, gauge);
}

}  // namespace

Workspace::Workspace(const Program& compiled) : model(*compiled.units), variables(compiled.symbols, *compiled.units) {}

void Session::warn(std::string_view topic, Place place, std::string_view text) const {
  if (output != nullptr) output->warn(topic, place, text);
}

Datum Session::datumOf(const Value& value) const {
  if (value.isNumber()) return value.number();
  if (value.isVector()) return value.vector;
  return value.kind == Value::Kind::Text ? std::string(value.text.text()) : model.nameOf(value.item);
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
  if (traits.shape != Shape::Plane && !(mass >= kLightest && mass <= kHeaviest)) {
    throw Error(
        "{} has a mass of {}, outside the range of {:g} to {:g}; check its size and density, or choose other units",
        model.nameOf(id), model.units.show(mass, dimension::kMass), kLightest, kHeaviest);
  }
  BodyState& body = state.bodies[id];
  if (traits.isFixed) body.velocity = body.spin = {};
  if (traits.speedLimit && norm(body.velocity) > *traits.speedLimit)
    body.velocity = body.velocity * (*traits.speedLimit / norm(body.velocity));
  if (traits.lockedCount() == 0) return;
  Vec3 own = state.attitudeOf(id).inverse() * body.spin;
  for (int axis = 0; axis < 3; ++axis) own[axis] = traits.lockedAxes[axis] ? 0 : own[axis];
  body.spin = state.attitudeOf(id) * own;
}

Snapshot Session::snapshot(Reads reads) {
  if (live_ != nullptr) return *live_;
  if (areForcesStale && (reads == Reads::Contacts || reads == Reads::Overlap)) {
    updateContactForces(model, state, {.threads = threads});
    areForcesStale = false;
  }
  return {model, state};
}

Value Session::readLive(const Node& frozen, const Snapshot& now) {
  live_ = &now, evaluator.allowsUndefined = true;
  const Value value = evaluator.evaluate(frozen);
  live_ = nullptr, evaluator.allowsUndefined = false;
  return value;
}

Session::Live Session::makeLive(const Node& expression) {
  const auto frozen = std::make_shared<Node>(evaluator.freeze(expression));
  Live live{.now = readLive(*frozen, {model, state})};
  if (!live.now.isNumeric() && live.now.kind != Value::Kind::Unknown) {
    throw Error(expression.place,
                "expected a number or a vector, found {}; measure it with a quantity such as POSITION",
                live.now.kindName());
  }
  *frozen = scaled(std::move(*frozen), toModelUnits(live.now.dimension));
  collectNeeds(*frozen, live.gauge);
  live.gauge.read = [this, frozen, isVector = live.now.isVector()](const Snapshot& now) {
    const Value value = readLive(*frozen, now);
    if (!value.isNumeric()) return kUndefinedVector;
    if (value.isVector() != isVector)
      throw Error(frozen->place, "this changes between a number and a vector; make both sides of CHOOSE alike");
    return value.vector;
  };
  return live;
}

Value Session::probe(const Node& call, std::span<const Value> arguments) {
  return probes()[call.index].ask(*this, call, arguments);
}

World::Timing Session::timingOf(const Node& call) const { return probes()[call.index].timing; }

}  // namespace pawl
