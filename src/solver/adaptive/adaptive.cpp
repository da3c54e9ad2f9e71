// Each step is taken with every switch held, so that it meets only smooth functions. If a switch proves to have changed
// within it, the step is cut there. At such a stop, and where a control system is due, the modes are taken afresh.

#include "solver/adaptive/adaptive.hpp"

#include <algorithm>
#include <cmath>

#include "expression/switch_search.hpp"
#include "solver/adaptive/error_norm.hpp"
#include "solver/adaptive/flips.hpp"
#include "solver/archiving.hpp"

namespace pawl {
namespace {

constexpr double kPhasePerStep = 1.6;  // radians of any sine, so that the looks within a step resolve it

int threadsFor(const Leg& leg) {
  constexpr size_t kFewestPerThread = 128;  // only gravitation and sticky clusters are shared
  return std::clamp(static_cast<int>(leg.model.bodies.size() / kFewestPerThread), 1, leg.order.threads);
}

class Adaptive final : public Stretch {
 public:
  Adaptive(const Leg& leg, const Gaps& gaps, Team& team, uint64_t stepsBefore)
      : leg_(leg),
        order_(leg.order),
        state_(leg.state),
        gaps_(gaps),
        stepsBefore_(stepsBefore),
        forces_(leg.model, leg.state, *leg.order.kernels, leg.order.extension),
        equations_(leg, forces_, team, leg.model.bodiesOf(kEverything), true),
        method_(equations_, board_),
        norm_(equations_, leg.order, packed()),
        unusedSlope_(equations_.size()) {
    // What has memory, and a plug-in's forces, can hide detail that no switch tells of.
    const double fewestSteps = leg.controller.firstWithMemory() != nullptr ? 1e4
                               : order_.extension != nullptr               ? 1e3
                                                                           : 10;
    longest_ = order_.step.value_or(std::min(leg.longestStep, order_.duration / fewestSteps));
    wanted_ = order_.step.value_or(std::min(longest_, 1e-4 * order_.duration));
  }

  RunReport run() {
    std::optional<Ending> ending;
    if (leg_.saved != nullptr) {
      (*leg_.saved)("adaptive", *this).close();
    } else {
      const Account before(leg_.model, state_);
      report_.start = before.energies, report_.work = -before.supplied, report_.shortestStep = longest_;
      end = state_.time;
      ending = stop();
    }
    while (!ending) {
      ending = advance();
      if (!ending) ending = poll();
    }
    const Account after(leg_.model, state_);
    report_.ending = *ending, report_.cycles = report_.adaptiveSteps;
    report_.end = after.energies, report_.work += after.supplied;
    return report_;
  }

  /// Between two steps.
  void keep(Archive& archive) {
    archive("time", end)("wanted", wanted_)("y", method_.start)("board", board_)("margins", margins_);
    archive("phases", phases_)("norm", norm_)("flips", flips_)("free_steps", freeSteps_)("report", report_);
    for (double& slope : method_.startSlope()) archive("slope", slope);
  }

  Snapshot at(double time, bool withForces) override {
    const std::span<const double> y = method_.at(time);
    board_.hold();
    withForces ? equations_.derive(time, y, unusedSlope_, &board_) : equations_.unpack(time, y, &board_);
    return {leg_.model, state_};
  }

 private:
  std::span<const double> packed() {
    equations_.pack(method_.start);
    return method_.start;
  }

  /// The forces, and then all that is only watched.
  void survey(double time, std::span<const double> y, std::span<double> slope) {
    equations_.survey(time, y, slope, board_);
    gaps_.watch(state_, board_);
  }

  const SwitchSearch::Margins& surveyWithinStep(double time) {
    const std::span<const double> y = method_.at(time);
    board_.hold();
    survey(time, y, unusedSlope_);
    return board_.margins;
  }

  void takeModes() {
    board_.take();
    survey(end, method_.start, method_.startSlope());
    margins_ = board_.margins, phases_ = board_.phases;
  }

  /// All that happens in an instant.
  std::optional<Ending> stop() {
    takeModes();
    Controller& controller = leg_.controller;
    const double next = std::min(wanted_, leg_.end - end);
    const bool hasMemory = controller.firstWithMemory() != nullptr;
    controller.runEveryCycle(next);
    if (controller.runInstant(next) || hasMemory) packed(), takeModes();
    const std::optional<Ending> verdict = controller.verdict(), observed = conclude();
    return observed               ? observed
           : verdict              ? verdict
           : gaps_.closed(state_) ? std::optional(Ending::Touched)
                                  : std::nullopt;
  }

  /// Shows the State to those who follow the run.
  std::optional<Ending> conclude() {
    const Snapshot now{leg_.model, state_};
    if (leg_.observer.attention(end, 0) && leg_.observer.observe(now, {end, 0, 0, false})) return Ending::ByObserver;
    if (isHalted_) return Ending::ByControl;
    return end == leg_.end ? std::optional(Ending::OnTime) : std::nullopt;
  }

  std::optional<Ending> poll() {
    if ((report_.adaptiveSteps - 1) % (1 + 2000 / (equations_.size() + 20)) != 0) return {};
    state_.time = end;
    if (leg_.poll([this](Archive& archive) { archive("adaptive", *this); })) return {};
    takeModes();
    return Ending::Stopped;
  }

  /// True if the extension has set a cell or halted the run, which makes this instant a stop.
  bool endExtensionStep() {
    if (order_.extension == nullptr) return false;
    const Extension::Reply reply = order_.extension->endStep(leg_.model, state_);
    if (reply.hasSetCells) packed();
    isHalted_ = reply.halts;
    return reply.hasSetCells || reply.halts;
  }

  /// One step that counts.
  std::optional<Ending> advance() {
    begin = end;
    const double due = leg_.controller.nextSample(begin, leg_.end);
    const std::optional<SwitchSearch::Crossing> crossing = stepTowards(due);
    const double stepEnd = end;
    if (crossing) {
      end = crossing->time;
      flips_.easeIfNoise(crossing->margin / 2, (end - begin) / (stepEnd - begin), endMargins_[crossing->margin],
                         board_);
    }
    leg_.observer.follow(*this);
    norm_.accept();
    ++report_.adaptiveSteps, ++state_.cycles;
    report_.peakWork = std::max(report_.peakWork, std::abs(equations_.workIn(method_.end)));

    const bool isStop = crossing || end != stepEnd || end == due || leg_.controller.firstWithMemory() != nullptr;
    if (!isStop) {
      checkCap();
      if (leg_.observer.attention(end, 0) || order_.extension != nullptr) at(end, true);
      method_.accept();
      margins_.swap(endMargins_), phases_.swap(endPhases_);
      if (endExtensionStep()) return stop();
      const std::optional<Ending> ending = conclude();
      if (ending) takeModes();
      return ending;
    }
    at(end, false);  // what a control system sets while a condition holds is left at its last value
    if (end != stepEnd) std::ranges::copy(method_.at(end), method_.end.begin());
    method_.accept();
    const Place place = crossing ? board_.switches[crossing->margin / 2].place : Place{};
    endExtensionStep();
    std::vector<Vec3> before;
    before.reserve(leg_.model.motions.size());
    for (const ForcedMotion& motion : leg_.model.motions)
      before.push_back(state_.bodies[motion.members[0].id].position);
    const std::optional<Ending> ending = stop();
    for (size_t k = 0; k < before.size(); ++k) {
      const BodyId id = leg_.model.motions[k].members[0].id;
      leg_.checkLeap(id, before[k], 1e-9 * order_.duration * norm(state_.bodies[id].velocity));
    }
    return !ending && crossing && chatters(crossing->margin / 2, place) ? Ending::Chattering : ending;
  }

  /// Leaves a good step from `begin` to `end`, and returns the first change of a switch in it.
  std::optional<SwitchSearch::Crossing> stepTowards(double limit) {
    bool wasRejected = false;
    for (int retakes = 0;; ++report_.rejectedSteps) {
      const bool reaches = begin + 1.01 * wanted_ >= limit;
      end = reaches ? limit : begin + wanted_;
      std::optional<SwitchSearch::Crossing> crossing;
      try {
        if (!tryStep(reaches, std::exchange(wasRejected, true))) continue;
        crossing = search_.first(begin, margins_, end, endMargins_);
      } catch (const Error&) {  // a law is not finite, perhaps only at a trial state
        if (order_.step || end - begin <= std::max(shortest(), 1e-12 * order_.duration)) throw;
        wanted_ = (end - begin) / 4;
        continue;
      }
      if (!crossing || crossing->time == end || retakes++ == 3 || mayCutAt(*crossing)) return crossing;
      limit = crossing->time, wasRejected = false;
    }
  }

  /// If not, the step is taken again, to end there. What is at a landmark escapes the error estimate unless the step
  /// ends there, and yet may spoil the dense output.
  bool mayCutAt(const SwitchSearch::Crossing& crossing) {
    for (size_t k = 0; k < endMargins_.size(); ++k) {
      if (board_.switches[k / 2].isLandmark && (endMargins_[k] < 0 || k == crossing.margin)) return false;
    }
    return order_.step || norm_.of(method_, end - begin, method_.at(crossing.time)) <= 2;
  }

  double shortest() const {
    return 16 * std::numeric_limits<double>::epsilon() * std::max(begin, 1e-9 * order_.duration);
  }

  /// Takes the step, and sets the length of the next try.
  bool tryStep(bool isCut, bool wasRejected) {
    const double length = end - begin;
    method_.attempt(begin, end);
    const double error = norm_.of(method_, length, method_.end);
    double growth = std::clamp(0.85 * std::pow(error, -1.0 / 8), 0.2, wasRejected ? 1.0 : 10.0);
    bool isGood = order_.step ? error * order_.tolerance < 1 : error <= 1;
    if (isGood) {
      board_.hold();
      survey(end, method_.end, method_.endSlope());
      endMargins_ = board_.margins, endPhases_ = board_.phases;
      double turn = 0;
      for (size_t k = 0; k < phases_.size(); ++k) turn = std::max(turn, std::abs(endPhases_[k] - phases_[k]));
      growth = std::min(growth, std::max(kPhasePerStep / turn, 0.01));
      isGood = order_.step || turn < 1.25 * kPhasePerStep || length <= 1e3 * shortest();
    }
    if (!isGood && (order_.step || length <= shortest())) refuseStep(length);
    if (!order_.step && (!isGood || !isCut || growth < 1))
      wanted_ = std::clamp(growth * length, shortest() / 2, longest_);
    if (isGood && !isCut) report_.shortestStep = std::min(report_.shortestStep, length);
    return isGood;
  }

  std::string show(double time) const { return leg_.model.units.show(time, dimension::kTime); }

  [[noreturn]] void refuseStep(double length) const {
    const std::string what = equations_.groups().empty() ? "a formula" : equations_.describe(norm_.worst());
    if (order_.step) {
      throw Error(Status::SimulationFailed,
                  "at time {}: the step of {} is unstable for {}; leave STEP out, or shorten it", show(begin),
                  show(length), what);
    }
    throw Error(
        Status::SimulationFailed,
        "at time {}: {} cannot be followed even with a step of {}; look for a force that grows without bound, as "
        "where two bodies meet",
        show(begin), what, show(length));
  }

  /// Steps that end at a sample or a switch are the macro's own wish, and are not held against it.
  void checkCap() {
    if (static_cast<double>(stepsBefore_ + ++freeSteps_) <= order_.mostSteps || order_.step) return;
    throw Error(
        Status::SimulationFailed,
        "at time {}: the run has taken {:.0f} steps, and they are now {} long, limited by {}; soften the stiffest "
        "spring or damper, smooth a force that turns round abruptly, loosen TOLERANCE, or raise MAX_CYCLES",
        show(end), order_.mostSteps, show(end - begin),
        equations_.groups().empty() ? "a formula" : equations_.describe(norm_.worst()));
  }

  bool chatters(size_t which, Place place) {
    if (!flips_.chatters(which, end)) return false;
    const std::string text = fmt::format("at time {}: this switches back and forth without end", show(end));
    if (order_.method == Method::Auto) {
      leg_.observer.warn("chatter",
                         fmt::format("{}: {}, so the cycle loop takes over; what should stick may creep there",
                                     place.source != nullptr ? place.where() : "contact", text));
      return true;
    }
    Error error(Status::SimulationFailed, "{}; smooth it, as with TANH(x / small), or leave METHOD out", text);
    error.placeAt(place);
    throw Error(error);
  }

  const Leg& leg_;
  const RunOrder& order_;
  State& state_;
  const Gaps& gaps_;
  uint64_t stepsBefore_, freeSteps_ = 0;
  Switchboard board_;
  Forces forces_;
  Equations equations_;
  RungeKutta method_;
  ErrorNorm norm_;
  SwitchSearch search_{[this](double time) -> const SwitchSearch::Margins& { return surveyWithinStep(time); }};
  std::vector<double> unusedSlope_, margins_, phases_, endMargins_, endPhases_;
  double longest_, wanted_;
  bool isHalted_ = false;
  Flips flips_{order_.duration};
  RunReport report_;
};

}  // namespace

RunPlan planAdaptive(const Leg& leg, const Gaps& gaps) {
  const std::string how =
      leg.order.step ? "with the given step" : fmt::format("to a tolerance of {:g}", leg.order.tolerance);
  return {.step = leg.order.step.value_or(0),
          .cause = fmt::format("{}{}", how, gaps.size() > 0 ? ", while nothing touches" : ""),
          .threads = threadsFor(leg),
          .isAdaptive = true};
}

RunReport runAdaptive(const Leg& leg, const Gaps& gaps, uint64_t stepsBefore) {
  State& state = leg.state;
  for (BodyState& body : state.bodies) body.contactForce = {}, body.contactEnergy = 0;
  state.contacts.clear(), state.grips.clear(), state.maxOverlap = 0;

  Team team(threadsFor(leg));
  RunReport report;
  team.during([&] { report = Adaptive(leg, gaps, team, stepsBefore).run(); });
  return report;
}

}  // namespace pawl
