#pragma once

#include <deque>
#include <filesystem>

#include "plugin/plugin.hpp"

namespace pawl {

/// The plug-ins of one macro. They are called in the order in which they were named.
class Plugins final : public Extension {
 public:
  explicit Plugins(PluginCommons shared) : commons(std::move(shared)) {}

  PluginCommons commons;

  void load(const std::filesystem::path& file);
  /// A line for each, with the functions that it adds.
  const std::string& description() const { return description_; }

  void start(const Model& model, State& state, const NameFinder& find, bool isCheck);
  /// Null before the first start, and if none acts during a run: the solvers then work as without plug-ins.
  Extension* extension();
  /// Tells whether one has set a STATE as it finished, and whether one had stopped the run.
  Reply finish(const Model& model, State& state);

  std::vector<BodyId> bodies() const override { return bodies_; }
  void addLoads(const Snapshot& now, std::span<Load> loads) override;
  Reply endStep(const Model& model, State& state) override;

 private:
  Reply visitAll(const Visit& visit);

  std::deque<Plugin> plugins_;
  std::string description_;
  std::vector<BodyId> bodies_;
  bool hasStarted_ = false, hasHalted_ = false;
};

}  // namespace pawl
