#include "solver/explicit/coupling.hpp"

#include <algorithm>

namespace pawl {

Coupling::Coupling(const Leg& leg, Forces& forces, Slots& slots, Steering& steering, Team& team)
    : leg_(leg),
      state_(leg.state),
      forces_(forces),
      slots_(slots),
      steering_(steering),
      team_(team),
      equations_(leg, forces, team, wire(), false),
      probe_(equations_, leg.state) {
  for (const auto& [cell, rate] : leg.model.rates) {
    Needs needs;
    needs.add(rate.law);
    if (!needs.readsAccelerations) centred_.push_back(cell);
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
  items.erase(std::unique(items.begin(), items.end()), items.end());
  std::vector<bool> isWired(model.bodies.size());
  for (const Item item : items) model.forEachBody(item, [&](BodyId id) { isWired[id] = true; });

  std::vector<BodyId> ids;
  for (uint32_t slot = 0; slot < slots_.ids.size(); ++slot) {
    const BodyId id = slots_.ids[slot];
    const Traits& traits = model.traitsOf(id);
    if (!isWired[id]) continue;
    slots_.roles[slot] |= kWired | kWatched;
    if (traits.isFixed && !traits.isForced) continue;
    (traits.isForced ? forced_ : free_).push_back({id, slot, traits.force});
    needed_.contacts |= slots_.isPlane(slot);  // for the work that it does
    ids.push_back(id);
  }
  return ids;
}

/// The spheres have been sorted anew.
void Coupling::findSlots() {
  std::vector<uint32_t> slotOf(leg_.model.bodies.size());
  for (uint32_t slot = 0; slot < slots_.ids.size(); ++slot) slotOf[slots_.ids[slot]] = slot;
  for (std::vector<Wire>* wires : {&free_, &forced_}) {
    for (Wire& wire : *wires) wire.slot = slotOf[wire.id];
  }
}

template <class Visit>
void Coupling::forEachFree(Visit visit) {
  constexpr size_t kWorthSharing = 1000;
  const auto some = [&](int, uint32_t begin, uint32_t end) {
    std::for_each(free_.begin() + begin, free_.begin() + end, visit);
  };
  const auto count = static_cast<uint32_t>(free_.size());
  count < kWorthSharing ? some(0, 0, count) : team_.eachRange(count, some);
}

void Coupling::drift(Wire& wire, double span, double shortBy, double sinceKick) {
  const Twin& motion = slots_.motion[wire.slot];
  const Vec3 linear = vectorOf(motion.linear), spinGain = vectorOf(motion.angular) - wire.angular;
  const double ahead = sinceKick > 0 ? sinceKick / lastKick_ : 0;
  steering_.turn(wire.slot, span);
  wire.angular = vectorOf(motion.angular) - spinGain;
  wire.velocity = linear + (linear - wire.linear) * ahead;
  wire.spin = (vectorOf(motion.angular) + spinGain * ahead) * (1 / motion.angular.w);
  BodyState& body = state_.bodies[wire.id];
  body.position = vectorOf(slots_.position[wire.slot]) - linear * shortBy;
  body.velocity = wire.velocity, body.spin = wire.spin;
}

double Coupling::drift(double span, double shortBy, double sinceKick) {
  forEachFree([&](Wire& wire) { drift(wire, span, shortBy, sinceKick); });
  for (size_t cell = 0; cell < state_.cells.size(); ++cell) state_.cells[cell] += state_.rates[cell] * span;
  if (forced_.empty()) return 0;

  for (Wire& wire : forced_) {
    Vec3& position = state_.bodies[wire.id].position;
    if (!slots_.isPlane(wire.slot)) steering_.turn(wire.slot, span);
    wire.linear = position += slots_.velocity(wire.slot) * span;
  }
  forces_.impose(nullptr);
  double leap = 0;
  for (const Wire& wire : forced_) leap = std::max(leap, norm(state_.bodies[wire.id].position - wire.linear));
  return leap;
}

void Coupling::arrive(double elapsed, ContactSystem& contacts) {
  if (std::exchange(rebuilds_, contacts.rebuilds()) != contacts.rebuilds()) findSlots();
  const double half = elapsed / 2, now = state_.time;
  if (centred_.empty() || elapsed == 0) {
    contacts.addTravel(2 * drift(elapsed, 0, half));
    return;
  }
  state_.time = now - half;
  const double leap = drift(half, half, 0);
  if (leg_.controller.firstWithMemory() == nullptr) leg_.controller.evaluate(nullptr);
  lastRates_ = state_.rates;
  forces_.findRates(nullptr);
  state_.rates.swap(lastRates_);
  for (const uint32_t cell : centred_) state_.rates[cell] = 2 * lastRates_[cell] - state_.rates[cell];
  state_.time = now;
  contacts.addTravel(2 * (leap + drift(half, 0, half)));
}

void Coupling::pace(StepControl& control) {
  if (state_.time >= nextSample_) nextSample_ = leg_.controller.nextSample(state_.time, leg_.end);
  if (cyclesToProbe_-- > 0 && state_.time < nextJump_) return;
  forces_.isSketchy = leg_.order.step.has_value() || leg_.model.gravitation.sources.empty();
  const Liveliness found = probe_.measure(control.step());
  forces_.isSketchy = false;
  control.follow(state_.time, found);
  nextJump_ = leg_.order.step ? kUnlimited : found.nextJump;
  cyclesToProbe_ = static_cast<uint64_t>(std::clamp(1 / (found.rate * control.step()), 64.0, 1024.0));
}

void Coupling::findForces() {
  forces_.apply(nullptr, team_);
  forces_.findRates(nullptr);
}

std::optional<Ending> Coupling::act(double elapsed, double next) {
  Controller& controller = leg_.controller;
  lastRates_ = state_.rates;
  controller.runEveryCycle(next);
  findForces();
  for (const uint32_t cell : centred_) lastRates_[cell] = state_.rates[cell];
  for (size_t cell = 0; cell < lastRates_.size(); ++cell)
    state_.cells[cell] += (state_.rates[cell] - lastRates_[cell]) * (elapsed / 2);

  Extension* extension = leg_.order.extension;
  const auto reply = extension != nullptr && elapsed > 0 ? extension->endStep(leg_.model, state_) : Extension::Reply{};
  if ((controller.hasInstants() && controller.runInstant(next)) || reply.hasSetCells) {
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

void Coupling::depart(Wire& wire) {
  Twin& motion = slots_.motion[wire.slot];
  const BodyState& body = state_.bodies[wire.id];  // which a control system may have changed
  wire.linear = vectorOf(motion.linear) + (body.velocity - wire.velocity);
  wire.angular = vectorOf(motion.angular) + (body.spin - wire.spin) * motion.angular.w;
  wire.velocity = body.velocity, wire.spin = body.spin;
  motion = {quadOf(wire.linear, motion.linear.w), quadOf(wire.angular, motion.angular.w)};
  if (forces_.isLoaded(wire.id) && (slots_.roles[wire.slot] & kSteered) == 0) {
    slots_.drives[slots_.driveOf[wire.slot]].force = quadOf(wire.force + state_.loads[wire.id].force, 0);
  }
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

void Coupling::depart(double next) {
  forEachFree([&](Wire& wire) { depart(wire); });
  for (Wire& wire : forced_) drive(wire, next);
}

/// Whatever is shown, the wired bodies are: a law that an observer reads must not depend on who shares their chunk.
Attention Coupling::widen(Attention attention) const {
  return {std::max(attention.bodies, needed_.bodies), attention.contacts || needed_.contacts, attention.mayEnd};
}

void Coupling::conclude(double elapsed, double next) {
  lastKick_ = (elapsed + next) / 2;
  // The laws' power was found from an estimate of the motion, whose error would add up in the energy balance.
  for (size_t k = 0; k < free_.size() && forces_.isWorking(); ++k) {
    const Wire& wire = free_[k];
    const Twin& motion = slots_.motion[wire.slot];
    const Vec3 velocity = (wire.linear + vectorOf(motion.linear)) * 0.5;
    const Vec3 spin = (wire.angular + vectorOf(motion.angular)) * (0.5 / motion.angular.w);
    const Load& load = state_.loads[wire.id];
    state_.cells[State::kWork] +=
        (dot(load.force, velocity - wire.velocity) + dot(load.moment, spin - wire.spin)) * lastKick_;
  }
  for (const Wire& wire : forced_) {
    BodyState& body = state_.bodies[wire.id];
    body.velocity = wire.velocity, body.spin = wire.spin;
    if (slots_.isPlane(wire.slot)) state_.cells[State::kWork] -= dot(body.contactForce, body.velocity) * lastKick_;
  }
}

}  // namespace pawl
