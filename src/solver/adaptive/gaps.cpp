#include "solver/adaptive/gaps.hpp"

#include <algorithm>

#include "geometry/surface.hpp"
#include "solver/explicit/step_demands.hpp"

namespace pawl {

std::optional<Gaps> Gaps::of(const Model& model, const State& state, size_t mostBodies) {
  const PairRules rules(model);
  std::vector<BodyId> spheres, planes;
  model.forEachBody(kEverything, [&](BodyId id) {
    if (!rules.neverTouches(id)) (model.traitsOf(id).shape == Shape::Plane ? planes : spheres).push_back(id);
  });
  Gaps gaps;
  if (spheres.size() > mostBodies) {
    return StepDemands(model, state, rules).size.value < kUnlimited ? std::nullopt : std::optional(gaps);
  }
  const auto radius = [&](BodyId id) { return model.bodies[id].radius; };
  for (auto a = spheres.begin(); a != spheres.end(); ++a) {
    for (const BodyId b : std::span(spheres.begin(), a)) {
      if (!rules.settingsOf(*a, b)) continue;
      const auto [small, large] = radius(*a) <= radius(b) ? std::pair(*a, b) : std::pair(b, *a);
      const Solid* solid = model.traitsOf(large).solid.get();
      gaps.pairs_.push_back(solid != nullptr ? Pair{small, large, radius(small), {}, solid}
                                             : Pair{*a, b, radius(*a) + radius(b)});
    }
    for (const BodyId b : planes) {
      if (rules.settingsOf(*a, b))
        gaps.pairs_.push_back({*a, b, radius(*a), state.attitudeOf(b) * model.traitsOf(b).normal});
    }
  }
  return gaps;
}

double Gaps::gapOf(const Pair& pair, const State& state) {
  if (pair.solid != nullptr) {
    if (pair.solid->surface().moves()) return -1;
    const Vec3 own = state.attitudeOf(pair.other).inverse() *
                     (state.bodies[pair.sphere].position - state.bodies[pair.other].position);
    return pair.solid->distanceTo(own, std::numeric_limits<double>::infinity()) / pair.reach - 1;
  }
  const Vec3 apart = (state.bodies[pair.sphere].position - state.bodies[pair.other].position) * (1 / pair.reach);
  return dot(apart, pair.normal.value_or(apart)) - 1;
}

void Gaps::watch(const State& state, Switchboard& board) const {
  for (const Pair& pair : pairs_) board.sideOf(gapOf(pair, state), {});
}

std::optional<BodyPair> Gaps::closed(const State& state) const {
  const auto found = std::ranges::find_if(pairs_, [&](const Pair& pair) { return gapOf(pair, state) < 1e-12; });
  return found != pairs_.end() ? std::optional<BodyPair>(std::minmax(found->sphere, found->other)) : std::nullopt;
}

}  // namespace pawl
