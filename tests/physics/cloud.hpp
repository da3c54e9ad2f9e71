#pragma once

#include <cstring>
#include <vector>

#include "base/team.hpp"
#include "state/state.hpp"

namespace pawl {

/// The particles of one cluster, set 0, for tests of the forces between them.
struct Cloud {
  Model model{unitSystems().front()};
  State state;

  Cloud() { model.sets.emplace_back().particle.cluster = 0; }

  BodyId add(Vec3 centre, double radius, double mass, Vec3 velocity = {}, uint32_t cluster = 0) {
    Traits traits = model.defaultTraits();
    traits.cluster = cluster, traits.mass = mass;
    state.bodies.push_back({centre, velocity});
    return model.addBody(radius, traits, "body");
  }

  double uniform(double low, double high) { return state.random.uniform(low, high); }
  Vec3 randomVector(double size) { return {uniform(-size, size), uniform(-size, size), uniform(-size, size)}; }

  template <class Field>
  std::vector<Load> loadsOf(Field&& field, int parts = 1) const {
    std::vector<Load> loads(model.bodies.size());
    Team team(parts);
    team.during([&] { field.addLoads(state, loads, team); });
    return loads;
  }
};

inline bool haveSameBits(const std::vector<Load>& a, const std::vector<Load>& b) {
  return a.size() == b.size() && std::memcmp(a.data(), b.data(), a.size() * sizeof(Load)) == 0;
}

}  // namespace pawl
