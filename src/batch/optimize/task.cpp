#include "batch/optimize/task.hpp"

#include <algorithm>
#include <thread>

#include "batch/bytes.hpp"
#include "batch/hash.hpp"
#include "results/stop_request.hpp"

namespace pawl {

std::string requestFor(const Case& values, uint32_t repeat) { return pack(values, repeat); }

Task::Task(const OptimizeOptions& options, CaseRunner& runner, SweepFolder& folder, Output& output,
           std::function<void(bool leads)> onTick)
    : options_(options),
      runner_(runner),
      output_(output),
      onTick_(std::move(onTick)),
      book_(folder),
      checkpoints_(folder.path(), options.macro.checkpointEvery),
      rollCall_(folder.path() / kJournalFolder, options.shard.index - 1, options.shard.count, options.patience),
      workers_(options.jobs.value_or(options.macro.threads)),
      pool_({.workers = workers_,
             .mostSeconds = options.timeout,
             .isolatesJobs = !options.macro.input.plugins.empty(),
             .secondsToStop = CaseCheckpoints::kSecondsToSave,
             .afterFork = [&folder] { folder.leave(); }},
            [this](uint64_t, std::string_view job) { return work(job); }) {
  book_.read();
  book_.takeRevision();  // nothing has been built on it yet
}

std::string Task::work(std::string_view job) {
  int threads = 1;
  Case values;
  uint32_t repeat = 0;
  Unpacker{job}(threads, values, repeat);
  if (repeat > 0 && !repeats_.contains(repeat)) {
    MacroInput input = options_.macro.input;
    input.seedShift = repeat;
    CaseRunner& shifted = repeats_.try_emplace(repeat, input, options_.macro.isStrict).first->second;
    for (const std::string& name : runner_.names()) shifted.vary(name);
  }
  Answer answer =
      checkpoints_.run(repeat > 0 ? repeats_.at(repeat) : runner_, hashOf(requestFor(values, repeat)), values, threads);
  answer.times = {}, answer.series = {}, answer.printed = {};  // the search has no use for these
  return packAnswer(answer);
}

void Task::run(std::span<const std::string* const> requests) {
  // A case that runs alone, as in the local stage, may have all the threads. They do not change its bits.
  const int threads = std::max(1, options_.macro.threads / std::min(workers_, static_cast<int>(requests.size())));
  uint64_t given = 0;
  const auto next = [&]() -> std::optional<Job> {
    if (given == requests.size()) return {};
    const uint64_t id = given++;
    return Job{id, pack(threads) + *requests[id]};
  };
  const auto take = [&](const Reply& reply) {
    const Answer answer = answerOf(reply);
    CaseCheckpoints::checkDisk(answer, [&] { book_.publish(); });
    book_.add(*requests[reply.id], answer);
    checkpoints_.discard(hashOf(*requests[reply.id]), reply.seconds, [&] { book_.publish(); });
  };
  pool_.run(next, take, [&] { tick(); });
  if (!options_.shard.isWhole() || isStopRequested()) book_.publish();
}

void Task::tick() {
  for (const size_t task : rollCall_.update()) {
    if (output_.console().isQuiet) continue;
    output_.complain(fmt::format("task {} has been silent for {} s, so the others take over its cases\n", task + 1,
                                 options_.patience));
  }
  onTick_(rollCall_.leads());
}

std::optional<std::vector<const Answer*>> Task::answer(std::span<const std::string> requests) {
  using namespace std::chrono_literals;
  const auto start = std::chrono::steady_clock::now();
  std::vector<const Answer*> answers(requests.size());
  for (bool isFresh = options_.shard.isWhole();; isFresh = true) {
    std::vector<const std::string*> mine;
    for (size_t k = 0; k < requests.size(); ++k) {
      answers[k] = book_.find(requests[k]);
      if (answers[k] == nullptr && rollCall_.owns(k)) mine.push_back(&requests[k]);
    }
    if (book_.isRevised()) return {};
    if (std::ranges::count(answers, nullptr) == 0) return answers;
    if (isStopRequested()) return {};
    if (isFresh && !mine.empty()) {
      run(mine);
    } else if (isFresh) {
      // The longer the wait, the less a late look costs, and the more the file server should be spared.
      const std::chrono::duration<double> waited = std::chrono::steady_clock::now() - start;
      std::this_thread::sleep_for(std::clamp<std::chrono::duration<double>>(waited / 8, 1ms, 500ms));
    }
    if (!options_.shard.isWhole()) tick(), book_.read();
  }
}

}  // namespace pawl
