#include "language/live/stagehand.hpp"
#include "language/plugin_runs.hpp"
#include "language/session.hpp"
#include "language/statements/families.hpp"
#include "results/archiving.hpp"

namespace pawl {
namespace {

using namespace dimension;

constexpr double kDefaultSamples = 1000;

std::optional<EndCondition> endConditionOf(Session& session, const Arguments& given) {
  const Argument *until = given.option("UNTIL"), *heldFor = given.option("HELD_FOR");
  if (until == nullptr && heldFor != nullptr)
    throw Error(heldFor->place(), "HELD_FOR says how long UNTIL must hold; add an UNTIL");
  if (until == nullptr) return {};
  Session::Live condition = session.makeLive(*until->node);
  if (condition.sample.isVector())
    throw Error(until->place(), "expected a condition, found a vector; compare its .X, .Y, .Z or .ABS");
  return EndCondition(std::move(condition.gauge), heldFor != nullptr ? heldFor->number() : 0);
}

void logStart(Session& session, const Arguments& given) {
  const UnitSystem& units = session.model.units;
  std::string model = describeModel(session.model);
  if (model != session.loggedModel) session.output->note("the model", '\n' + model);
  session.loggedModel = std::move(model);
  session.output->log(fmt::format("\nRUN at {}, from time {} for {}", given.place.where(),
                                  units.show(session.state.time, kTime), units.show(given[0].number(), kTime)));
}

/// One RUN, with its arguments as they were at its start.
struct Analysis {
  Place place, untilPlace;
  RunOrder order;
  std::optional<EndCondition> until;
  double start = 0, interval = 0, beganAt = 0;  // the last in wall time

  void keep(Archive& archive) {
    archive("place", place)("until_place", untilPlace)("order", order)("until", until);
    archive("start", start)("interval", interval)("began_at", beganAt);
  }
};

void logEnd(const Session& session, const RunReport& report, double seconds) {
  const UnitSystem& units = session.model.units;
  const std::string adaptive = report.adaptiveSteps > 0 ? fmt::format(" ({} adaptive, with {} more tried)",
                                                                      report.adaptiveSteps, report.rejectedSteps)
                                                        : "";
  session.output->log(fmt::format("  {} at time {}: {} cycles{} in {:.3g} s, shortest step {}, {} contacts",
                                  session.wasReached                   ? "UNTIL reached"
                                  : report.ending == Ending::ByControl ? "halted"
                                                                       : "ended",
                                  units.show(session.state.time, kTime), report.cycles, adaptive, seconds,
                                  units.show(report.shortestStep, kTime), report.contacts));
}

void carryOut(Session& session, Analysis& analysis, Archive* saved) {
  Output& output = *session.output;
  const Model& model = session.model;
  std::optional<EndCondition>& until = analysis.until;
  SessionStagehand stagehand(session);
  RunOrder order = analysis.order;
  order.isEdited = session.isEdited;
  order.stagehand = &stagehand, order.extension = pluginExtension(session), order.threads = session.threads;
  Recorder recorder(model, session.state, output, session.instruments, until ? &*until : nullptr, analysis.place,
                    analysis.start, order.duration, analysis.interval);
  if (saved != nullptr) (*saved)("recorder", recorder);
  if (session.checkpoints != nullptr) {
    recorder.offerCheckpoint = [&](const Keeper& keepSolver) {
      return session.checkpoints->offer(session.state.time, [&](Archive& archive) {
        keepSolver(archive("analysis", analysis)("recorder", recorder));
      });
    };
  }
  const RunReport report = simulate(model, session.state, order, recorder, saved);
  const double seconds = output.secondsSinceStart() - analysis.beganAt;

  session.ledger.add(model, report, seconds);
  session.areForcesStale = session.isEdited = false;
  session.wasReached = report.ending == Ending::ByObserver;
  logEnd(session, report, seconds);
  finishPlugins(session, analysis.place);
  if (report.ending == Ending::Stopped) stopHere(session);
  if (session.wasReached) output.event({.time = session.state.time, .kind = "until"}, model);
  if (until && report.ending == Ending::OnTime) {
    session.warn(
        "UNTIL", analysis.untilPlace,
        fmt::format("UNTIL was not reached by time {}; {}", model.units.show(session.state.time, kTime),
                    until->wasEverFalse() ? "lengthen the run"
                                          : "it was true all along, and it fires only on a change from false"));
  }
}

void run(Session& session, const Arguments& given) {
  Analysis analysis{given.place, {}, runOrderOf(session, given), endConditionOf(session, given), session.state.time};
  const double duration = analysis.order.duration;
  analysis.interval = given.number("RECORD_EVERY").value_or(duration / kDefaultSamples);
  if (analysis.until) analysis.untilPlace = given.option("UNTIL")->place();
  if (session.isRehearsal()) {
    for (Track& track : session.instruments.tracks) track.hasRun = true;
    if (!analysis.until && !session.series.empty()) session.plannedSamples += duration / analysis.interval;
    Sampler::checkRoom(session.plannedSamples, session.seriesWidth);
    return;
  }
  if (session.state.time + duration == session.state.time) {
    throw Error(given[0].place(), "this duration is lost in the rounding of the time; lengthen it");
  }
  analysis.order.turn = ++session.runTurns[given.place.offset];
  logStart(session, given);
  checkNamePatterns(session);
  startPlugins(session, false);
  for (const ForcedMotion& motion : session.model.motions) startMotion(session, motion);
  analysis.beganAt = session.output->secondsSinceStart();
  carryOut(session, analysis, nullptr);
}

}  // namespace

void resumeRun(Session& session, Archive& saved) {
  Analysis analysis;
  saved("analysis", analysis);
  carryOut(session, analysis, &saved);
}

void stopHere(const Session& session) {
  session.output->event({.time = session.state.time, .kind = "stop"}, session.model);
  throw Error(Status::Stopped, "stopped {} at time {}; `pawl resume` with its folder goes on from there", causeOfStop(),
              session.model.units.show(session.state.time, kTime));
}

RunOrder runOrderOf(const Session& session, const Arguments& arguments) {
  RunOrder order{.duration = arguments[0].number(), .step = arguments.number("STEP"), .threads = session.threads};
  order.method = static_cast<Method>(arguments.number("METHOD").value_or(0));
  order.tolerance = arguments.number("TOLERANCE").value_or(order.tolerance);
  order.longestStep = arguments.number("MAX_STEP"), order.calmEvery = arguments.number("CALM");
  order.mostSteps = arguments.number("MAX_CYCLES").value_or(order.mostSteps);
  return order;
}

void addRunStatements(std::vector<Statement>& table) {
  using namespace parameter;
  table.push_back(
      {"RUN",
       Statement::Effect::Runs,
       {number("duration", kTime, kPositive, "How long to run for.")},
       {Parameter{"UNTIL", Type::Live, "Ends the run when this turns from false to true."}.otherwise("none"),
        number("HELD_FOR", kTime, kNotNegative, "How long UNTIL must stay true.").otherwise("0"),
        number("RECORD_EVERY", kTime, kPositive, "Samples fall on multiples of this.")
            .otherwise("a thousandth of the duration"),
        choice("METHOD", {"AUTO", "EXPLICIT", "ADAPTIVE"},
               "ADAPTIVE is of order 8, and locates events; it leaves contact to the EXPLICIT cycle loop. AUTO takes "
               "it where "
               "it serves.")
            .otherwise("AUTO"),
        number("STEP", kTime, kPositive, "Fixes the step. One above the stable limit fails the run.")
            .otherwise("chosen by pawl"),
        number("MAX_STEP", kTime, kPositive, "The longest step that pawl may choose.").otherwise("none"),
        number("TOLERANCE", kRatio, {0, 1, true},
               "The error aimed at, as a share of each body's motion. Contact does not heed it.")
            .otherwise("1e-6"),
        whole("MAX_CYCLES", {1, 1e15}, "The run fails once ADAPTIVE has chosen this many steps.")
            .otherwise("10 million"),
        number("CALM", kTime, kPositive,
               "Stops all free bodies at each multiple of this. A quarter of a period calms fastest.")
            .otherwise("never")},
       run,
       "Goes on from the present state, and ends exactly at its time. The macro may change the model between runs."});
}

}  // namespace pawl
