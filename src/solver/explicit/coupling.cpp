#include "solver/explicit/coupling.hpp"

#include <algorithm>

namespace pawl {
namespace {

/// Accelerations are not known in the middle of a step, and a sum over many bodies is too dear to be taken twice.
bool suitsMiddle(const Formula& rate) {
  Needs needs;
  needs.add(rate);
  return !needs.readsAccelerations &&
         std::ranges::none_of(needs.items, [](Item item) { return item.isSet() || item == kEverything; });
}

}  // namespace

Coupling::Coupling(const Leg& leg, Forces& forces, Slots& slots, Steering& steering, Team& team)
    : leg_(leg),
      state_(leg.state),
      forces_(forces),
      slots_(slots),
      steering_(steering),
      team_(team),
      equations_(leg, forces, team, wire(), false),
      probe_(equations_, leg.state, leg.order.step ? 0 : leg.turnPerCycle()) {
  for (const uint32_t cell : equations_.cells()) {
    const auto found = leg.model.rates.find(cell);
    if (found != leg.model.rates.end() && suitsMiddle(found->second.law)) {
      centred_.push_back({cell});
    } else {
      corrected_.push_back({cell});
    }
  }
}

std::vector<BodyId> Coupling::wire() {
  const Model& model = leg_.model;
  std::vector<Item> items;
  for (const Needs* needs : {&forces_.needs(), &leg_.controller.needs()}) {
    items.insert(items.end(), needs->items.begin(), needs->items.end());
    if (needs->readsContacts()) needed_ = {Attention::Bodies::Watched, true};
  }
  std::ranges::sort(items);
  items.erase(std::ranges::unique(items).begin(), items.end());
  std::vector<bool> isWired(model.bodies.size());
  for (const Item item : items) model.forEachBody(item, [&](BodyId id) { isWired[id] = true; });

  std::vector<BodyId> ids;
  for (uint32_t slot = 0; slot < slots_.ids.size(); ++slot) {
    const BodyId id = slots_.ids[slot];
    const Traits& traits = model.traitsOf(id);
    if (!isWired[id]) continue;
    slots_.roles[slot] |= kWired | kWatched;
    if (traits.isFixed && !traits.isForced) continue;
    const bool hasDrive = forces_.isLoaded(id) && !traits.isForced && (slots_.roles[slot] & kSteered) == 0;
    (traits.isForced ? forced_ : free_).push_back({id, slot, hasDrive ? slots_.driveOf[slot] : kNone, traits.force});
    if (traits.isForced) forced_.back().linear = state_.bodies[id].position;
    needed_.contacts |= slots_.isPlane(slot);  // for the work that it does
    ids.push_back(id);
  }
  return ids;
}

/// The spheres have been sorted anew.
void Coupling::findSlots() {
  const std::vector<uint32_t> slotOf = slots_.byId(leg_.model.bodies.size());
  for (std::vector<Wire>* wires : {&free_, &forced_}) {
    for (Wire& wire : *wires) wire.slot = slotOf[wire.id];
  }
}

template <class Visit>
double Coupling::sumOverFree(Visit visit) {
  return team_.sum(free_.size(), [&](size_t begin, size_t end) {
    double sum = 0;
    for (size_t k = begin; k < end; ++k) sum += visit(free_[k]);
    return sum;
  });
}

/// The laws' power was found from an estimate of the motion, whose error would add up in the energy balance.
double Coupling::missedPower(const Wire& wire) const {
  const Twin& motion = slots_.motion[wire.slot];
  const Load& load = state_.loads[wire.id];
  const double ofForce = dot(load.force, (wire.linear + vectorOf(motion.linear)) * 0.5 - wire.velocity);
  if (load.moment == Vec3{}) return ofForce;
  return ofForce + dot(load.moment, (wire.angular + vectorOf(motion.angular)) * (0.5 / motion.angular.w) - wire.spin);
}

[[gnu::always_inline]] inline void Coupling::drift(Wire& wire, double span, double shortBy, double ahead) {
  const Twin& motion = slots_.motion[wire.slot];
  const Vec3 linear = vectorOf(motion.linear), spinGain = vectorOf(motion.angular) - wire.angular;
  if (steering_.isTurned(wire.slot)) steering_.turn(wire.slot, span);
  const Vec3 angular = vectorOf(motion.angular);
  const Vec3 velocity = linear + (linear - wire.linear) * ahead;
  const Vec3 spin = (angular + spinGain * ahead) * (1 / motion.angular.w);
  BodyState& body = state_.bodies[wire.id];
  body.position = vectorOf(slots_.position[wire.slot]) - linear * shortBy;
  body.velocity = velocity, body.spin = spin, wire.velocity = velocity, wire.spin = spin;
  if (shortBy == 0) wire.linear = linear;
  wire.angular = shortBy == 0 ? angular : angular - spinGain;
}

void Coupling::drift(double span, double shortBy, double sinceKick) {
  const double ahead = sinceKick > 0 ? sinceKick / lastKick_ : 0;
  const double owed = forces_.isWorking() ? std::exchange(unbookedKick_, 0) : 0;
  state_.cells[State::kWork] +=
      owed * sumOverFree([&](Wire& wire) {
        if (const size_t soon = &wire - free_.data() + 8; soon < free_.size()) {  // slots are in another order
          __builtin_prefetch(&slots_.motion[free_[soon].slot]), __builtin_prefetch(&slots_.position[free_[soon].slot]);
        }
        const double power = owed > 0 ? missedPower(wire) : 0;
        drift(wire, span, shortBy, ahead);
        return power;
      });
  for (const uint32_t cell : equations_.cells()) state_.cells[cell] += state_.rates[cell] * span;
  if (forced_.empty()) return;

  for (Wire& wire : forced_) {
    if (!slots_.isPlane(wire.slot)) steering_.turn(wire.slot, span);
    state_.bodies[wire.id].position = wire.linear += slots_.velocity(wire.slot) * span;
  }
  forces_.impose(nullptr);
}

void Coupling::arrive(double elapsed, ContactSystem& contacts) {
  if (std::exchange(rebuilds_, contacts.rebuilds()) != contacts.rebuilds()) findSlots();
  const double half = elapsed / 2, now = state_.time;
  if (centred_.empty() || elapsed == 0) {
    drift(elapsed, 0, half);
    return;
  }
  state_.time = now - half;
  drift(half, half, 0);
  if (leg_.controller.firstWithMemory() == nullptr) leg_.controller.evaluate(nullptr);
  for (std::vector<Integrand>* cells : {&centred_, &corrected_}) {
    for (Integrand& one : *cells) one.lastRate = state_.rates[one.cell];
  }
  forces_.findRates(nullptr);
  for (const auto [cell, lastRate] : centred_) state_.rates[cell] = 2 * state_.rates[cell] - lastRate;
  for (const auto [cell, lastRate] : corrected_) state_.rates[cell] = lastRate;
  state_.time = now;
  drift(half, 0, half);
}

void Coupling::pace(StepControl& control) {
  if (state_.time >= nextSample_) nextSample_ = leg_.controller.nextSample(state_.time, leg_.end);
  if (cyclesToProbe_-- > 1 && state_.time < nextStop_) return;
  forces_.isSketchy = leg_.order.step.has_value() || leg_.model.gravitation.sources.empty();
  const Liveliness found = probe_.measure(control.step());
  forces_.isSketchy = false;
  forces_.settleLoop(team_);
  control.follow(state_.time, found);
  nextStop_ = found.ahead.nextStop, cyclesToProbe_ = found.cycles;
}

void Coupling::findForces() {
  forces_.apply(nullptr, team_);
  forces_.findRates(nullptr);
}

std::optional<Ending> Coupling::act(double elapsed, double next) {
  Controller& controller = leg_.controller;
  for (Integrand& one : corrected_) one.lastRate = state_.rates[one.cell];
  // The first cycle's forces have acted for half a step only. What a system set there is held for the other half.
  const bool isSecond = std::exchange(isFirst_, elapsed == 0) && elapsed > 0 && controller.firstWithMemory() != nullptr;
  if (!isSecond) controller.runEveryCycle(next);
  findForces();
  for (const auto [cell, lastRate] : corrected_) state_.cells[cell] += (state_.rates[cell] - lastRate) * (elapsed / 2);

  mayBeStruck_ = controller.firstWithMemory() != nullptr;
  Extension* extension = leg_.order.extension;
  const auto reply = extension != nullptr && elapsed > 0 ? extension->endStep(leg_.model, state_) : Extension::Reply{};
  if (isSecond) controller.runEveryCycle(next);
  if ((controller.hasInstants() && controller.runInstant(next)) || reply.hasSetCells || isSecond) {
    mayBeStruck_ = true;
    // The half step before this instant still belongs to the old loads.
    lastLoads_ = state_.loads;
    forces_.impose(nullptr);
    if (controller.firstWithMemory() == nullptr) controller.evaluate(nullptr);
    findForces();
    for (const Wire& wire : free_) {
      if (!forces_.isLoaded(wire.id)) continue;
      Load change = lastLoads_[wire.id];
      change += state_.loads[wire.id] * -1;
      steering_.strike(wire.slot, change * (elapsed / 2));
    }
  }
  return reply.halts ? Ending::ByControl : controller.verdict();
}

/// Passes on what a control system has done to a body's motion.
void Coupling::takeOver(Wire& wire) {
  Twin& motion = slots_.motion[wire.slot];
  const BodyState& body = state_.bodies[wire.id];
  wire.linear = vectorOf(motion.linear) + (body.velocity - wire.velocity);
  wire.angular = vectorOf(motion.angular) + (body.spin - wire.spin) * motion.angular.w;
  wire.velocity = body.velocity, wire.spin = body.spin;
  motion = {quadOf(wire.linear, motion.linear.w), quadOf(wire.angular, motion.angular.w)};
}

/// A forced body drifts through the next step with the motion that it has in the middle of it.
void Coupling::drive(Wire& wire, double next) {
  const Snapshot now{leg_.model, state_}, middle = now.at(next / 2);
  wire.velocity = now.velocity(wire.id), wire.spin = now.spin(wire.id);
  Twin& motion = slots_.motion[wire.slot];
  motion = {quadOf(middle.velocity(wire.id), 0), quadOf(middle.spin(wire.id) * motion.angular.w, motion.angular.w)};
  Quad& place = slots_.position[wire.slot];
  const Vec3 position = now.position(wire.id);
  place =
      slots_.isPlane(wire.slot) ? quadOf(vectorOf(place), dot(vectorOf(place), position)) : quadOf(position, place.w);
}

void Coupling::depart(double elapsed, double next, ContactSystem& contacts) {
  if (mayBeStruck_ || !forces_.loaded().empty()) {
    sumOverFree([&](Wire& wire) {
      if (mayBeStruck_) takeOver(wire);
      if (wire.drive != kNone) slots_.drives[wire.drive].force = quadOf(wire.force + state_.loads[wire.id].force, 0);
      return 0.0;
    });
  }
  double leap = 0;  // by which a law of position corrects the drift
  for (Wire& wire : forced_) {
    const BodyState& body = state_.bodies[wire.id];
    const double reach = 2 * elapsed * (norm(body.velocity) + norm(wire.velocity) + norm(slots_.velocity(wire.slot)));
    leap = std::max(leap, leg_.checkLeap(wire.id, std::exchange(wire.linear, body.position), reach));
    drive(wire, next);
  }
  contacts.addTravel(2 * leap);
}

void Coupling::conclude(double elapsed, double next) {
  unbookedKick_ = lastKick_ = (elapsed + next) / 2;
  for (const Wire& wire : forced_) {
    BodyState& body = state_.bodies[wire.id];
    body.velocity = wire.velocity, body.spin = wire.spin;
    if (slots_.isPlane(wire.slot)) state_.cells[State::kWork] -= dot(body.contactForce, body.velocity) * lastKick_;
  }
}

}  // namespace pawl
