#include "physics/forces/forces.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "base/error.hpp"
#include "state/connection.hpp"

namespace pawl {
namespace {

bool isSticky(const BodySet& set) { return !set.isDeleted && set.stickiness.acts(); }

/// The most acceleration that an effort of 1 can give a connector's coordinate through one of its bodies.
double mobilityAt(const Anchor& anchor, bool isRotary, const Model& model) {
  if (anchor.body == kNone || model.traitsOf(anchor.body).isFixed) return 0;
  const double lever = isRotary ? 1 : norm(offsetOf(anchor, model));
  const bool turns = lever > 0 && model.traitsOf(anchor.body).lockedCount() < 3;
  return (isRotary ? 0 : 1 / model.mass(anchor.body)) +
         (turns ? square(lever) / model.inertia(anchor.body).principal().x : 0);
}

}  // namespace

bool Forces::areIn(const Model& model) {
  return !model.gravitation.sources.empty() || !model.motions.empty() || !model.rates.empty() ||
         std::ranges::any_of(model.connectors, [&](const Connector& c) { return model.acts(c); }) ||
         !std::ranges::all_of(model.forces, &Force::isDeleted) || std::ranges::any_of(model.sets, isSticky);
}

const Place* Forces::firstLoopIn(const Model& model) {
  const auto loops = [](const Formula& law) {
    Needs needs;
    needs.add(law);
    return needs.readsAccelerations;
  };
  for (const Connector& connector : model.connectors) {
    if (model.acts(connector) && loops(connector.effort)) return &connector.place;
  }
  for (const Force& force : model.forces) {
    if (!force.isDeleted && loops(force.law)) return &force.place;
  }
  const auto motion = std::ranges::find_if(model.motions, loops, &ForcedMotion::law);
  return motion != model.motions.end() ? &motion->place : nullptr;
}

Forces::Forces(const Model& model, State& state, const Kernels& kernels, Extension* extension)
    : model_(model),
      state_(state),
      extension_(extension),
      loop_(firstLoopIn(model)),
      isLoaded_(model.bodies.size()),
      isTurned_(isLoaded_) {
  for (const Marker& marker : model.markers) {
    if (marker.body != kNone) isTurned_[marker.body] = true;
  }
  enrolElements();
  for (uint32_t set = 0; set < model.sets.size(); ++set) {
    if (!isSticky(model.sets[set])) continue;
    for (const BodyId id : clusters_.emplace_back(model, set, kernels).bodies()) enrol(id, false);
  }
  for (const BodyId id : extension != nullptr ? extension->bodies() : std::vector<BodyId>()) enrol(id, true);
  std::ranges::copy_if(loaded_, std::back_inserter(working_), [&](BodyId id) { return !model.traitsOf(id).isFixed; });
  if (!model.gravitation.sources.empty()) {
    for (const BodyId id : attraction_.emplace(model, kernels).bodies()) enrol(id, false);
  }
  std::ranges::sort(loaded_);

  for (const auto& [cell, rate] : model.rates) needs_.add(rate.law);
  if (!model.motions.empty()) {
    for (const auto& [cell, rate] : model.rates) needs_.add(rate.bend);
  }
  for (const ForcedMotion& motion : model.motions) {
    needs_.add(motion.law), needs_.add(motion.rates);
    for (const ForcedMotion::Member& member : motion.members) needs_.items.push_back({ItemKind::Body, member.id});
  }
  state.loads.resize(loaded_.empty() ? 0 : model.bodies.size());
  for (BodyId id = 0; id < state.loads.size(); ++id) state.loads[id] = isLoaded_[id] ? state.loads[id] : Load{};
  loads_ = state.loads;
}

void Forces::enrol(BodyId id, bool mayTurn) {
  if (id == kNone || !model_.exists(id)) return;
  if (!isLoaded_[id]) loaded_.push_back(id), needs_.items.push_back({ItemKind::Body, id});
  isLoaded_[id] = true;
  if (mayTurn) isTurned_[id] = true;
}

void Forces::enrolElements() {
  for (const Connector& connector : model_.connectors) {
    if (!model_.acts(connector)) continue;
    connectors_.push_back(&connector);
    needs_.add(connector.effort);
    for (const Anchor& end : {connector.a, connector.b}) enrol(end.body, connector.isRotary || end.offset != Vec3{});
  }
  for (const Force& force : model_.forces) {
    if (force.isDeleted || !model_.exists(force.on)) continue;
    forces_.emplace_back(&force, bodiesUnder(force, model_));
    needs_.add(force.law);
    const bool hasMoment = !force.law.isZero(3) || !force.law.isZero(4) || !force.law.isZero(5);
    model_.forEachBody(force.on,
                       [&](BodyId id) { enrol(id, hasMoment || force.isInBodyAxes || force.at.offset != Vec3{}); });
  }
}

bool Forces::needsAxes(BodyId id) const {
  const Traits& traits = model_.traitsOf(id);
  if (traits.isFixed || traits.lockedCount() == 3) return traits.isForced && traits.shape != Shape::Plane;
  return traits.lockedCount() > 0 || traits.inertia || traits.moment != Vec3{} || isTurned_[id];
}

std::pair<double, BodyId> Forces::longestStep() const {
  constexpr double kTurn = 0.15, kDecay = 0.3;  // in one step: about 20 steps an impact, as for contact
  std::pair<double, BodyId> least{std::numeric_limits<double>::infinity(), kNone};
  for (const Connector* c : connectors_) {
    if (c->suddenStiffness == 0 && c->suddenDamping == 0) continue;
    const double mobility = mobilityAt(c->a, c->isRotary, model_) + mobilityAt(c->b, c->isRotary, model_);
    const double step =
        std::min(kTurn / std::sqrt(c->suddenStiffness * mobility), kDecay / (c->suddenDamping * mobility));
    least = std::min(least, {step, std::min(c->a.body, c->b.body)});
  }
  for (const StickyCluster& cluster : clusters_) {
    if (!cluster.bodies().empty()) least = std::min(least, {cluster.longestStep(), cluster.bodies()[0]});
  }
  return least;
}

void impose(const ForcedMotion& motion, const Snapshot& now, State& state) {
  Reading law(motion.law, now);
  if (!law.take()) law.fail("the forced motion", motion.place);
  for (const auto& [id, offset] : motion.members) {
    const Vec3 arm = offset == Vec3{} ? offset : state.attitudeOf(id) * offset;
    BodyState& body = state.bodies[id];
    if (motion.placesCentre) body.position = law.vector(0) + arm;
    body.spin = law.vector(6);
    body.velocity = law.vector(3) + cross(body.spin, arm);
  }
}

void Forces::impose(Switchboard* board) {
  for (const ForcedMotion& motion : model_.motions) pawl::impose(motion, {model_, state_, 0, board}, state_);
}

void Forces::apply(const Connector& connector, const Snapshot& now) {
  const Connection connection(connector, now);
  Reading law(connector.effort, now, connection.arguments());
  if (!law.take()) law.fail("the force of " + connector.name, connector.place);
  if (connector.a.body != kNone) loads_[connector.a.body] += connection.onA * law[0];
  if (connector.b.body != kNone) loads_[connector.b.body] += connection.onB * law[0];
  state_.rates[connector.work] = -law[0] * connection.rate;
  if (connector.isRotary) state_.rates[connector.turns] = connection.rate;
}

void Forces::apply(const Force& force, std::span<const BodyId> ids, const Snapshot& now, Team& team) {
  Reading law = readingOf(force, now);
  const auto applyTo = [&](size_t begin, size_t end) {
    const std::span<const BodyId> some = ids.subspan(begin, end - begin);
    double power = 0;
    const auto add = [&](BodyId id, const Load& load) { loads_[id] += load, power += powerOf(load, id, now); };
    return forEachLoad(force, some, now, law, add) ? power : std::numeric_limits<double>::quiet_NaN();
  };
  state_.rates[force.work] = team.sum(ids.size(), applyTo, now.board == nullptr);
  if (!std::isnan(state_.rates[force.work])) return;
  for (const BodyId id : ids) {
    const Snapshot plain{model_, state_};
    Reading one(force.law, plain, {}, id);
    if (!one.take()) one.fail("the force " + force.name, force.place);
  }
}

void Forces::apply(Switchboard* board, Team& team) {
  const Snapshot now{model_, state_, 0, board};
  team.sum(loaded_.size(), [&](size_t begin, size_t end) {
    for (size_t k = begin; k < end; ++k) loads_[loaded_[k]] = {};
    return 0.0;
  });
  for (const Connector* connector : connectors_) apply(*connector, now);
  for (const auto& [force, ids] : forces_) apply(*force, ids, now, team);
  if (extension_ != nullptr) extension_->addLoads(now, loads_);
  for (size_t k = 0; k < clusters_.size() && !isSketchy; ++k) clusters_[k].addLoads(state_, loads_, team);

  state_.rates[State::kWork] = team.sum(working_.size(), [&](size_t begin, size_t end) {
    double power = 0;
    for (size_t k = begin; k < end; ++k) power += powerOf(loads_[working_[k]], working_[k], now);
    return power;
  });
  if (attraction_ && !isSketchy) attraction_->addLoads(state_, loads_, team);
  state_.loads.swap(loads_);
  if (attraction_) checkAttraction();
}

void Forces::settleLoop(Team& team) {
  if (loop_ == nullptr) return;
  constexpr int kMostRounds = 300;
  for (int round = 0; round < kMostRounds; ++round) {
    apply(nullptr, team);
    double change = 0, size = 0;
    for (const BodyId id : loaded_) {
      const Load &now = state_.loads[id], &before = loads_[id];
      change += norm(now.force - before.force) + norm(now.moment - before.moment);
      size += norm(before.force) + norm(before.moment);
    }
    if (change <= 1e-6 * size) return;
    if (size > 1e100) break;
  }
  Error error(Status::SimulationFailed,
              "at time {}: this law changes the acceleration that it reads by about as much or more, so the two never "
              "agree; put an added mass into the body's MASS instead",
              model_.units.show(state_.time, dimension::kTime));
  error.placeAt(*loop_);
  throw Error(error);
}

void Forces::checkAttraction() const {
  const auto bad = std::ranges::find_if(loaded_, [&](BodyId id) { return !isFinite(state_.loads[id].force); });
  if (bad == loaded_.end()) return;
  throw Error(Status::SimulationFailed,
              "at time {}: the gravitation on {} is not finite, as another body is at its centre; move them apart, or "
              "give SET GRAVITATION a SOFTENING",
              model_.units.show(state_.time, dimension::kTime), model_.nameOf(*bad));
}

void Forces::findRates(Switchboard* board) {
  const Snapshot now{model_, state_, 0, board};
  for (const ForcedMotion& motion : model_.motions) {
    Reading rates(motion.rates, now);
    rates.take();
    for (const auto& [id, offset] : motion.members) {
      Turning& turning = state_.turning[id];
      const Vec3 arm = turning.attitude * offset, spin = state_.bodies[id].spin;
      turning.spinRate = rates.vector(3);
      turning.forcedAcceleration = rates.vector(0);
      if (arm != Vec3{}) turning.forcedAcceleration += cross(turning.spinRate, arm) + cross(spin, cross(spin, arm));
    }
  }
  for (const auto& [cell, rate] : model_.rates) {
    Reading law(rate.law, now);
    if (!law.take()) law.fail(rate.subject, rate.place);
    state_.rates[cell] = law[0];
  }
}

}  // namespace pawl
