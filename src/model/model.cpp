#include "model/model.hpp"

#include <utility>

#include "base/error.hpp"

namespace pawl {

bool Model::exists(Item item) const {
  if (item.isSet()) return !sets[item.id].isDeleted;
  if (retired.contains(item)) return false;
  if (item.kind == ItemKind::Marker) return markers[item.id].body == kNone || exists(markers[item.id].body);
  if (item.isConnector()) return acts(connectors[item.id]);
  if (item.kind == ItemKind::Force) return !forces[item.id].isDeleted && exists(forces[item.id].on);
  if (item.kind == ItemKind::Control) return !controls[item.id].isDeleted;
  if (item.kind == ItemKind::Flow) {
    const Flow& flow = flows[item.id];
    const BodyId container = flow.supply ? flow.supply->container : kNone;
    return !flow.isDeleted && exists(flow.particles) && (container == kNone || exists(container));
  }
  return item.kind != ItemKind::Body || exists(item.id);
}

BodyId Model::addBody(double radius, const Traits& wanted, std::string name) {
  if (bodies.size() >= kMostBodies) throw Error("a model may hold at most {} bodies", kMostBodies);
  const auto id = static_cast<BodyId>(bodies.size());
  for (const uint32_t set : {wanted.cluster, wanted.group, wanted.supergroup}) {
    if (set != kNone) sets[set].members.push_back(id);
  }
  const size_t label = wanted.cluster != kNone ? sets[wanted.cluster].members.size() : labels.size();
  if (wanted.cluster == kNone) labels.push_back(std::move(name));
  append(bodies, {radius, traits.acquire(wanted), static_cast<uint32_t>(label)});
  return id;
}

void Model::setTraits(BodyId id, const Traits& wanted) {
  traits.release(std::exchange(bodies[id].traits, traits.acquire(wanted)));
}

void Model::deleteBody(BodyId id) {
  labels.push_back(nameOf(id));
  bodies[id].label = static_cast<uint32_t>(labels.size() - 1);
  traits.release(std::exchange(bodies[id].traits, kNone));
}

void Model::dropEndedLaws() {
  for (ForcedMotion& motion : motions) {
    std::erase_if(motion.members,
                  [&](const auto& member) { return !exists(member.id) || !traitsOf(member.id).isForced; });
  }
  std::erase_if(motions, [](const ForcedMotion& motion) { return motion.members.empty(); });
  std::erase_if(rates, [&](const auto& entry) {
    return entry.second.connector != kNone && !acts(connectors[entry.second.connector]);
  });
}

std::vector<BodyId> Model::bodiesOf(Item item) const {
  std::vector<BodyId> ids;
  ids.reserve(item.isSet() ? sets[item.id].members.size() : 1);
  forEachBody(item, [&](BodyId id) { ids.push_back(id); });
  return ids;
}

Traits Model::defaultTraits() const {
  Traits plain;
  adoptMaterial(plain, *this, 0);
  return plain;
}

std::string Model::nameOf(BodyId id) const {
  if (!exists(id) || traitsOf(id).cluster == kNone) return labels[bodies[id].label];
  return fmt::format("{}[{}]", sets[traitsOf(id).cluster].name, bodies[id].label);
}

std::string Model::nameOf(Item item) const {
  if (item.isSet()) return sets[item.id].name;
  if (item.isConnector()) return connectors[item.id].name;
  switch (item.kind) {
    case ItemKind::Force: return forces[item.id].name;
    case ItemKind::Curve: return curves[item.id].name;
    case ItemKind::State: return states[item.id].name;
    case ItemKind::Control: return controls[item.id].name;
    case ItemKind::Flow: return flows[item.id].name;
    case ItemKind::Each: return "EACH";
    case ItemKind::Body: return nameOf(item.id);
    case ItemKind::Marker: return markers[item.id].name;
    case ItemKind::Material: return materials[item.id].name;
    case ItemKind::Ground: return "GROUND";
    default: return "ALL";
  }
}

void adoptMaterial(Traits& traits, const Model& model, uint32_t material) {
  traits.material = material;
  traits.density = model.materials[material].density;
  traits.youngModulus = model.materials[material].youngModulus;
  traits.poissonRatio = model.materials[material].poissonRatio;
}

}  // namespace pawl
