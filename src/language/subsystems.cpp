#include "language/subsystems.hpp"

#include <utility>

namespace pawl {

Subsystems::Row& Subsystems::rowOf(uint32_t set) {
  if (set >= rows_.size()) rows_.resize(set + 1);
  return rows_[set];
}

uint32_t Subsystems::add(Model& model, std::string name) {
  const auto set = static_cast<uint32_t>(model.sets.size());
  model.sets.push_back({std::move(name)});
  rowOf(set).isSubsystem = true;
  return set;
}

void Subsystems::enrol(Model& model, Item item, uint32_t subsystem) {
  if (item.isSet()) rowOf(item.id).around = subsystem;
  if (!item.isSet() && item.kind != ItemKind::Body && subsystem != kNone) fittings_.emplace_back(item, subsystem);
  if (item.kind != ItemKind::Body) return;
  for (uint32_t set = subsystem; set != kNone; set = around(set)) model.sets[set].members.push_back(item.id);
}

bool Subsystems::holds(Item whole, uint32_t set) const {
  if (!isSubsystem(whole)) return false;
  while (set != kNone && set != whole.id) set = around(set);
  return set != kNone;
}

std::vector<Item> Subsystems::fittingsOf(Item item) const {
  std::vector<Item> found;
  for (size_t k = 0; k < fittings_.size() && isSubsystem(item); ++k) {
    if (holds(item, fittings_[k].second)) found.push_back(fittings_[k].first);
  }
  return found;
}

std::vector<Item> Subsystems::partsOf(const Model& model, Item item) const {
  if (!isSubsystem(item)) return {item};
  std::vector<Item> parts;
  for (uint32_t set = 0; set < model.sets.size(); ++set) {
    if (model.sets[set].particle.cluster == set && holds(item, set)) parts.push_back({ItemKind::Cluster, set});
  }
  model.forEachBody(item, [&](BodyId id) {
    if (!holds(item, model.traitsOf(id).cluster)) parts.push_back({ItemKind::Body, id});
  });
  return parts;
}

}  // namespace pawl
