#include "expression/archiving.hpp"

namespace pawl {
inline namespace {

void keep(Archive& archive, Sensor& sensor) {
  archive("kind", sensor.kind)("items", sensor.items)("term", sensor.term);
  sensor.kind == Sensor::Kind::Quantity ? archive.row("index", "quantities", sensor.index)
                                        : archive("index", sensor.index);
}

void keep(Archive& archive, Formula::Step& step) {
  archive("code", step.code)("count", step.count)("index", step.index)("operands", step.operands);
}

void keep(Archive& archive, std::shared_ptr<const Routine>& routine) {
  std::string kind;
  const auto save = [&](const Routine& held) {
    kind = held.kind();
    archive("kind", kind);
    held.save(archive);
  };
  const auto load = [&] {
    archive("kind", kind);
    return archive.loadRoutine(kind);
  };
  archive.shared(routine, load, save);
}

void keep(Archive& archive, Switchboard::Switch& one) {
  archive("mode", one.mode)("low", one.low)("high", one.high)("place", one.place)("is_landmark", one.isLandmark);
}

void keep(Archive& archive, Binding& binding) {
  archive("role", binding.role)("units", binding.units)("value", binding.value);
}

}  // namespace

void Formula::keep(Archive& archive) {
  archive("constants", constants_)("sensors", sensors_)("steps", steps_)("first_mark", firstMark_)("outputs", outputs_);
  archive("routines", routines_)("knots", knots_)("sensor_places", sensorPlaces_)("step_places", stepPlaces_);
}

void keep(Archive& archive, Switchboard& board) {
  archive("switches", board.switches)("margins", board.margins)("slack", board.slack);
}

void keep(Archive& archive, Name& name) {
  uint32_t count = name.count, dots = name.dots, isLocal = name.isLocal, owner = name.owner;
  archive.row("symbol", "symbols", name.symbol)("count", count)("dots", dots)("is_local", isLocal)("owner", owner);
  name.count = count, name.dots = dots, name.isLocal = isLocal, name.owner = owner;
  for (uint32_t k = 0; k < std::min<size_t>(count, Name::kMostIndices); ++k) archive("indices", name.indices[k]);
}

void keep(Archive& archive, Value& value) {
  using Kind = Value::Kind;
  archive("kind", value.kind)("dimension", value.dimension);
  const auto held = [&]<class T>(const char* name, const T& present) {
    T copy = archive.isLoading() ? T{} : present;
    archive(name, copy);
    value = Value(copy);
  };
  if (value.isNumeric()) archive("numbers", value.vector);
  if (value.kind == Kind::Text) held("text", value.text);
  if (value.kind == Kind::Item) held("item", value.item);
  if (value.kind == Kind::Name) held("name", value.name);
}

void keep(Archive& archive, Node& node) {
  archive("op", node.op)("depth", node.depth)("place", node.place)("constant", node.constant);
  archive.row("symbol", "symbols", node.symbol)("operands", node.operands);
  if (node.op == Op::Builtin || node.op == Op::Probe) {
    archive.row("index", node.op == Op::Probe ? "probes" : "builtins", node.index);
  } else {
    archive("index", node.index);
  }
}

void keep(Archive& archive, Context& context) {
  archive("owner", context.owner)("file_owner", context.fileOwner)("subsystem", context.subsystem);
  archive("merge", context.merge)("units", context.units);
}

void Variables::keep(Archive& archive, std::span<const std::span<const Symbol>> locals) {
  archive("context", context)("prefixes", prefixes_);
  scopes_.resize(locals.size() + 1);
  for (size_t depth = 0; depth < scopes_.size(); ++depth) {
    Scope& scope = scopes_[depth];
    if (depth > 0) scope.locals = locals[depth - 1], scope.plain.resize(scope.locals.size());
    for (uint32_t slot = 0, count = archive.length(scope.plain.size()); slot < count; ++slot) {
      Name name{.symbol = depth > 0 && slot < scope.locals.size() ? scope.locals[slot] : slot};
      name.isLocal = depth > 0 ? 1 : 0, name.owner = depth;
      archive.row("word", "symbols", name.symbol);
      if (slotOf(name) >= scope.plain.size()) archive.refuse("it belongs to another macro");
      archive("plain", scope.plain[slotOf(name)]);
    }
    archive("indexed", scope.indexed);
  }
  for (uint32_t owner = 1; owner < prefixes_.size(); ++owner) owners_[prefixes_[owner]] = owner;
}

}  // namespace pawl
