// The functions that a plug-in calls.

#include <algorithm>
#include <cstring>

#include "base/words.hpp"
#include "plugin/plugin.hpp"
#include "state/connection.hpp"

namespace pawl {
namespace {

using enum Visit::Phase;
using Host = const PawlHost*;

template <class... Phases>
constexpr unsigned during(Phases... phases) {
  return ((1U << static_cast<unsigned>(phases)) | ...);
}

constexpr Visit::Phase kLoad = Visit::Phase::Load;  // the plain word is also a force and a moment
constexpr unsigned kCallbacks = during(Start, Forces, StepEnd, Finish), kAnywhere = kCallbacks | during(kLoad);
constexpr ItemKinds kBodyOrMarker = anyOf(ItemKind::Body, ItemKind::Marker);

[[noreturn]] void refusePhase(Visit::Phase phase, unsigned allowed) {
  std::vector<std::string_view> names;
  for (const Visit::Phase other : {kLoad, Start, Forces, StepEnd, Finish}) {
    if ((allowed & during(other)) != 0) names.emplace_back(callbackOf(other));
  }
  throw Error("this cannot be done in {}; call it in {}", callbackOf(phase), alternatives(names));
}

/// Every host function goes through this, so that a fault is kept for later instead of being thrown through C.
template <class Work, class Result = std::invoke_result_t<Work, Plugin&>>
Result serve(Host host, const char* function, unsigned allowed, Work work) noexcept {
  Plugin& plugin = *static_cast<Plugin*>(const_cast<PawlHost*>(host));
  Visit* visit = plugin.visit;
  if (visit == nullptr || visit->fault) return Result();
  try {
    if ((allowed & during(visit->phase)) == 0) refusePhase(visit->phase, allowed);
    return work(plugin);
  } catch (const Error& error) {
    visit->fault = fmt::format("{}: {}", function, error.message());
  } catch (const std::bad_alloc&) {
    visit->fault = "out of memory";  // short enough to need none
  }
  return Result();
}

PawlVector toC(Vec3 v) { return {v.x, v.y, v.z}; }
Vec3 fromC(PawlVector v) { return {v.x, v.y, v.z}; }
const char* orEmpty(const char* text) { return text != nullptr ? text : ""; }

std::string_view textOf(const char* text) {
  if (text == nullptr) throw Error("it was given NULL; pass a string");
  return text;
}

/// A plug-in built with an older header has a shorter struct, whose missing members are 0. `end` is that of
/// version 1.0.
template <class Struct>
Struct copyOf(const Struct* given, size_t end) {
  if (given == nullptr || given->size < end || given->size > sizeof(Struct))
    throw Error("the struct is missing, or its `size` is wrong; set that to its sizeof");
  Struct copy{};
  std::memcpy(&copy, given, given->size);
  return copy;
}

void describe(Plugin& plugin, const PawlPlugin* given) {
  if (plugin.callbacks.size != 0) throw Error("it was called twice; call it once");
  plugin.callbacks = copyOf(given, offsetof(PawlPlugin, unload) + sizeof(given->unload));
  if (*orEmpty(plugin.callbacks.name) != 0) plugin.name = plugin.callbacks.name;
}

void addFunction(PluginCommons& commons, const PawlFunction* given) {
  PluginFunction function(copyOf(given, offsetof(PawlFunction, step) + sizeof(given->step)));
  if (std::ranges::any_of(commons.reservedWords, [&](std::string_view word) { return sameWord(word, function.name); }))
    throw Error("{} is a reserved word; choose another name", upperCase(function.name));
  if (findByName(commons.functions, function.name) != nullptr)
    throw Error("a plug-in has already added a function {}; rename one of the two", function.name);
  commons.functions.push_back(std::move(function));
}

[[noreturn]] void refuseKind(std::string_view name, std::string_view found, std::string_view wanted) {
  throw Error("{} is {}; expected {}", name, found, wanted);
}

Value lookUp(const Plugin& plugin, const char* name, const Value& like, ItemKinds kinds = 0) {
  const Value value = (*plugin.visit->find)(textOf(name));
  const bool isItem = value.kind == Value::Kind::Item;
  if (isItem ? (anyOf(value.item.kind) & kinds) != 0 : value.kind == like.kind) return value;
  refuseKind(name, isItem ? plugin.commons.describeKinds(anyOf(value.item.kind)) : value.kindName(),
             kinds != 0 ? plugin.commons.describeKinds(kinds) : like.kindName());
}

void checkExists(const Model& model, Item item, std::string_view remedy) {
  if (!model.exists(item)) throw Error("{} has been deleted; {}", model.nameOf(item), remedy);
}

PawlHandle find(Host host, const char* function, const char* name, ItemKind kind) {
  return serve(host, function, during(Start), [&](Plugin& plugin) {
    const Item item = lookUp(plugin, name, Value(kGround), anyOf(kind)).item;
    checkExists(plugin.visit->now->model, item, "have the plug-in ask `has` first");
    return plugin.handleFor(item);
  });
}

int32_t has(const Plugin& plugin, std::string_view name) {
  try {
    const Value value = (*plugin.visit->find)(name);
    return value.kind != Value::Kind::Item || plugin.visit->now->model.exists(value.item) ? 1 : 0;
  } catch (const Error&) {
    return 0;
  }
}

Item itemOf(const Plugin& plugin, PawlHandle handle, ItemKinds kinds) {
  const Model& model = plugin.visit->now->model;
  const Item item = plugin.itemOf(handle);
  if ((anyOf(item.kind) & kinds) == 0)
    refuseKind(model.nameOf(item), plugin.commons.describeKinds(anyOf(item.kind)), plugin.commons.describeKinds(kinds));
  checkExists(model, item, "have the plug-in ask `exists` first");
  return item;
}

/// A body or a marker at one instant. A fixed point has the ground for its body.
class Subject {
 public:
  Subject(const Plugin& plugin, PawlHandle handle)
      : visit_(*plugin.visit), now_(*visit_.now), item_(itemOf(plugin, handle, kBodyOrMarker)) {
    const bool isMarker = item_.kind == ItemKind::Marker;
    body_ = isMarker ? now_.model.markers[item_.id].body : item_.id, marker_ = isMarker ? item_.id : kNone;
  }

  Attachment point(Vec3 offset = {}) const { return attachmentOf({body_, marker_, offset}, now_); }
  Vec3 spin() const { return body_ != kNone ? now_.spin(body_) : Vec3{}; }
  Rotation attitude() const { return body_ != kNone ? now_.attitude(body_) : Rotation{}; }
  double mass() const { return body_ != kNone ? now_.model.mass(body_) : 0; }

  void push(PawlVector force, int32_t axes, std::optional<PawlVector> position = {}) const {
    const Vec3 pull = inWorld(force, axes, "force");
    if (body_ == kNone) return;
    const Vec3 arm = position ? finite(*position, "point of the force") - now_.position(body_) : point().arm;
    visit_.loads[body_] += {pull, cross(arm, pull)};
  }

  void twist(PawlVector moment, int32_t axes) const {
    const Vec3 turn = inWorld(moment, axes, "moment");
    if (body_ != kNone) visit_.loads[body_].moment += turn;
  }

 private:
  Vec3 finite(PawlVector v, std::string_view what) const {
    if (isFinite(fromC(v))) return fromC(v);
    throw Error(
        "the {} on {} is ({:g}, {:g}, {:g}), which is not finite; check the plug-in's divisions and roots, and that "
        "the motion has not run away",
        what, now_.model.nameOf(item_), v.x, v.y, v.z);
  }

  Vec3 inWorld(PawlVector v, int32_t axes, std::string_view what) const {
    if (axes != PawlWorldAxes && axes != PawlBodyAxes)
      throw Error("{} names no axes; pass PawlWorldAxes or PawlBodyAxes", axes);
    return axes == PawlBodyAxes ? attitude() * finite(v, what) : finite(v, what);
  }

  const Visit& visit_;
  const Snapshot& now_;
  Item item_;
  BodyId body_;
  uint32_t marker_;
};

template <class Use>
auto withSubject(Host host, const char* function, unsigned allowed, PawlHandle handle, Use use) {
  return serve(host, function, allowed, [&](Plugin& plugin) { return use(Subject(plugin, handle)); });
}

uint32_t cellOf(const Plugin& plugin, PawlHandle handle, int32_t component) {
  const StateVariable& state = plugin.visit->now->model.states[itemOf(plugin, handle, anyOf(ItemKind::State)).id];
  if (component >= 0 && component < (state.isVector ? 3 : 1)) return state.cell + component;
  throw Error("{} has no component {}; pass {}", state.name, component, state.isVector ? "0, 1 or 2" : "0");
}

void setState(const Plugin& plugin, PawlHandle handle, int32_t component, double value) {
  Visit& visit = *plugin.visit;
  double& cell = visit.settable->cells[cellOf(plugin, handle, component)];
  if (!std::isfinite(value)) {
    throw Error("the value for {} is {}, which is not finite; check the plug-in's divisions and roots",
                visit.now->model.nameOf(plugin.itemOf(handle)), value);
  }
  visit.reply.hasSetCells |= std::exchange(cell, value) != value;
}

void addGeneral(PawlHost& table) {
  table.log = [](Host host, const char* line) {
    serve(host, "log", kAnywhere, [&](Plugin& p) { p.commons.log(fmt::format("  {}: {}", p.name, textOf(line))); });
  };
  table.fail = [](Host host, const char* message) {
    serve(host, "fail", kAnywhere, [&](Plugin& p) { p.visit->fault = textOf(message); });
  };
  table.unitSystem = [](Host host) {
    return orEmpty(serve(host, "unitSystem", kAnywhere, [](Plugin& p) { return p.unitSystemName.c_str(); }));
  };
  table.unit = [](Host host, const char* unit) {
    return serve(host, "unit", kAnywhere,
                 [&](Plugin& p) { return p.commons.units.convert(1, parseUnit(textOf(unit))); });
  };
  table.describe = [](Host host, const PawlPlugin* given) {
    serve(host, "describe", during(kLoad), [&](Plugin& p) { describe(p, given); });
  };
  table.addFunction = [](Host host, const PawlFunction* given) {
    serve(host, "addFunction", during(kLoad), [&](Plugin& p) { addFunction(p.commons, given); });
  };
}

void addLookUps(PawlHost& table) {
  table.isCheck = [](Host host) {
    return serve(host, "isCheck", during(Start), [](Plugin& p) { return static_cast<int32_t>(p.visit->isCheck); });
  };
  table.has = [](Host host, const char* name) {
    return serve(host, "has", during(Start), [&](Plugin& p) { return has(p, textOf(name)); });
  };
  table.findBody = [](Host host, const char* name) { return find(host, "findBody", name, ItemKind::Body); };
  table.findMarker = [](Host host, const char* name) { return find(host, "findMarker", name, ItemKind::Marker); };
  table.findState = [](Host host, const char* name) { return find(host, "findState", name, ItemKind::State); };
  table.number = [](Host host, const char* name) {
    return serve(host, "number", during(Start), [&](Plugin& p) { return lookUp(p, name, Value(0.0)).number(); });
  };
  table.vector = [](Host host, const char* name) {
    return serve(host, "vector", during(Start), [&](Plugin& p) { return toC(lookUp(p, name, Value(Vec3{})).vector); });
  };
  table.text = [](Host host, const char* name) {
    return orEmpty(serve(host, "text", during(Start),
                         [&](Plugin& p) { return p.keep(lookUp(p, name, Value(Place{})).text.text()); }));
  };
}

void addReadings(PawlHost& table) {
  table.time = [](Host host) {
    return serve(host, "time", kCallbacks, [](Plugin& p) { return p.visit->now->time(); });
  };
  table.exists = [](Host host, PawlHandle handle) {
    return serve(host, "exists", kCallbacks,
                 [&](Plugin& p) { return static_cast<int32_t>(p.visit->now->model.exists(p.itemOf(handle))); });
  };
  table.position = [](Host host, PawlHandle of) {
    return withSubject(host, "position", kCallbacks, of, [](const Subject& s) { return toC(s.point().position); });
  };
  table.velocity = [](Host host, PawlHandle of) {
    return withSubject(host, "velocity", kCallbacks, of, [](const Subject& s) { return toC(s.point().velocity); });
  };
  table.spin = [](Host host, PawlHandle of) {
    return withSubject(host, "spin", kCallbacks, of, [](const Subject& s) { return toC(s.spin()); });
  };
  table.attitude = [](Host host, PawlHandle of) {
    const Rotation q = withSubject(host, "attitude", kCallbacks, of, [](const Subject& s) { return s.attitude(); });
    return PawlQuaternion{q.w, q.v.x, q.v.y, q.v.z};
  };
  table.mass = [](Host host, PawlHandle of) {
    return withSubject(host, "mass", kCallbacks, of, [](const Subject& s) { return s.mass(); });
  };
  table.pointPosition = [](Host host, PawlHandle of, PawlVector offset) {
    return withSubject(host, "pointPosition", kCallbacks, of,
                       [&](const Subject& s) { return toC(s.point(fromC(offset)).position); });
  };
  table.pointVelocity = [](Host host, PawlHandle of, PawlVector offset) {
    return withSubject(host, "pointVelocity", kCallbacks, of,
                       [&](const Subject& s) { return toC(s.point(fromC(offset)).velocity); });
  };
  table.state = [](Host host, PawlHandle state, int32_t component) {
    return serve(host, "state", kCallbacks, [&](Plugin& p) { return p.visit->now->cell(cellOf(p, state, component)); });
  };
}

void addActions(PawlHost& table) {
  table.addForce = [](Host host, PawlHandle on, PawlVector force, int32_t axes) {
    withSubject(host, "addForce", during(Forces), on, [&](const Subject& s) { s.push(force, axes); });
  };
  table.addForceAt = [](Host host, PawlHandle on, PawlVector position, PawlVector force, int32_t axes) {
    withSubject(host, "addForceAt", during(Forces), on, [&](const Subject& s) { s.push(force, axes, position); });
  };
  table.addMoment = [](Host host, PawlHandle on, PawlVector moment, int32_t axes) {
    withSubject(host, "addMoment", during(Forces), on, [&](const Subject& s) { s.twist(moment, axes); });
  };
  table.setState = [](Host host, PawlHandle state, int32_t component, double value) {
    serve(host, "setState", during(Start, StepEnd, Finish), [&](Plugin& p) { setState(p, state, component, value); });
  };
  table.stop = [](Host host) {
    serve(host, "stop", during(StepEnd), [](Plugin& p) {
      if (!std::exchange(p.visit->reply.halts, true)) p.commons.log(fmt::format("  {} stops the run", p.name));
    });
  };
}

}  // namespace

PawlHost hostFunctions() {
  PawlHost table{sizeof(PawlHost), PAWL_PLUGIN_VERSION};
  for (const auto add : {addGeneral, addLookUps, addReadings, addActions}) add(table);
  return table;
}

}  // namespace pawl
