#include "batch/optimize/optimization.hpp"

#include <algorithm>
#include <ostream>

#include "batch/folder_start.hpp"
#include "batch/optimize/interval.hpp"
#include "batch/optimize/nlopt_library.hpp"
#include "batch/optimize/preparation.hpp"
#include "batch/optimize/report.hpp"
#include "batch/optimize/task.hpp"
#include "batch/preflight.hpp"
#include "results/stop_request.hpp"

namespace pawl {
namespace {

/// Unwinds the search: for a stop, or to replay it with a revised answer.
struct Interruption : std::exception {};

class Optimization {
 public:
  Optimization(const OptimizeOptions& options, Console console)
      : options_(options),
        output_(console, nullptr),
        runner_(options.macro.input, options.macro.isStrict),
        goal_(options.objective, options.maximizes, options.constraints, runner_.program()),
        plan_(planSearch(options)),
        folder_(options.macro.folder, options.shard) {
    for (const std::string& text : options.varied) intervals_.emplace_back(text, *runner_.program().units);
    nloptLibrary();  // so that its absence shows now, and not after the global stage
  }

  Status run() {
    constexpr uint64_t kRehearsals = 64;
    const Plan sample({.varied = options_.varied, .latinCount = kRehearsals}, runner_);
    if (!options_.macro.resumes) {
      if (const auto report = findCommonMistake(sample, runner_, {.mostSeconds = options_.timeout})) {
        output_.complain(*report);
        return Status::BadInput;
      }
      if (isStopRequested())
        throw Error(Status::Stopped, "stopped {} before the first case; start it again", causeOfStop());
      if (const auto aside =
              startFolder(folder_, options_.macro, runner_.program(), packPlan(options_), options_.continues))
        say(fmt::format("Earlier results were moved to {}", aside->string()));
    }
    folder_.enter();
    Task task(options_, runner_, folder_, output_, [&](bool leads) { showProgress(leads); });
    std::optional<bool> hasConverged = replay(task);
    while (!hasConverged && task.takeRevision()) hasConverged = replay(task);
    return hasConverged ? conclude(*hasConverged) : stop();
  }

 private:
  /// The search from its start. Only the cases that have no answer yet take time. Nothing if it was interrupted.
  std::optional<bool> replay(Task& task) {
    history_ = {};
    try {
      return search([&](Stage stage, std::span<const Point> points) { return evaluate(task, stage, points); }, plan_);
    } catch (const Interruption&) {
      return {};
    }
  }

  std::vector<Score> evaluate(Task& task, Stage stage, std::span<const Point> points) {
    stage_ = stage;
    std::vector<std::string> requests;
    for (const Point& point : points) {
      Case values;
      for (size_t axis = 0; axis < point.size(); ++axis) values.push_back(intervals_[axis].textAt(point[axis]));
      for (uint32_t repeat = 0; repeat < options_.repeats; ++repeat) requests.push_back(requestFor(values, repeat));
    }
    const std::optional<std::vector<const Answer*>> answers = task.answer(requests);
    if (!answers) throw Interruption();
    if (history_.best() == nullptr) goal_.checkAgainst(*answers);

    std::vector<Score> scores;
    for (auto first = answers->begin(); const Point& point : points) {
      const std::vector<const Answer*> cases(first, first + options_.repeats);
      history_.add({stage, point, parametersAt(point, *cases[0]), cases, goal_});
      scores.push_back(history_.trials().back().score);
      first += options_.repeats;
    }
    return scores;
  }

  std::vector<NamedDatum> parametersAt(const Point& point, const Answer& answer) const {
    std::vector<NamedDatum> parameters = answer.parameters;  // for their units. A case that crashed has none
    parameters.resize(point.size());
    for (size_t axis = 0; axis < point.size(); ++axis)
      parameters[axis].name = intervals_[axis].name(), parameters[axis].value = intervals_[axis].at(point[axis]);
    return parameters;
  }

  /// A line that is redrawn on a terminal. Elsewhere plain lines, ever further apart, each with a new history.csv.
  void showProgress(bool leads) {
    const double now = output_.secondsSinceStart();
    if (!leads || now < nextLook_) return;
    nextLook_ = now + 0.2;
    const Trial* best = history_.bestFeasible();
    const std::string line =
        fmt::format("{} stage: {} of at most {} cases, {} failed, {}", stage_ == Stage::Global ? "global" : "local",
                    history_.cases, plan_.budget * options_.repeats, history_.failures,
                    best != nullptr ? fmt::format("best {} {:.6g}", goal_.objective(), goal_.objectiveOf(best->score))
                                    : "none feasible yet");
    const Console& console = output_.console();
    if (console.isTerminal && !console.isQuiet) output_.showTransient(line);
    if (now < nextLine_ || history_.cases == publishedCases_) return;
    nextLine_ = now + std::clamp(now / 4, 5.0, 600.0), publishedCases_ = history_.cases;
    if (!console.isTerminal) say(line);
    publishHistory(folder_, history_, goal_);
  }

  void publish(const char* status, bool hasConverged, const std::string& error = "") const {
    const std::string units(runner_.program().units->name);
    publishHistory(folder_, history_, goal_,
                   Conclusion{status, error, units, hasConverged, history_.warnings + output_.outcome.warnings});
  }

  Status stop() {
    // One task of several could replace the whole history that another has just written.
    if (options_.shard.isWhole()) publish("stopped", false);
    output_.complain(fmt::format("stopped {} after {} cases; `pawl resume {}` continues it\n", causeOfStop(),
                                 history_.cases, folder_.path().string()));
    return Status::Stopped;
  }

  Status conclude(bool hasConverged) {
    const Trial* best = history_.bestFeasible();
    if (best == nullptr) {
      const std::string error = explainInfeasibility(history_, goal_);
      publish("failed", false, error);
      output_.complain(diagnostic({}, "error", error));
      return Status::ExpectationFailed;
    }
    warnOfDoubts(history_, goal_, output_);
    const bool failsOnWarnings = options_.macro.isStrict && output_.outcome.warnings > 0;
    if (failsOnWarnings)
      output_.complain(diagnostic({}, "error", "--strict fails on the warnings above; mend their causes"));
    publish(failsOnWarnings ? "expectation_failed" : "ok", hasConverged);
    output_.showTransient("");
    output_.console().out << describe(*best) << std::flush;
    say(fmt::format("{} after {} cases, {} failed ({:.3g} s); case {} is the best, and results are in {}",
                    hasConverged ? "converged" : "not converged, but out of --budget", history_.cases,
                    history_.failures, output_.secondsSinceStart(), history_.caseNumberOf(*best),
                    folder_.path().string()));
    return failsOnWarnings ? Status::ExpectationFailed : Status::Done;
  }

  void say(const std::string& line) {
    if (!output_.console().isQuiet) output_.complain(line + '\n');
  }

  const OptimizeOptions& options_;
  Output output_;
  CaseRunner runner_;
  Goal goal_;
  SearchPlan plan_;
  SweepFolder folder_;
  std::vector<Interval> intervals_;
  History history_;  // points into the task's answers
  Stage stage_ = Stage::Global;
  double nextLook_ = 0.3, nextLine_ = 5;  // seconds from the start
  size_t publishedCases_ = 0;
};

}  // namespace

Status optimize(const OptimizeOptions& options, Console console) { return Optimization(options, console).run(); }

}  // namespace pawl
