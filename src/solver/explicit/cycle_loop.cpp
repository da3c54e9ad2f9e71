#include "solver/explicit/cycle_loop.hpp"

#include <algorithm>
#include <chrono>
#include <cmath>

#include "solver/archiving.hpp"
#include "solver/explicit/coupling.hpp"
#include "solver/explicit/guards.hpp"
#include "solver/explicit/step_control.hpp"

namespace pawl {
namespace {

constexpr Attention kFullAttention{Attention::Bodies::All, true};
constexpr double kMostCycles = 1e15;  // past this, adding a step no longer changes the time

/// Counts off the steps to each stop and to the end, so that rounding does not add up and the last lands exactly.
class Clock {
 public:
  explicit Clock(const Leg& leg) : time_(leg.state.time), due_(leg.end), end_(leg.end), isEven_(!leg.order.step) {}

  double time() const { return time_; }

  /// The step from here, 0 at the end. An even clock shortens all steps alike to fit; another only the last.
  double next(double wanted) {
    if (time_ == end_) return 0;
    if (wanted != wanted_) {
      wanted_ = wanted, origin_ = time_, taken_ = 0;
      count_ = std::max(1.0, std::ceil((due_ - time_) / wanted * (1 - 1e-12) - 1e-6));
      step_ = isEven_ ? (due_ - time_) / count_ : wanted;
    }
    return taken_ + 1 < count_ || isEven_ ? step_ : due_ - time_;
  }

  void aimAt(double stop) { wanted_ = std::exchange(due_, stop) == stop ? wanted_ : 0; }
  void tick() { time_ = ++taken_ < count_ ? origin_ + taken_ * step_ : due_; }
  void stop() { end_ = time_; }
  void keep(Archive& archive) {
    archive("time", time_)("due", due_)("end", end_)("wanted", wanted_)("origin", origin_)("step", step_);
    archive("count", count_)("taken", taken_);
  }

 private:
  double time_, due_, end_;
  bool isEven_;
  double wanted_ = 0, origin_ = 0, step_ = 0, count_ = 0, taken_ = 0;
};

int threadsFor(const Leg& leg, const Slots& slots) {
  // With fewer spheres than this a thread, waiting costs more than sharing saves.
  const uint32_t fewest = leg.model.gravitation.sources.empty() ? 400 : 128;
  constexpr uint32_t kSpheresInSolid = 20;
  return std::clamp(static_cast<int>((slots.spheres + kSpheresInSolid * slots.solids) / fewest), 1, leg.order.threads);
}

Slots slotsWithRoles(const Leg& leg, const PairRules& rules) {
  Slots slots(leg.model, leg.state);
  std::vector<bool> isWatched(leg.model.bodies.size());
  for (const BodyId id : leg.observer.watchedBodies()) isWatched[id] = true;
  for (uint32_t slot = 0; slot < slots.ids.size(); ++slot) {
    if (isWatched[slots.ids[slot]]) slots.roles[slot] |= kWatched;
    if (rules.neverTouches(slots.ids[slot])) slots.roles[slot] |= kNeverTouches;
  }
  return slots;
}

class CycleLoop {
 public:
  explicit CycleLoop(const Leg& leg)
      : leg_(leg),
        model_(leg.model),
        state_(leg.state),
        order_(leg.order),
        observer_(leg.observer),
        rules_(model_),
        demands_(model_, state_, rules_),
        forces_(model_, state_, *order_.kernels, order_.extension),
        slots_(slotsWithRoles(leg, rules_)),
        steering_(model_, state_, slots_, forces_),
        guards_(model_, slots_, rules_, demands_.size.value, observer_),
        control_(leg, demands_, forces_, speedSpreadOf(slots_)),
        team_(threadsFor(leg, slots_)),
        clock_(leg) {
    if (leg.isLively()) coupling_.emplace(leg, forces_, slots_, steering_, team_);
  }

  /// Calls `use` with the threads standing by and the contacts found.
  template <class Use>
  void open(Use use) {
    team_.during([&] {
      if (leg_.saved != nullptr) (*leg_.saved)("slots", slots_);
      guards_.checkFinite(state_.time);
      ContactSystem contacts(model_, rules_, state_, slots_, team_, *order_.kernels, control_.design(), arrival(),
                             leg_.saved);
      if (leg_.saved != nullptr) (*leg_.saved)("cycles", *this).close();
      Sweep sweep(model_, state_, slots_, steering_, contacts, team_, *order_.kernels);
      use(contacts, sweep);
    });
  }

  /// Between two cycles; the slots and the contacts are kept apart.
  void keep(Archive& archive) {
    archive("clock", clock_)("elapsed", elapsed_)("demands", demands_)("control", control_)("report", report_);
    archive("next_poll", nextPoll_)("free_cycles", freeCycles_);
    if (coupling_) archive("coupling", *coupling_);
  }

  RunPlan plan(const ContactSystem& contacts) const {
    return {control_.step(), control_.cause(), team_.parts(), contacts.placement()};
  }

  /// Laws get the contact forces and accelerations of the cycle before.
  bool readsContacts() const { return coupling_ && coupling_->readsContacts(); }

  void start(ContactSystem& contacts) {
    if (leg_.isFirst && contacts.placement().tooDeep > 0) throw refusalOf(contacts.placement(), model_);
    control_.checkGivenStep();
    if (coupling_) coupling_->arrive(0, contacts), coupling_->pace(control_);
    review(contacts, state_.time);
    report_.shortestStep = control_.step();
  }

  void findForces(ContactSystem& contacts, Sweep& sweep) {
    if (coupling_) coupling_->arrive(0, contacts), coupling_->findForces(), coupling_->depart(0, 0, contacts);
    sweep.run(0, 0, control_.step(), kFullAttention);
  }

  RunReport run(ContactSystem& contacts, Sweep& sweep) {
    // A large body can gain many contacts quickly.
    const uint64_t reviewEvery = contacts.hasManySizes() ? 16 : slots_.solids > 0 ? 64 : 256;
    for (;; ++report_.cycles, ++state_.cycles) {
      const double next = prepare(contacts), elapsed = elapsed_;
      const std::optional<Attention> asked = observer_.attention(state_.time, next);
      const Attention attention = attentionFor(asked, next);
      const SweepFindings found = sweep.run(elapsed, next, elapsed > 0 ? elapsed : control_.step(), attention);
      if (attention.listsContacts) observer_.touch(state_.time, contacts.listed());
      if (coupling_) coupling_->conclude(elapsed, next);
      guards_.check(state_.time, next, found);
      control_.follow(state_.time, found);
      const bool isFree = report_.contacts + found.contact.contacts == 0 && !coupling_;
      count(found, next);
      if ((asked && isEndedByObserver({state_.time, elapsed, next, isFree})) || next == 0) {
        if (next > 0) stepBack();
        return finish(contacts, found);
      }
      clock_.tick();
      elapsed_ = next;
      contacts.redesign(control_.design());
      if (found.contact.isStrained || report_.cycles % reviewEvery == 0) review(contacts, clock_.time());
    }
  }

 private:
  /// All that comes before the contact forces of a cycle. Returns the step after it.
  double prepare(ContactSystem& contacts) {
    const double elapsed = elapsed_;
    state_.time = clock_.time();
    const auto endHere = [&](Ending ending) { report_.ending = ending, clock_.stop(); };
    if (freeCycles_ >= leg_.mostFreeCycles) endHere(Ending::Freed);
    if (report_.cycles == nextPoll_) {
      nextPoll_ += 1 + 20'000 / (slots_.spheres + 4) / (coupling_ ? 8 : 1);
      const auto save = [&](Archive& archive) {
        archive("slots", slots_)("cycles", *this);
        contacts.save(archive);
      };
      if (!leg_.poll(save)) endHere(Ending::Stopped);
    }
    if (!coupling_) return clock_.next(control_.step());
    if (elapsed > 0) coupling_->arrive(elapsed, contacts), coupling_->pace(control_);
    clock_.aimAt(coupling_->nextStop());
    if (const std::optional<Ending> ending = coupling_->act(elapsed, clock_.next(control_.step()))) endHere(*ending);
    const double next = clock_.next(control_.step());
    coupling_->depart(elapsed, next, contacts);
    return next;
  }

  Arrival arrival() const {
    if (!leg_.isFirst) return leg_.followsEdit ? Arrival::Placed : Arrival::Left;
    return !order_.isEdited ? Arrival::Left : leg_.isTrial ? Arrival::Placed : Arrival::InDoubt;
  }

  Attention attentionFor(const std::optional<Attention>& asked, double next) const {
    const bool isFull = report_.cycles == 0 || next == 0 || (asked && asked->mayEnd);
    Attention attention = isFull ? kFullAttention : asked.value_or(Attention{});
    attention.listsContacts = asked && asked->listsContacts;
    if (coupling_) coupling_->widen(attention);
    return attention;
  }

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

  void count(const SweepFindings& found, double next) {
    if (report_.cycles == 0) {
      const Account before(model_, state_);
      report_.start = before.energies, report_.work = -before.supplied;
      report_.dissipated = found.contact.shearEnergy;  // the kernel counts work on those springs as lost
    }
    report_.contacts = found.contact.contacts;
    freeCycles_ = report_.contacts == 0 ? freeCycles_ + 1 : 0;
    report_.work += found.steering.work + found.contact.work;
    report_.peakWork = std::max(report_.peakWork, std::abs(state_.cells[State::kWork]));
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
    const Account after(model_, state_);
    report_.end = after.energies, report_.work += after.supplied;
    report_.dissipated -= last.contact.shearEnergy;
    report_.rebuilds = contacts.rebuilds();
    report_.searchSeconds = contacts.rebuildSeconds();
    contacts.storeHistory(state_);
    return report_;
  }

  const Leg& leg_;
  const Model& model_;
  State& state_;
  const RunOrder& order_;
  Observer& observer_;
  PairRules rules_;
  StepDemands demands_;
  Forces forces_;
  Slots slots_;
  Steering steering_;
  Guards guards_;
  StepControl control_;
  Team team_;
  Clock clock_;
  double elapsed_ = 0;  // the last step
  std::optional<Coupling> coupling_;
  RunReport report_;
  uint64_t nextPoll_ = 0, freeCycles_ = 0;
};

}  // namespace

RunReport runCycles(const Leg& leg, const std::function<void(const RunPlan&)>& begin) {
  CycleLoop loop(leg);
  if (leg.isFirst && leg.saved == nullptr && loop.readsContacts()) updateForces(leg.model, leg.state, leg.order);
  RunReport report;
  loop.open([&](ContactSystem& contacts, Sweep& sweep) {
    if (leg.saved == nullptr) loop.start(contacts);
    if (begin) begin(loop.plan(contacts));
    report = loop.run(contacts, sweep);
  });
  return report;
}

RunPlan planCycles(const Leg& leg) {
  CycleLoop loop(leg);
  RunPlan plan;
  loop.open([&](ContactSystem& contacts, Sweep&) {
    loop.start(contacts);
    plan = loop.plan(contacts);
  });
  return plan;
}

void findForces(const Leg& leg) {
  CycleLoop loop(leg);
  loop.open([&](ContactSystem& contacts, Sweep& sweep) { loop.findForces(contacts, sweep); });
}

}  // namespace pawl
