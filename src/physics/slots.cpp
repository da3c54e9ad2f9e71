#include "physics/slots.hpp"

#include <cmath>

namespace pawl {
namespace {

/// Solids keep their order through a run. This one gives each thread a slice of a heap from top to bottom.
void sortAcrossGravity(std::vector<BodyId>& ids, const Model& model, const State& state) {
  if (ids.empty()) return;
  int best = 0;
  double widest = 0;
  for (int axis = 0; axis < 3; ++axis) {
    const auto along = [&](BodyId id) { return state.bodies[id].position[axis]; };
    const auto [low, high] = std::ranges::minmax(ids, {}, along);
    const double width = std::abs(model.gravity[axis]) > 0.7 * norm(model.gravity) ? 0 : along(high) - along(low);
    if (width > widest) widest = width, best = axis;
  }
  std::ranges::stable_sort(ids, {}, [&](BodyId id) { return state.bodies[id].position[best]; });
}

}  // namespace

Slots::Slots(const Model& model, const State& state) {
  model.forEachBody(kEverything, [&](BodyId id) { ++(model.traitsOf(id).shape == Shape::Plane ? planes : spheres); });
  const size_t count = spheres + planes;
  position.assign(count + size_t{2} * kBlock, {});  // the search reads past the end
  motion.assign(count, {});
  bias.assign(count, 0);
  ids.resize(count);
  roles.assign(count, 0);

  uint32_t nextSphere = 0, nextPlane = spheres;
  double largest = 0;
  const auto place = [&](BodyId id) {
    const Traits& traits = model.traitsOf(id);
    const BodyState& body = state.bodies[id];
    const uint32_t slot = traits.shape == Shape::Plane ? nextPlane++ : nextSphere++;
    ids[slot] = id;
    if (isPlane(slot)) {
      const Vec3 normal = state.attitudeOf(id) * traits.normal;
      position[slot] = quadOf(normal, dot(normal, body.position));
      motion[slot].linear = quadOf(body.velocity, 0);
      return;
    }
    const double r = model.bodies[id].radius > 0 ? model.bodies[id].radius : 1;  // spin is kept as a multiple of it
    position[slot] = quadOf(body.position, r);
    motion[slot] = {quadOf(body.velocity, traits.isFixed ? 0 : 1 / model.mass(id)), quadOf(body.spin * r, r)};
    if (traits.solid) roles[slot] = kSolid | kNeverTouches, ++solids;
    largest = std::max(largest, model.bodies[id].radius);
  };
  std::vector<BodyId> others;
  model.forEachBody(kEverything, [&](BodyId id) { model.traitsOf(id).solid ? others.push_back(id) : place(id); });
  sortAcrossGravity(others, model, state);
  std::ranges::for_each(others, place);
  if (largest > 0) energyScale = std::ldexp(2.0, std::ilogb(largest));
}

std::vector<uint32_t> Slots::byId(size_t bodies) const {
  std::vector<uint32_t> slotOf(bodies, kNone);
  for (uint32_t slot = 0; slot < ids.size(); ++slot) slotOf[ids[slot]] = slot;
  return slotOf;
}

void Slots::permute(std::span<const uint32_t> order, Team& team) {
  const auto forEachSphere = [&](auto copy) {
    team.eachRange(spheres, [&](int, uint32_t begin, uint32_t end) {
      for (uint32_t slot = begin; slot < end; ++slot) copy(slot);
    });
  };
  const auto reorder = [&]<class T>(BigVector<T>& array) {
    BigVector<T> sorted(array.size());
    std::copy(array.begin() + spheres, array.end(), sorted.begin() + spheres);
    forEachSphere([&](uint32_t slot) { sorted[slot] = array[order[slot]]; });
    array.swap(sorted);
    return sorted;
  };
  reorder(bias);
  reorder(ids);
  reorder(roles);
  if (!driveOf.empty()) reorder(driveOf);
  BigVector<Quad> spare = reorder(position);
  for (Quad Twin::* half : {&Twin::linear, &Twin::angular}) {  // by halves, to keep the peak of memory down
    forEachSphere([&](uint32_t slot) { spare[slot] = motion[order[slot]].*half; });
    forEachSphere([&](uint32_t slot) { motion[slot].*half = spare[slot]; });
  }
}

}  // namespace pawl
