// SET VALUE, outside a run or where a run must pause for it.

#include "language/statements/setting.hpp"

#include <algorithm>

#include "base/words.hpp"
#include "language/probes.hpp"
#include "language/statements/families.hpp"
#include "language/statements/properties.hpp"

namespace pawl {
namespace {

constexpr ItemKinds kBody = anyOf(ItemKind::Body);

struct Settable {
  std::string_view name;
  ItemKinds accepts;
};

constexpr auto kSettable = std::to_array<Settable>({{"POSITION", kBodies | anyOf(ItemKind::Marker)},
                                                    {"VELOCITY", kBodies},
                                                    {"ANGULAR_VELOCITY", kBodies},
                                                    {"FORCE_EXT", kBody},
                                                    {"MOMENT_FORCE_EXT", kBody},
                                                    {"MASS", kBody},
                                                    {"RADIUS", kBody}});

void checkBody(const Model& model, const Target& target, Place place) {
  const Traits& traits = model.traitsOf(target.item.id);
  const std::string_view what = target.quantity;
  const bool turns = what == "ANGULAR_VELOCITY" || what == "MOMENT_FORCE_EXT";
  const char* why = what == "RADIUS" && traits.shape != Shape::Sphere ? "is no sphere"
                    : traits.isMassless() && what != "POSITION"       ? "has no mass; move it with SET MOTION"
                    : turns && traits.shape == Shape::PointMass ? "is a point mass, which does not turn; make it RIGID"
                    : traits.isFixed && what.ends_with("VELOCITY")
                        ? "is fixed or forced; set FIXED to FALSE first, or use SET MOTION"
                        : nullptr;
  if (why != nullptr) throw Error(place, "{} cannot be set, as {} {}", what, model.nameOf(target.item), why);
}

/// `now`, with the part that the target names replaced.
Vec3 changed(Vec3 now, const Target& target, Vec3 value) {
  if (!target.axis) return value;
  now[static_cast<int>(*target.axis)] = value.x;
  return now;
}

void setPosition(Session& session, const Target& target, Vec3 value) {
  const Vec3 from = positionOf({session.model, session.state}, target.item), to = changed(from, target, value);
  if (target.item.kind == ItemKind::Marker) {
    Marker& marker = session.model.markers[target.item.id];
    marker.pointInBody = marker.body == kNone ? to
                                              : session.state.attitudeOf(marker.body).inverse() *
                                                    (to - session.state.bodies[marker.body].position);
    return;
  }
  session.model.forEachBody(target.item, [&](BodyId id) {
    Vec3& position = session.state.bodies[id].position;
    position = position - from + to;
  });
}

void setOnBody(Session& session, const Target& target, BodyId id, Vec3 value) {
  Model& model = session.model;
  BodyState& body = session.state.bodies[id];
  PropertyTarget own{model, model.traitsOf(id), body.velocity, body.spin, model.bodies[id].radius, {}};
  const std::string_view what = target.quantity;
  if (what == "MASS" || what == "RADIUS") {
    const bool isMass = what == "MASS";
    const double growth = isMass ? 1 : value.x / own.radius;
    const std::optional<double> mass = isMass ? value.x : own.traits.mass;
    changeMass(own,
               [&] { own.traits.mass = mass, own.radius = model.bodies[id].radius = isMass ? own.radius : value.x; });
    if (own.traits.inertia) own.traits.inertia = *own.traits.inertia * square(growth);
  } else if (!own.traits.isFixed || what.ends_with("EXT")) {
    Vec3& vector = what == "VELOCITY"           ? body.velocity
                   : what == "ANGULAR_VELOCITY" ? body.spin
                   : what == "FORCE_EXT"        ? own.traits.force
                                                : own.traits.moment;
    vector = changed(vector, target, value);
  }
  model.setTraits(id, own.traits);
  session.conform(id);
}

/// The target and its new value in the model's units, unless a rehearsal cannot tell.
std::optional<std::pair<Target, Vec3>> settingOf(Session& session, const Arguments& given) {
  const std::optional<Target> target = targetOf(session, *given[0].node);
  if (!target) return {};
  target->check(given[1].value, given[1].place());
  return {{*target, given[1].vector() * session.toModelUnits(target->dimension)}};
}

void setValue(Session& session, const Arguments& given) {
  const auto setting = settingOf(session, given);
  if (!setting) return;
  const Target& target = setting->first;
  const Vec3 value = setting->second;
  if (target.item.kind == ItemKind::State) {
    double* cells = &session.state.cells[session.model.states[target.item.id].cell + target.axis.value_or(0)];
    for (int axis = 0; axis < (given[1].value.isVector() ? 3 : 1); ++axis) cells[axis] = value[axis];
  } else if (target.quantity == "POSITION") {
    setPosition(session, target, value);
  } else {
    session.model.forEachBody(target.item, [&](BodyId id) { setOnBody(session, target, id, value); });
  }
}

/// Until the control system runs again, the marker has the velocity that would have taken it there in DT.
void slide(Session& session, const Target& target, Vec3 value) {
  const Marker& marker = session.model.markers[target.item.id];
  const Vec3 before = marker.pointInBody;
  setPosition(session, target, value);
  for (int axis = 0; axis < 3 && session.interval > 0; ++axis)
    session.state.cells[marker.slide + axis] += (marker.pointInBody - before)[axis] / session.interval;
}

/// No integrator keeps a copy of where a marker is, and a value that is set to what it is changes nothing.
bool setValueInPassing(Session& session, const Arguments& given) {
  const auto setting = settingOf(session, given);
  if (!setting) return false;
  const auto& [target, value] = *setting;
  if (target.item.kind == ItemKind::Marker) {
    slide(session, target, value);
    return true;
  }
  if (target.item.kind != ItemKind::Body || target.quantity == "POSITION" || target.quantity.ends_with("VELOCITY"))
    return false;
  const Traits& traits = session.model.traitsOf(target.item.id);
  if (target.quantity == "RADIUS") return value.x == session.model.bodies[target.item.id].radius;
  if (target.quantity == "MASS") return value.x == traits.mass;
  const Vec3 load = target.quantity == "FORCE_EXT" ? traits.force : traits.moment;
  return changed(load, target, value) == load;
}

}  // namespace

void Target::check(const Value& value, Place place, Dimension per) const {
  if (value.kind == Value::Kind::Unknown) return;
  if (value.isVector() != (isVector && !axis)) {
    throw Error(place, "expected {}, like what is set, found {}{}", value.isVector() ? "a number" : "a vector",
                value.kindName(), isVector && !axis ? "; to set one component, name it with .X, .Y or .Z" : "");
  }
  if (clash(value.dimension, dimension / per.implied())) {
    throw Error(place, "expected {}, found {}; check the units", describe(dimension / per), describe(value.dimension));
  }
  if ((quantity == "MASS" || quantity == "RADIUS") && value.number() <= 0) {
    throw Error(place, "expected a {} above 0, found {:.6g}; hold it in range with MAX", lowerCase(quantity),
                value.number());
  }
}

std::optional<Target> targetOf(Session& session, const Node& node) {
  const Node frozen = session.evaluator.freeze(node);
  const bool isPart = frozen.op == Op::Component && frozen.index < 3;
  const Node* whole = isPart ? frozen.operands.data() : &frozen;
  if (whole->op == Op::Multiply && whole->operands[0].place.offset == whole->operands[1].place.offset)
    whole = whole->operands.data();  // see scaled
  if ((whole->op == Op::Constant && !whole->constant.isDefined()) || session.doubt == Doubt::Names) return {};

  Target target{};
  if (whole->op == Op::State) {
    const StateVariable& state = session.model.states[whole->constant.item.id];
    target = {whole->constant.item, "", {}, state.isVector, state.dimension};
  } else if (const Settable* row =
                 whole->op == Op::Probe ? findByName(kSettable, probes()[whole->index].name) : nullptr) {
    const Value& of = whole->operands[0].constant;
    if (of.kind == Value::Kind::Unknown) return {};
    session.checkItem(of, row->accepts, fmt::format("setting {}", row->name), whole->operands[0].place);
    const Quantity& quantity = *probes()[whole->index].quantity;
    target = {of.item, row->name, {}, quantity.isVector, quantity.dimension.implied()};
    if (of.item.kind == ItemKind::Body && session.doubt == Doubt::None) checkBody(session.model, target, node.place);
  } else {
    throw Error(node.place, "this cannot be set{}; expected a STATE, or {} of an item",
                node.isName() ? ", as it is no STATE" : "", alternatives(namesOf(kSettable)));
  }
  if (isPart && !target.isVector) throw Error(node.place, "this is a number, and has no components; leave the dot out");
  if (isPart) target.axis = frozen.index;
  return target;
}

void addSettingValueStatement(std::vector<Statement>& table) {
  table.push_back(
      {.name = "SET VALUE",
       .effect = Statement::Effect::Changes,
       .positional = {{"target", Parameter::Type::Target,
                       "A state, or POSITION, VELOCITY, ANGULAR_VELOCITY, FORCE_EXT, MOMENT_FORCE_EXT, MASS or RADIUS "
                       "of an item; or one component of it."},
                      {"value", Parameter::Type::Numeric, "In a control system or a WHEN block, it is live."}},
       .run = setValue,
       .help = "Sets a value once. A control system's forces are its own, and add to all others. Moving a marker "
               "moves what is attached to it. A new radius keeps the MASS if one was given, and else the density.",
       .syntax = Statement::Syntax::Equation,
       .runInPassing = setValueInPassing});
}

}  // namespace pawl
