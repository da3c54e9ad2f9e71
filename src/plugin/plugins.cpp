#include "plugin/plugins.hpp"

#include <algorithm>

namespace pawl {

using Phase = Visit::Phase;

void Plugins::load(const std::filesystem::path& file) {
  Plugin& plugin = plugins_.emplace_back(file, commons);
  if (std::ranges::count_if(plugins_, [&](const Plugin& other) { return other.library.isSameAs(plugin.library); }) > 1)
    throw Error("--plugin: {} is given twice; give it once", file.string());
  const size_t first = commons.functions.size();
  plugin.receive({Phase::Load});
  description_ += fmt::format("Plug-in: {}, from {}", plugin.name, file.string());
  for (size_t k = first; k < commons.functions.size(); ++k)
    description_.append(k == first ? "; it adds " : ", ").append(commons.functions[k].name);
  description_ += '\n';
}

Extension::Reply Plugins::visitAll(const Visit& visit) {
  Reply all;
  for (Plugin& plugin : plugins_) {
    const Reply one = plugin.receive(visit);
    all.hasSetCells |= one.hasSetCells, all.halts |= one.halts;
  }
  return all;
}

void Plugins::start(const Model& model, State& state, const NameFinder& find, bool isCheck) {
  const Snapshot now{model, state};
  visitAll({.phase = Phase::Start, .now = &now, .settable = &state, .find = &find, .isCheck = isCheck});
  bodies_.clear();
  for (const Plugin& plugin : plugins_) {
    for (const Item item : plugin.items()) model.forEachBody(item, [&](BodyId id) { bodies_.push_back(id); });
  }
  hasStarted_ = true, hasHalted_ = false;
}

Extension* Plugins::extension() {
  const auto acts = [](const Plugin& p) { return p.callbacks.forces != nullptr || p.callbacks.stepEnd != nullptr; };
  return hasStarted_ && std::ranges::any_of(plugins_, acts) ? this : nullptr;
}

void Plugins::addLoads(const Snapshot& now, std::span<Load> loads) {
  visitAll({.phase = Phase::Forces, .now = &now, .loads = loads});
}

Extension::Reply Plugins::endStep(const Model& model, State& state) {
  const Snapshot now{model, state};
  const Reply reply = visitAll({Phase::StepEnd, &now, &state});
  hasHalted_ |= reply.halts;
  return reply;
}

Extension::Reply Plugins::finish(const Model& model, State& state) {
  const Snapshot now{model, state};
  return {visitAll({Phase::Finish, &now, &state}).hasSetCells, hasHalted_};
}

}  // namespace pawl
