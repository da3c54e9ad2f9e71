#include "solver/controller.hpp"

#include <algorithm>
#include <set>

#include "solver/ticks.hpp"
#include "state/measures.hpp"

namespace pawl {
namespace {

using Kind = Action::Kind;
using Timing = Control::Timing;

/// Adds the cells that a formula reads. False if it also reads DT, or more than `most`.
bool collectCells(const Formula& formula, std::set<uint32_t>& cells, Reads most = Reads::Angles) {
  return std::ranges::all_of(formula.sensors(), [&](const Sensor& sensor) {
    if (sensor.kind == Sensor::Kind::Cell) cells.insert(sensor.index);
    if (sensor.kind == Sensor::Kind::Quantity) return quantities()[sensor.index].reads <= most;
    return sensor.kind != Sensor::Kind::Interval && (!sensor.term || collectCells(*sensor.term, cells, most));
  });
}

/// Whether it matters how often the first of these actions runs. What only reports and then stops runs once.
bool countsCycles(std::span<const Action> actions) {
  const auto next = std::ranges::find_if(actions, [](const Action& action) { return action.kind != Kind::Report; });
  if (next != actions.end() && next->kind == Kind::Stop) return false;
  return actions[0].kind != Kind::Assign && actions[0].kind != Kind::Branch && actions[0].kind != Kind::Jump;
}

/// A WHEN block retires with what its condition names.
bool hasLostSubject(const Model& model, const Control& control) {
  Needs needs;
  if (control.timing == Timing::When) needs.add(control.actions[0].formula);
  return !std::ranges::all_of(needs.items, [&](Item item) { return model.exists(item); });
}

}  // namespace

Controller::Controller(const Model& model, State& state, Observer& observer, Stagehand* stagehand)
    : model_(model), state_(state), observer_(observer), stagehand_(stagehand) {
  survey();
}

void Controller::survey() {
  everyCycle_.clear(), sampled_.clear(), whens_.clear();
  needs_ = {};
  for (uint32_t k = 0; k < model_.controls.size(); ++k) {
    const Control& control = model_.controls[k];
    if (control.isDeleted || hasLostSubject(model_, control)) continue;
    (control.timing == Timing::When ? whens_ : control.timing == Timing::Sampled ? sampled_ : everyCycle_).push_back(k);
    for (const Action& action : control.actions) {
      needs_.add(action.formula);
      if (action.kind == Kind::SetVelocity || action.kind == Kind::SetSpin) needs_.items.push_back(action.item);
    }
  }
  findMemory();
}

/// A system has memory if it sets a cell that was read earlier in the cycle, or one that is integrated.
void Controller::findMemory() {
  std::set<uint32_t> read;
  for (const ForcedMotion& motion : model_.motions) collectCells(motion.law, read);
  for (const auto& [cell, rate] : model_.rates) read.insert(cell);
  withMemory_ = nullptr;
  for (const uint32_t control : everyCycle_) {
    const std::span<const Action> actions = model_.controls[control].actions;
    // A law may read what is set later in the cycle, so only a system that sets nothing can read one without a lag.
    const bool isGuard = std::ranges::count(actions, Kind::Assign, &Action::kind) == 0;
    for (const Action& action : actions) {
      const bool isPlain = collectCells(action.formula, read, isGuard ? Reads::Laws : Reads::Angles) &&
                           !countsCycles(actions.subspan(&action - actions.data()));
      const auto first = read.lower_bound(action.target);
      const bool feedsBack =
          action.kind == Kind::Assign && first != read.end() && *first < action.target + action.formula.outputs();
      if (withMemory_ == nullptr && (!isPlain || feedsBack)) withMemory_ = &action;
    }
  }
}

void Controller::checkSamples(double duration) const {
  constexpr double kMostSamples = 1e11;
  for (const uint32_t index : sampled_) {
    const Control& control = model_.controls[index];
    if (duration <= kMostSamples * control.interval) continue;
    throw Error("{} would run {:.3g} times, and the limit is {:g}; check the unit of its EVERY, or shorten the run",
                control.name, duration / control.interval, kMostSamples);
  }
}

double Controller::nextSample(double time, double end) const {
  for (const uint32_t control : sampled_) end = Ticks{model_.controls[control].interval}.next(time, end);
  return end;
}

void Controller::evaluate(Switchboard* board, double interval) {
  for (const uint32_t control : everyCycle_) carryOut({control, 0, interval}, board, true);
}

void Controller::watch(Switchboard& board) const {
  for (const uint32_t control : whens_)
    valueOf(model_.controls[control].actions[0].formula, {model_, state_, 0, &board});
}

/// Unless it has run at this instant already.
bool Controller::start(uint32_t control, double interval) {
  const Control& system = model_.controls[control];
  double& lastRun = state_.cells[system.lastRun];
  const double since = state_.time - lastRun;
  const bool isSampled = system.timing == Timing::Sampled;
  if (pause_ || system.isDeleted || since <= (isSampled ? interval / 2 : 0)) return false;
  const bool hasRun = lastRun >= 0;
  lastRun = state_.time;
  for (const uint32_t first : system.slides) std::fill_n(&state_.cells[first], 3, 0);
  return carryOut({control, 0, hasRun && !isSampled ? since : interval}, nullptr, false);
}

void Controller::runEveryCycle(double next) {
  next_ = next;
  if (withMemory_ == nullptr) {
    for (const uint32_t control : everyCycle_) carryOut({control, 0, 0}, nullptr, next == 0 || hasStopped_);
  } else if (next > 0) {
    for (const uint32_t control : everyCycle_) start(control, next);
  }
}

bool Controller::runInstant(double next) {
  next_ = next;
  bool hasRun = false;
  for (const uint32_t control : sampled_) {
    const double interval = model_.controls[control].interval;
    if (next > 0 && Ticks{interval}.fallsOn(state_.time)) hasRun |= start(control, interval);
  }
  for (bool hasFired = true; hasFired; hasRun |= hasFired) {
    hasFired = false;
    for (const uint32_t control : whens_) {
      if (!pause_ && !(mayEdit_ && hasLostSubject(model_, model_.controls[control])))
        hasFired |= carryOut({control, 0, 0}, nullptr, false);
    }
  }
  return hasRun;
}

std::optional<Ending> Controller::verdict() const {
  return pause_ ? std::optional(Ending::Paused) : hasStopped_ ? std::optional(Ending::ByControl) : std::nullopt;
}

void Controller::resume() {
  if (!pause_) return;
  mayEdit_ = true;
  const Cursor paused = *pause_;
  pause_.reset();
  carryOut(paused, nullptr, false);
  survey();
  runEveryCycle(next_);
  runInstant(next_);
  mayEdit_ = false;
  survey();
}

bool Controller::fires(const Action& edge, double truth) {
  if (std::exchange(state_.cells[edge.target], truth != 0 ? 1 : 0) != 0 || truth == 0) return false;
  firings_ = std::exchange(lastFiring_, state_.time) == state_.time ? firings_ + 1 : 0;
  if (firings_ > 1000 + 10 * model_.controls.size()) {
    Error error(Status::SimulationFailed,
                "at time {}: WHEN blocks set each other off without end; make sure that one of them stays true",
                model_.units.show(state_.time, dimension::kTime));
    error.placeAt(edge.place);
    throw Error(error);
  }
  observer_.event({.time = state_.time, .kind = "when", .value = static_cast<double>(edge.place.line())});
  return true;
}

bool Controller::carryOut(Cursor at, Switchboard* board, bool isTrial) {
  const Snapshot now{model_, state_, 0, board, at.interval};
  const Control& control = model_.controls[at.control];
  while (at.action < control.actions.size()) {
    const Action& action = control.actions[at.action++];
    Reading values(action.formula, now);
    if (!values.take()) values.fail(action.kind == Kind::Assign ? "the value" : "this", action.place);
    if (action.kind == Kind::Assign) {
      for (size_t k = 0; k < action.formula.outputs(); ++k) state_.cells[action.target + k] = values[k];
    } else if (action.kind == Kind::Jump || (action.kind == Kind::Branch && values[0] == 0)) {
      at.action = action.jump;
    } else if (action.kind == Kind::Edge && (isTrial || !fires(action, values[0]))) {
      if (at.action == 1 && control.timing == Timing::When) return false;
      at.action = action.jump;
    } else if (!isTrial && !act(action, values, at.interval)) {
      pause_ = {at.control, at.action - 1, at.interval};
      break;
    }
  }
  return true;
}

bool Controller::act(const Action& action, const Reading& values, double interval) {
  if (action.kind == Kind::SetVelocity || action.kind == Kind::SetSpin) setMotion(action, values);
  if (action.kind == Kind::Stop && !std::exchange(hasStopped_, true)) {
    observer_.event({.time = state_.time, .kind = "halt", .value = static_cast<double>(action.place.line())});
  }
  if (action.kind != Kind::Report && action.kind != Kind::Edit) return true;
  arguments_.resize(action.formula.outputs());
  for (size_t k = 0; k < arguments_.size(); ++k) arguments_[k] = values[k];
  if (action.kind == Kind::Edit && stagehand_->performInPassing(action.target, arguments_, interval)) return true;
  if (action.kind == Kind::Edit && !mayEdit_) return false;
  stagehand_->perform(action.target, arguments_);
  return true;
}

void Controller::setMotion(const Action& action, const Reading& values) {
  const auto kinetic = [&] { return mayEdit_ ? 0 : measure::kinetic({model_, state_}, {action.item}).x; };
  const double before = kinetic();
  model_.forEachBody(action.item, [&](BodyId id) {
    if (model_.traitsOf(id).isFixed) return;
    Vec3& motion = action.kind == Kind::SetSpin ? state_.bodies[id].spin : state_.bodies[id].velocity;
    for (size_t k = 0; k < action.formula.outputs(); ++k) motion[static_cast<int>(action.target + k)] = values[k];
    obeyTraits(model_, state_, id);
  });
  if (model_.exists(action.item)) state_.cells[State::kWork] += kinetic() - before;
}

}  // namespace pawl
