#include "state/state.hpp"

#include <array>
#include <bit>

namespace pawl {
namespace {

struct Hasher {
  uint64_t hash = 0;

  template <class Plain>
  void add(const Plain& plain) {
    for (const uint64_t word : std::bit_cast<std::array<uint64_t, sizeof(Plain) / 8>>(plain)) {
      hash = std::rotl((hash ^ word) * 0x9e3779b97f4a7c15U, 29);
    }
  }
  template <class Element, class Allocator>
  void add(const std::vector<Element, Allocator>& elements) {
    for (const Element& element : elements) add(element);
  }
  template <class Element>
  void add(const std::map<BodyId, Element>& elements) {
    for (const auto& [id, element] : elements) {
      add(uint64_t{id});
      add(element);
    }
  }
};

}  // namespace

void obeyTraits(const Model& model, State& state, BodyId id) {
  const Traits& traits = model.traitsOf(id);
  BodyState& body = state.bodies[id];
  if (traits.isForced) return;
  if (traits.isFixed) body.velocity = body.spin = {};
  body.velocity = limited(body.velocity, traits.speedLimit), body.spin = limited(body.spin, traits.spinLimit);
  if (traits.lockedCount() == 0) return;
  Vec3 own = state.attitudeOf(id).inverse() * body.spin;
  for (int axis = 0; axis < 3; ++axis) own[axis] = traits.lockedAxes[axis] ? 0 : own[axis];
  body.spin = state.attitudeOf(id) * own;
}

uint64_t fingerprint(const State& state) {
  Hasher hasher;
  State::forEachField(state, [&](const char*, const auto& field) { hasher.add(field); });
  return hasher.hash;
}

}  // namespace pawl
