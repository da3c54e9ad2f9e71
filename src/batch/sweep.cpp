#include "batch/sweep.hpp"

#include <algorithm>
#include <array>
#include <ostream>

#include "batch/bytes.hpp"
#include "batch/case_checkpoints.hpp"
#include "batch/folder_start.hpp"
#include "batch/journal.hpp"
#include "batch/kept_case.hpp"
#include "batch/preflight.hpp"
#include "batch/sweep_progress.hpp"
#include "batch/sweep_results.hpp"
#include "results/stop_request.hpp"

namespace pawl {
namespace {

std::string packPlan(const SweepOptions& options) {
  const PlanOptions& plan = options.plan;
  return pack(plan.varied, plan.latinCount.value_or(0), plan.sobolCount.value_or(0), plan.seed,
              options.timeout.value_or(0), options.keepsFolders);
}

class Sweep {
 public:
  Sweep(const SweepOptions& options, Console console)
      : options_(options),
        shard_(options.shard),
        output_(console, nullptr),
        runner_(options.macro.input, options.macro.isStrict),
        plan_(options.plan, runner_),
        folder_(options.macro.folder, shard_),
        isDone_(shard_.shareOf(plan_.size())) {}

  Status run() {
    if (!options_.macro.resumes) {
      if (const auto report = findCommonMistake(plan_, runner_, {.mostSeconds = options_.timeout})) {
        output_.complain(*report);
        return Status::BadInput;
      }
      if (isStopRequested())
        throw Error(Status::Stopped, "stopped {} before the first case; start it again", causeOfStop());
      noteNamedFiles(plan_, runner_);
      if (const auto aside =
              startFolder(folder_, options_.macro, runner_.program(), packPlan(options_), options_.continues))
        say(fmt::format("Earlier results were moved to {}", aside->string()));
    }
    folder_.enter();
    const uint64_t failedBefore = noteFinishedCases();
    SweepProgress progress(output_, isDone_.size(), std::ranges::count(isDone_, true), failedBefore);
    runMissingCases(progress);
    return finish(progress);
  }

 private:
  /// Returns how many of them failed.
  uint64_t noteFinishedCases() {
    uint64_t failed = 0;
    JournalReader(folder_.journalsOfShard()).forEach([&](uint64_t number, std::string_view bytes) {
      if (number > plan_.size() || !shard_.has(number)) return;
      isDone_[(number - 1) / shard_.count] = true;
      failed += unpackAnswer(bytes).isOk() ? 0 : 1;
    });
    return failed;
  }

  Answer runCase(uint64_t number, int threads, const CaseCheckpoints& checkpoints) {
    if (!options_.keepsFolders) return checkpoints.run(runner_, number, plan_.at(number), threads);
    MacroOptions macro = options_.macro;
    macro.threads = threads;
    return runKeptCase(runner_, plan_.at(number), macro, folder_.path() / kCaseFolder / std::to_string(number));
  }

  void runMissingCases(SweepProgress& progress) {
    const uint64_t missing = isDone_.size() - progress.done();
    const auto jobs =
        static_cast<int>(std::clamp<uint64_t>(missing, 1, options_.jobs.value_or(options_.macro.threads)));
    const int threads = std::max(1, options_.macro.threads / jobs);
    const CaseCheckpoints checkpoints(folder_.path(), options_.macro.checkpointEvery);
    Pool pool({.workers = jobs,
               .mostSeconds = options_.timeout,
               .isolatesJobs = !options_.macro.input.plugins.empty(),
               .secondsToStop = CaseCheckpoints::kSecondsToSave,
               .afterFork = [&] { folder_.leave(); }},
              [&](uint64_t number, std::string_view) { return packAnswer(runCase(number, threads, checkpoints)); });

    JournalWriter journal = folder_.newJournal();
    uint64_t position = 0;
    const auto next = [&]() -> std::optional<Job> {
      while (position < isDone_.size() && isDone_[position]) ++position;
      if (position == isDone_.size()) return {};
      return Job{shard_.caseAt(position++)};
    };
    const auto take = [&](const Reply& reply) {
      Answer answer = answerOf(reply);
      const bool isAnswered = reply.kind == Reply::Kind::Answered;
      if (!isAnswered) answer.parameters = runner_.describe(plan_.at(reply.id));
      CaseCheckpoints::checkDisk(answer, [&] { journal.flush(); });
      isAnswered ? journal.add(reply.id, reply.bytes) : journal.add(reply.id, packAnswer(answer));
      checkpoints.discard(reply.id, reply.seconds, [&] { journal.sync(); });
      progress.add(reply.id, answer);
    };
    pool.run(next, take, [&] { journal.flush(), progress.update(); });
    journal.sync();
  }

  Status finish(const SweepProgress& progress) {
    const bool isStopped = progress.done() < isDone_.size();
    // A shard writes no table with gaps, which could replace the whole one that another has just written.
    const bool gathers = isStopped ? shard_.isWhole() : folder_.finishShard();
    const uint64_t warnings = gathers ? gather() : 0;
    const bool failsOnWarnings = options_.macro.isStrict && output_.outcome.warnings > 0;
    if (failsOnWarnings)
      output_.complain(diagnostic({}, "error", "--strict fails on the warnings above; mend their causes"));

    std::string counts = shard_.isWhole() ? "" : fmt::format("shard {}/{}: ", shard_.index, shard_.count);
    counts += fmt::format("{} of {} cases done, {} failed", progress.done(), isDone_.size(), progress.failed());
    if (warnings > 0) counts += fmt::format(", {} warning{}", warnings, warnings == 1 ? "" : "s");
    const std::string folder = folder_.path().string();
    if (isStopped) {
      output_.complain(fmt::format("stopped {}: {}; `pawl resume {}` continues it\n", causeOfStop(), counts, folder));
      return Status::Stopped;
    }
    say(fmt::format("{} ({:.3g} s); {} in {}", counts, output_.secondsSinceStart(),
                    isTableWhole_ ? "results are" : "the last shard to finish leaves the results", folder));
    return progress.failed() > 0 || failsOnWarnings ? Status::ExpectationFailed : Status::Done;
  }

  /// Returns the number of warnings in the whole sweep.
  uint64_t gather() {
    const Census census = gatherResults(folder_, plan_, runner_, output_, shard_.isWhole());
    isTableWhole_ = census.cases == plan_.size();
    return census.warnings + output_.outcome.warnings;
  }

  void say(const std::string& line) {
    output_.showTransient("");
    if (!output_.console().isQuiet) output_.complain(line + '\n');
  }

  const SweepOptions& options_;
  Shard shard_;
  Output output_;
  CaseRunner runner_;
  Plan plan_;
  SweepFolder folder_;
  std::vector<bool> isDone_;  // for each case of the shard, by an earlier process
  bool isTableWhole_ = false;
};

}  // namespace

Status runSweep(const SweepOptions& options, Console console) { return Sweep(options, console).run(); }

}  // namespace pawl
