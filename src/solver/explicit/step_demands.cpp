#include "solver/explicit/step_demands.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <set>
#include <vector>

#include "physics/solids/mobility.hpp"

namespace pawl {
namespace {

/// The two smallest bodies of each kind. Within a kind, those are the ones whose contacts ring fastest.
std::vector<BodyId> representatives(const Model& model, const PairRules& rules) {
  std::vector<BodyPair> smallest(rules.kinds(), {kNone, kNone});
  model.forEachBody(kEverything, [&](BodyId id) {
    auto& [first, second] = smallest[rules.kindOf(id)];
    const auto beats = [&](BodyId other) {
      return other == kNone || model.bodies[id].radius < model.bodies[other].radius;
    };
    if (beats(first)) {
      second = std::exchange(first, id);
    } else if (beats(second)) {
      second = id;
    }
  });
  std::vector<BodyId> all;
  for (const auto& [first, second] : smallest) {
    for (const BodyId id : {first, second}) {
      if (id != kNone && !rules.neverTouches(id)) all.push_back(id);
    }
  }
  std::ranges::sort(all);
  return all;
}

double inverseMassOf(const Model& model, BodyId id) { return model.traitsOf(id).isFixed ? 0 : 1 / model.mass(id); }

/// The inverse of the mass that a force along the surface feels.
double shearMobilityOf(const Model& model, BodyId id) {
  const Traits& traits = model.traitsOf(id);
  if (traits.solid) return peakMobilityOf(model, id);
  if (traits.isFixed || !traits.inertia) return kSolidShearMobility * inverseMassOf(model, id);
  return inverseMassOf(model, id) + square(model.bodies[id].radius) / traits.inertia->principal().x;
}

/// With very many kinds, all pairs would take quadratic time. Then each is tried only with the likeliest few; should
/// another pair prove faster, the cycle loop shortens the step as that contact begins.
std::vector<BodyId> likeliestPartners(const Model& model, std::vector<BodyId> all) {
  constexpr size_t kAll = 128, kFew = 4;
  if (all.size() <= kAll) return all;
  std::set<BodyId> chosen;
  const auto takeHighest = [&](auto score) {
    std::ranges::partial_sort(all, all.begin() + kFew, {}, [&](BodyId id) { return std::pair(-score(id), id); });
    chosen.insert(all.begin(), all.begin() + kFew);
  };
  takeHighest([&](BodyId id) { return inverseMassOf(model, id); });
  takeHighest(
      [&](BodyId id) { return model.traitsOf(id).mode == InteractionMode::Active ? inverseMassOf(model, id) : 0; });
  takeHighest([&](BodyId id) { return model.traitsOf(id).contact.stiffness.value_or(0); });
  takeHighest([&](BodyId id) { return model.traitsOf(id).youngModulus; });
  takeHighest([&](BodyId id) { return -model.traitsOf(id).contact.restitution.value_or(1); });
  return {chosen.begin(), chosen.end()};
}

/// At least the speed of a short fall, so that bodies which start at rest stand firm. A fall through a thirtieth of a
/// bed's depth loads a contact as much as the weight of the bed does.
double restingSpeedOf(const Model& model, const State& state, double size) {
  double acceleration = 0, stacked = 0, top = -kUnlimited, bottom = kUnlimited;
  const double gravity = norm(model.gravity);
  model.forEachBody(kEverything, [&](BodyId id) {
    if (model.traitsOf(id).isFixed || !model.traitsOf(id).hasSurface()) return;
    acceleration = std::max(acceleration, gravity + norm(model.traitsOf(id).force) / model.mass(id));
    const double height = gravity > 0 ? dot(state.bodies[id].position, model.gravity) / gravity : 0;
    top = std::max(top, height), bottom = std::min(bottom, height);
    stacked += size;
  });
  return std::sqrt(2 * acceleration * std::max(size / 4, std::min(stacked, top - bottom) / 30));
}

}  // namespace

StepDemands::StepDemands(const Model& model, const State& state, const PairRules& rules) {
  std::vector<double> mobilities(model.traits.size(), -1);  // of solids, which are dear to find
  const auto mobilityOf = [&](BodyId id) {
    double& known = mobilities[model.bodies[id].traits];
    return known >= 0 && model.traitsOf(id).solid ? known : known = shearMobilityOf(model, id);
  };
  const auto normalMobilityOf = [&](BodyId id) {
    return model.traitsOf(id).solid ? mobilityOf(id) : inverseMassOf(model, id);
  };
  const auto consider = [&](BodyId a, BodyId b) {
    const std::optional<ContactLaw> law = a != b ? rules.lawOf(a, b) : std::nullopt;
    if (!law) return;
    const BodyPair pair = std::minmax(a, b);
    const double ra = model.width(a) / 2, rb = model.width(b) / 2, width = contactSize(ra, rb);
    const double headOn = inverseMassOf(model, a) + inverseMassOf(model, b),
                 atCorners = normalMobilityOf(a) + normalMobilityOf(b);
    const double inverseMass = ringingMobility(headOn, atCorners), mobility = mobilityOf(a) + mobilityOf(b);
    const StepLimits turns = law->limitsAt(1, mobility / inverseMass);
    const double rateSquared = law->stiffnessOf(ra, rb, inverseMass, {}) * inverseMass;
    size.offer(width, pair);
    if (law->isHertz()) {
      hertz.offer(turns.accurate / std::pow(hertzImpactRate5(rateSquared, 1), 0.2), pair);
    } else if (law->isAutomatic()) {
      automaticTurn.offer(turns.accurate * std::sqrt(headOn / inverseMass), pair);
      allowedOverlap.offer(law->allowedOverlap(width) / law->impactDepth, pair);
      accurate.offer(std::numbers::pi / 10 / std::sqrt(law->terms.shearStiffness * mobility), pair);
      stable.offer(2 / std::sqrt(law->terms.shearStiffness * mobility), pair);
    } else {
      accurate.offer(turns.accurate / std::sqrt(rateSquared), pair);
      stable.offer(turns.stable / std::sqrt(rateSquared * (atCorners / inverseMass)), pair);
    }
  };

  const std::vector<BodyId> all = representatives(model, rules);
  for (const BodyId a : likeliestPartners(model, all)) {
    for (const BodyId b : all) consider(a, b);
  }
  for (const auto& [items, rule] : model.contact.pairs) {
    const auto [a, b] = items;
    if (a.kind == ItemKind::Body && b.kind == ItemKind::Body && model.exists(a.id) && model.exists(b.id))
      consider(a.id, b.id);
  }
  if (size.value < kUnlimited) restingSpeed = restingSpeedOf(model, state, size.value);
}

}  // namespace pawl
