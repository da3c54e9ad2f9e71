// A run as a series of legs. A new one starts where the model is changed, or where the other method is the better.

#include "solver/run.hpp"

#include <algorithm>

#include "solver/adaptive/adaptive.hpp"
#include "solver/archiving.hpp"
#include "solver/explicit/cycle_loop.hpp"
#include "solver/ticks.hpp"
#include "state/connection.hpp"
#include "state/measures.hpp"

namespace pawl {
namespace {

constexpr size_t kMostWatchedSpheres = 200;  // whose gaps the adaptive method follows, pair by pair

[[noreturn]] void refuseAdaptive(Place place, std::string_view why) {
  throw Error(place, "METHOD = ADAPTIVE cannot run this model, as {}; leave METHOD out", why);
}

/// What rules the adaptive method out, if anything does.
std::optional<std::pair<Place, std::string>> obstacleIn(const Model& model) {
  if (const Place* loop = Forces::firstLoopIn(model)) return {{*loop, "this law reads an acceleration"}};
  std::optional<std::pair<Place, std::string>> found;
  model.forEachBody(kEverything, [&](BodyId id) {
    const Traits& traits = model.traitsOf(id);
    if (!found && !traits.isFixed && (traits.speedLimit || traits.spinLimit)) {
      found = {{}, model.nameOf(id) + " has a limit on its speed or spin"};
    }
  });
  if (std::ranges::any_of(model.sets, [](const BodySet& set) { return !set.isDeleted && set.stickiness.acts(); })) {
    found = {{}, "a cluster has viscosity or cohesion"};
  }
  for (Item flow{ItemKind::Flow, 0}; flow.id < model.flows.size(); ++flow.id) {
    if (model.exists(flow)) found = {model.flows[flow.id].place, "it has a source or a sink"};
  }
  return found;
}

/// The gaps to watch, if the adaptive method is to take the stretches in which nothing touches.
std::optional<Gaps> gapsForAdaptive(const Leg& leg) {
  const RunOrder& order = leg.order;
  const bool isAsked = order.method == Method::Adaptive, isLively = leg.isLively();
  // In free flight the cycle loop is exact, so it pays to leave it only for a few bodies.
  constexpr size_t kFewBodies = 1000, kFewSpheres = 8;
  const bool suitsCycles = order.method == Method::Explicit || order.step ||
                           leg.controller.firstWithMemory() != nullptr ||
                           (!isLively && leg.model.bodies.size() > kFewBodies);
  if (!isAsked && suitsCycles) return {};
  if (const auto obstacle = obstacleIn(leg.model)) {
    if (isAsked) refuseAdaptive(obstacle->first, obstacle->second);
    return {};
  }
  std::optional<Gaps> gaps = Gaps::of(leg.model, leg.state, isAsked || isLively ? kMostWatchedSpheres : kFewSpheres);
  if (isAsked && !gaps) refuseAdaptive({}, fmt::format("more than {} bodies can touch", kMostWatchedSpheres));
  return gaps;
}

void add(RunReport& all, const RunReport& leg, bool isFirst) {
  if (isFirst) {
    all = leg;
    return;
  }
  all.ending = leg.ending, all.contacts = leg.contacts;
  all.cycles += leg.cycles, all.rebuilds += leg.rebuilds;
  all.adaptiveSteps += leg.adaptiveSteps, all.rejectedSteps += leg.rejectedSteps;
  if (leg.cycles > 0) all.shortestStep = std::min(all.shortestStep, leg.shortestStep);
  all.edits += leg.start.total() - std::exchange(all.end, leg.end).total();
  all.peakWork = std::max(all.peakWork, leg.peakWork);
  all.work += leg.work, all.dissipated += leg.dissipated;
  if (leg.deepest.value > all.deepest.value) all.deepest = leg.deepest, all.deepestTime = leg.deepestTime;
  all.searchSeconds += leg.searchSeconds, all.observerSeconds += leg.observerSeconds;
}

class Run {
 public:
  Run(const Model& model, State& state, const RunOrder& order, Observer& observer)
      : end_(state.time + order.duration),
        controller_(model, state, observer, order.stagehand),
        leg_{model, state, order, observer, controller_, end_},
        gaps_(gapsForAdaptive(leg_)) {
    controller_.checkSamples(order.duration);
    leg_.keepRun = [this](Archive& archive) { archive("run", *this); };
  }
  Run(const Run&) = delete;
  Run& operator=(const Run&) = delete;
  ~Run() = default;

  void keep(Archive& archive) {
    archive("end", end_)("controller", controller_)("report", report_)("is_adaptive", isAdaptive_);
    archive("has_begun_adaptive", hasBegunAdaptive_)("has_begun_cycles", hasBegunCycles_);
    archive("has_chattered", hasChattered_)("leg_end", leg_.end)("longest_step", leg_.longestStep);
    archive("is_first", leg_.isFirst)("patience", patience_)("next_batch", nextBatch_);
  }

  RunReport make(Archive* saved) {
    State& state = leg_.state;
    const std::optional<double> calmEvery = leg_.order.calmEvery;
    saved != nullptr ? leg_.keepRun(*saved) : planBatch();
    if (hasChattered_) gaps_.reset();
    for (leg_.saved = saved;; leg_.isFirst = false, leg_.saved = nullptr) {
      if (leg_.saved == nullptr) startLeg();
      add(report_, takeLeg(), leg_.isFirst);
      const bool isPaused = controller_.isPaused(),
                 isCalmed = calmEvery && state.time == leg_.end && Ticks{*calmEvery}.fallsOn(state.time);
      controller_.resume();
      if (isCalmed) calm();
      const bool isEdited = takeBatch() || isPaused;
      leg_.followsEdit = isEdited;
      if (isPaused) planBatch();
      if (report_.ending == Ending::Chattering) giveUpAdaptive();
      if (isEdited && !hasChattered_) gaps_ = gapsForAdaptive(leg_);

      if (!isOver()) continue;
      if (isEdited || isCalmed) closeAfterEdit();
      return report_;
    }
  }

  std::vector<RunPlan> plan() {
    std::vector<RunPlan> plans;
    if (gaps_ && !touches()) plans.push_back(planAdaptive(leg_, *gaps_));
    if (!gaps_ || gaps_->size() > 0) plans.push_back(planCycles(leg_));
    return plans;
  }

 private:
  bool touches() const { return gaps_ && gaps_->closed(leg_.state).has_value(); }

  /// After a leg. If the run is over, this settles how it ended.
  bool isOver() {
    if (report_.ending == Ending::ByObserver || report_.ending == Ending::Stopped) return true;
    const bool isHalted = controller_.hasStopped() || report_.ending == Ending::ByControl;
    if (!isHalted && leg_.state.time < end_) return false;
    report_.ending = isHalted ? Ending::ByControl : Ending::OnTime;
    return true;
  }

  /// Brings the next batch of the sources and sinks forward, if they need that. The last is at the run's end.
  void planBatch() {
    constexpr double kShortest = 1e-7;  // of the run
    const RunOrder& order = leg_.order;
    if (order.stagehand == nullptr) return;
    const double least = kShortest * order.duration + 1e-14 * end_;
    const double due = leg_.state.time + std::max(order.stagehand->waitForBatch(order.duration), least);
    if (due < nextBatch_ - least) nextBatch_ = due;
  }

  /// After a leg. False if no particle came or went.
  bool takeBatch() {
    const bool isCutShort = report_.ending == Ending::ByObserver || report_.ending == Ending::Stopped;
    if (leg_.order.stagehand == nullptr || leg_.state.time < nextBatch_ || isCutShort) return false;
    const auto idleSources = [&] {
      return std::ranges::count_if(leg_.model.flows, [](const Flow& flow) { return flow.supply && flow.count == 0; });
    };
    const auto idle = idleSources();
    const bool hasChanged = leg_.order.stagehand->performBatch();
    nextBatch_ = end_;
    planBatch();
    if (hasChanged) controller_.survey();
    if (idleSources() < idle) hasBegunCycles_ = false;  // so that the step for the first particles is told
    return hasChanged;
  }

  void startLeg() {
    const std::optional<double> calmEvery = leg_.order.calmEvery;
    leg_.end = calmEvery ? Ticks{*calmEvery}.next(leg_.state.time, nextBatch_) : nextBatch_;
    isAdaptive_ = gaps_ && !touches();
    // Solids may be near for long without touching.
    patience_ = isAdaptive_                       ? 1
                : report_.ending == Ending::Freed ? std::min(2 * patience_, uint64_t{1} << 30U)
                                                  : patience_;
    leg_.state.forgetRates();
  }

  RunReport takeLeg() {
    if (isAdaptive_ && gaps_) {
      if (!std::exchange(hasBegunAdaptive_, true)) leg_.observer.begin(planAdaptive(leg_, *gaps_));
      return runAdaptive(leg_, *gaps_, report_.adaptiveSteps);
    }
    // Changing methods costs about as much as this many cycles.
    leg_.mostFreeCycles = gaps_ ? patience_ * (200 + gaps_->size() / 10) : UINT64_MAX;
    if (std::exchange(hasBegunCycles_, true)) return runCycles(leg_, {});
    return runCycles(leg_, [&](const RunPlan& plan) { leg_.observer.begin(plan); });
  }

  /// The cycle loop meets such a switch once a step, and the error is of the order of that step.
  void giveUpAdaptive() {
    const double steps = std::clamp(2e6 / static_cast<double>(leg_.model.bodies.size() + 1), 1e4, 1e6);
    leg_.longestStep = std::min(leg_.longestStep, leg_.order.duration / steps);
    gaps_.reset(), hasChattered_ = true;
  }

  void calm() const {
    leg_.model.forEachBody(kEverything, [&](BodyId id) {
      if (!leg_.model.traitsOf(id).isFixed) leg_.state.bodies[id].velocity = leg_.state.bodies[id].spin = {};
    });
  }

  void closeAfterEdit() {
    updateForces(leg_.model, leg_.state, leg_.order);
    const Energies now = energiesOf({leg_.model, leg_.state});
    report_.edits += now.total() - std::exchange(report_.end, now).total();
  }

  double end_, nextBatch_ = end_;
  Controller controller_;
  Leg leg_;
  std::optional<Gaps> gaps_;
  bool isAdaptive_ = false, hasBegunAdaptive_ = false, hasBegunCycles_ = false, hasChattered_ = false;
  uint64_t patience_ = 1;
  RunReport report_;
};

}  // namespace

double Leg::checkLeap(BodyId id, Vec3 expected, double allowed) const {
  const Vec3 position = state.bodies[id].position;
  const double leap = norm(position - expected);
  if (leap > allowed + 1e-9 * (norm(position) + model.units.fromSi(1e-3, dimension::kLength))) {
    observer.warn("leap", fmt::format("at time {}: the law of POSITION makes {} jump by {}. A jump has no velocity, so "
                                      "dampers miss it; smooth it with SIGMA, or give a law of VELOCITY",
                                      model.units.show(state.time, dimension::kTime), model.nameOf(id),
                                      model.units.show(leap, dimension::kLength)));
  }
  return leap;
}

Account::Account(const Model& model, const State& state) : energies(energiesOf({model, state})) {
  const Snapshot now{model, state};
  supplied = state.cells[State::kWork] + storedEnergy(now);
  model.forEachBody(kEverything, [&](BodyId id) {
    const Traits& traits = model.traitsOf(id);
    if (!traits.isFixed) supplied += dot(traits.force, state.bodies[id].position);
    if (traits.isForced) supplied += measure::kinetic(now, {Item{ItemKind::Body, id}}).x;
  });
}

RunReport simulate(const Model& model, State& state, const RunOrder& order, Observer& observer, Archive* saved) {
  return Run(model, state, order, observer).make(saved);
}

std::vector<RunPlan> checkRun(const Model& model, const State& state, const RunOrder& order, Observer& observer) {
  State copy = state;
  copy.forgetRates();
  return Run(model, copy, order, observer).plan();
}

void updateForces(const Model& model, State& state, const RunOrder& order) {
  State copy = state;
  copy.forgetRates();
  Observer nobody;
  Controller controller(model, copy, nobody, nullptr);
  findForces({.model = model,
              .state = copy,
              .order = order,
              .observer = nobody,
              .controller = controller,
              .end = state.time,
              .isTrial = true});
  model.forEachBody(kEverything, [&](BodyId id) {
    state.bodies[id].contactForce = copy.bodies[id].contactForce;
    state.bodies[id].contactEnergy = copy.bodies[id].contactEnergy;
  });
  for (const auto& [id, turning] : copy.turning) {
    state.turning[id].spinRate = turning.spinRate, state.turning[id].forcedAcceleration = turning.forcedAcceleration;
  }
  state.loads = std::move(copy.loads), state.maxOverlap = copy.maxOverlap;
}

}  // namespace pawl
