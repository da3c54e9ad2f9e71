#include "solver/cycle_loop.hpp"

#include <algorithm>
#include <chrono>
#include <cmath>

#include "solver/guards.hpp"
#include "solver/step_control.hpp"

namespace pawl {
namespace {

constexpr Attention kFullAttention{Attention::Bodies::All, true};
constexpr double kMostCycles = 1e15;  // past this, adding a step no longer changes the time

/// Counts off the steps to the end of a run, so that rounding does not add up and the last lands exactly.
class Clock {
 public:
  Clock(double start, double end, bool isEven) : time_(start), end_(end), isEven_(isEven) {}

  double time() const { return time_; }

  /// The step from here, 0 at the end. An even clock shortens all steps alike to fit; another only the last.
  double next(double wanted) {
    if (time_ == end_) return 0;
    if (wanted != wanted_) {
      wanted_ = wanted, origin_ = time_, taken_ = 0;
      count_ = std::max(1.0, std::ceil((end_ - time_) / wanted * (1 - 1e-12) - 1e-6));
      step_ = isEven_ ? (end_ - time_) / count_ : wanted;
    }
    return taken_ + 1 < count_ || isEven_ ? step_ : end_ - time_;
  }

  void tick() { time_ = ++taken_ < count_ ? origin_ + taken_ * step_ : end_; }
  void stop() { end_ = time_; }

 private:
  double time_, end_;
  bool isEven_;
  double wanted_ = 0, origin_ = 0, step_ = 0, count_ = 0, taken_ = 0;
};

int threadsFor(const Slots& slots, int most) {
  constexpr uint32_t kFewestPerThread = 400;  // spheres; with fewer, waiting costs more than sharing saves
  return std::clamp(static_cast<int>(slots.spheres / kFewestPerThread), 1, most);
}

Slots slotsWithRoles(const Model& model, const State& state, const PairRules& rules, const Observer& observer) {
  Slots slots(model, state);
  std::vector<bool> isWatched(model.bodies.size());
  for (const BodyId id : observer.watchedBodies()) isWatched[id] = true;
  for (uint32_t slot = 0; slot < slots.spheres; ++slot) {
    if (isWatched[slots.ids[slot]]) slots.roles[slot] |= kWatched;
    if (rules.neverTouches(slots.ids[slot])) slots.roles[slot] |= kNeverTouches;
  }
  return slots;
}

class CycleLoop {
 public:
  CycleLoop(const Model& model, State& state, const RunOrder& order, Observer& observer)
      : model_(model),
        state_(state),
        order_(order),
        observer_(observer),
        rules_(model),
        demands_(model, state, rules_),
        slots_(slotsWithRoles(model, state, rules_, observer)),
        steering_(model, state, slots_),
        guards_(model, slots_, rules_, demands_.size.value, observer),
        control_(model, state, demands_, order.duration, order.step, speedSpreadOf(slots_), observer),
        team_(threadsFor(slots_, order.threads)) {}

  /// Calls `use` with the threads standing by and the contacts found.
  template <class Use>
  void open(Use use) {
    team_.during([&] {
      guards_.checkFinite(state_.time);
      ContactSystem contacts(model_, rules_, state_, slots_, team_, *order_.kernels, control_.design());
      Sweep sweep(model_, state_, slots_, steering_, contacts, team_, *order_.kernels);
      use(contacts, sweep);
    });
  }

  RunPlan plan(const ContactSystem& contacts) const {
    return {control_.step(), control_.cause(), team_.parts(), contacts.placement()};
  }

  void refuseBadStart(ContactSystem& contacts) {
    if (contacts.placement().tooDeep > 0) throw refusalOf(contacts.placement(), model_);
    control_.checkGivenStep();
    review(contacts, state_.time);
  }

  RunReport run(ContactSystem& contacts, Sweep& sweep) {
    const uint64_t reviewEvery = contacts.hasManySizes() ? 16 : 256;  // a large body can gain many contacts quickly
    const uint64_t pollEvery = 1 + 20'000 / (slots_.spheres + 4);
    Clock clock(state_.time, state_.time + order_.duration, !order_.step);
    report_.shortestStep = control_.step();
    for (double elapsed = 0;; ++report_.cycles, ++state_.cycles) {
      state_.time = clock.time();
      if (report_.cycles % pollEvery == 0 && !observer_.progress(state_.time, report_.cycles)) {
        report_.ending = Ending::Stopped;
        clock.stop();
      }
      const double next = clock.next(control_.step());
      const std::optional<Attention> asked = observer_.attention(state_.time, next);
      const bool isFull = report_.cycles == 0 || next == 0 || (asked && asked->mayEnd);
      const SweepFindings found = sweep.run(elapsed, next, elapsed > 0 ? elapsed : control_.step(),
                                            isFull ? kFullAttention : asked.value_or(Attention{}));
      guards_.check(state_.time, next, found);
      control_.follow(state_.time, found);
      const bool isFree = report_.contacts + found.contact.contacts == 0;
      count(found, next);
      if ((asked && isEndedByObserver({state_.time, elapsed, next, isFree})) || next == 0) {
        if (next > 0) stepBack();
        return finish(contacts, found);
      }
      clock.tick();
      elapsed = next;
      contacts.redesign(control_.design());
      if (found.contact.isStrained || report_.cycles % reviewEvery == 0) review(contacts, clock.time());
    }
  }

 private:
  void review(ContactSystem& contacts, double time) {
    const Review found = contacts.review(control_.step());
    control_.follow(time, found);
    checkStepIsUsable();
  }

  void checkStepIsUsable() const {
    if (control_.step() * kMostCycles > state_.time + order_.duration) return;
    throw Error(Status::SimulationFailed,
                "at time {}: the step of {}, {}, is too short ever to reach the end; check the units of sizes, masses, "
                "speeds and stiffnesses",
                model_.units.show(state_.time, dimension::kTime), model_.units.show(control_.step(), dimension::kTime),
                control_.cause());
  }

  /// Its gain is their work.
  double constantForcesDotPositions() const {
    double sum = 0;
    model_.forEachBody(kEverything,
                       [&](BodyId id) { sum += dot(model_.traitsOf(id).force, state_.bodies[id].position); });
    return sum;
  }

  void count(const SweepFindings& found, double next) {
    if (report_.cycles == 0) {
      report_.start = energiesOf({model_, state_}, kEverything);
      report_.work = -constantForcesDotPositions();
      report_.dissipated = found.contact.shearEnergy;  // the kernel counts work on those springs as lost
    }
    report_.contacts = found.contact.contacts;
    report_.work += found.steering.work;
    report_.dissipated += found.contact.dissipated + found.steering.dissipated;
    if (next > 0) report_.shortestStep = std::min(report_.shortestStep, control_.step());
    if (found.contact.deepest.value > 0) report_.deepest = found.contact.deepest, report_.deepestTime = state_.time;
  }

  bool isEndedByObserver(const Cycle& cycle) {
    constexpr uint32_t kWorthTiming = 1000;  // spheres; for fewer, reading the clock would cost more than observing
    const auto now = [&] {
      return slots_.spheres < kWorthTiming ? std::chrono::steady_clock::time_point() : std::chrono::steady_clock::now();
    };
    const auto start = now();
    const std::optional<double> lead = observer_.observe({model_, state_}, cycle);
    report_.observerSeconds += std::chrono::duration<double>(now() - start).count();
    if (!lead) return false;
    if (*lead < 0) {
      const Snapshot then{model_, state_, *lead};
      for (const auto& [id, turning] : state_.turning) report_.work += dot(model_.traitsOf(id).moment, then.turn(id));
      shiftInTime(model_, state_, *lead);
    }
    report_.ending = Ending::ByObserver;
    return true;
  }

  /// The sweep has already drifted past the cycle at which the run ends.
  void stepBack() {
    for (uint32_t slot = 0; slot < slots_.spheres; ++slot) {
      slots_.position[slot] = quadOf(state_.bodies[slots_.ids[slot]].position, slots_.radius(slot));
    }
  }

  RunReport finish(ContactSystem& contacts, const SweepFindings& last) {
    guards_.checkFinite(state_.time);
    report_.end = energiesOf({model_, state_}, kEverything);
    report_.work += constantForcesDotPositions();
    report_.dissipated -= last.contact.shearEnergy;
    report_.rebuilds = contacts.rebuilds();
    report_.searchSeconds = contacts.rebuildSeconds();
    contacts.storeHistory(state_);
    return report_;
  }

  const Model& model_;
  State& state_;
  const RunOrder& order_;
  Observer& observer_;
  PairRules rules_;
  StepDemands demands_;
  Slots slots_;
  Steering steering_;
  Guards guards_;
  StepControl control_;
  Team team_;
  RunReport report_;
};

}  // namespace

RunReport runCycles(const Model& model, State& state, const RunOrder& order, Observer& observer) {
  CycleLoop loop(model, state, order, observer);
  RunReport report;
  loop.open([&](ContactSystem& contacts, Sweep& sweep) {
    loop.refuseBadStart(contacts);
    observer.begin(loop.plan(contacts));
    report = loop.run(contacts, sweep);
  });
  return report;
}

RunPlan checkRun(const Model& model, const State& state, const RunOrder& order, Observer& observer) {
  State copy = state;
  CycleLoop loop(model, copy, order, observer);
  RunPlan plan;
  loop.open([&](ContactSystem& contacts, Sweep&) {
    loop.refuseBadStart(contacts);
    plan = loop.plan(contacts);
  });
  return plan;
}

void updateContactForces(const Model& model, State& state, const RunOrder& order) {
  State copy = state;
  Observer nobody;
  CycleLoop loop(model, copy, order, nobody);
  loop.open([&](ContactSystem& contacts, Sweep& sweep) { sweep.run(0, 0, loop.plan(contacts).step, kFullAttention); });
  model.forEachBody(kEverything, [&](BodyId id) {
    state.bodies[id].contactForce = copy.bodies[id].contactForce;
    state.bodies[id].contactEnergy = copy.bodies[id].contactEnergy;
  });
  for (const auto& [id, turning] : copy.turning) state.turning[id].spinRate = turning.spinRate;
  state.maxOverlap = copy.maxOverlap;
}

}  // namespace pawl
