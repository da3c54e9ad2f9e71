#include "batch/pool.hpp"

#include <sys/wait.h>

#include <algorithm>
#include <csignal>
#include <cstring>
#include <thread>

#include "base/error.hpp"
#include "batch/worker.hpp"
#include "results/stop_request.hpp"

namespace pawl {
namespace {

using namespace std::chrono_literals;

constexpr double kQueuedSeconds = 0.005;  // the work that a worker is given ahead
constexpr double kMostQueued = 512;
constexpr double kSlowSeconds = 0.05;  // no job waits behind one that has taken this long

std::string describeDeath(int status) {
  if (!WIFSIGNALED(status))
    return fmt::format("its process ended with status {}; run it alone to see why", WEXITSTATUS(status));
  if (WTERMSIG(status) == SIGKILL) return "its process was killed; if memory ran out, use fewer --jobs";
  return fmt::format("its process crashed ({}); run it alone to see why", strsignal(WTERMSIG(status)));
}

}  // namespace

class Pool::Crew {
 public:
  using Next = std::function<std::optional<Job>()>;
  using Take = std::function<void(const Reply&)>;

  Crew(PoolOptions options, Work work)
      : options_(std::move(options)), work_(std::move(work)), workers_(std::max(options_.workers, 1)) {}

  bool isBusy() const {
    return std::ranges::any_of(workers_, [](const auto& worker) { return worker && !worker->jobs().empty(); });
  }
  bool hasWaitingJobs() const { return !waiting_.empty(); }

  void handOut(const Next& next) {
    for (std::unique_ptr<Worker>& worker : workers_) {
      if (worker && options_.isolatesJobs && worker->hasHadJob() && worker->jobs().empty()) worker.reset();
      const bool isSlow = worker && worker->secondsAtJob() > kSlowSeconds;
      if (isSlow && worker->jobs().size() > 1) worker->recall(waiting_);
      while (!worker || worker->jobs().size() < (isSlow ? 1 : depth())) {
        std::optional<Job> job = nextJob(next);
        if (!job) break;
        if (!worker) worker = start();
        worker->give(std::move(*job));
      }
      if (worker) worker->send();
    }
  }

  void collect(const Take& take) {
    await();
    const auto note = [&](Reply reply) {
      typicalSeconds_ = std::max(reply.seconds, 0.8 * std::min(typicalSeconds_, kSlowSeconds) + 0.2 * reply.seconds);
      take(reply);
    };
    for (std::unique_ptr<Worker>& worker : workers_) {
      if (!worker) continue;
      const bool isAlive = worker->receive(note);
      if (!isAlive || (options_.mostSeconds && worker->secondsAtJob() > *options_.mostSeconds)) {
        bury(*worker, isAlive, take);
        worker.reset();
      }
    }
  }

  void stop(const Take& take) {
    const auto deadline = std::chrono::steady_clock::now() + options_.secondsToStop * 1s;
    for (const std::unique_ptr<Worker>& worker : workers_) {
      if (worker) worker->recall(waiting_), worker->signal(SIGTERM);
    }
    while (isBusy() && std::chrono::steady_clock::now() < deadline) collect(take);
    for (std::unique_ptr<Worker>& worker : workers_) {
      if (worker) bury(*worker, true, take);
      worker.reset();
    }
    waiting_.clear();
  }

 private:
  size_t depth() const {
    return options_.isolatesJobs ? 1
                                 : static_cast<size_t>(std::clamp(kQueuedSeconds / typicalSeconds_, 1.0, kMostQueued));
  }

  std::optional<Job> nextJob(const Next& next) {
    if (waiting_.empty()) return next();
    Job job = std::move(waiting_.front());
    waiting_.pop_front();
    return job;
  }

  std::unique_ptr<Worker> start() const {
    try {
      return std::make_unique<Worker>(work_, options_);
    } catch (const std::system_error& problem) {
      throw Error(Status::SimulationFailed, "cannot start a process: {}; use fewer --jobs", problem.code().message());
    }
  }

  void await() const {
    // To be woken for each tiny job would cost more than the job.
    const auto isStocked = [](const auto& worker) { return worker && worker->jobs().size() >= 16; };
    if (std::ranges::all_of(workers_, isStocked)) std::this_thread::sleep_for(1ms);
    std::vector<pollfd> polls;
    for (const std::unique_ptr<Worker>& worker : workers_) {
      if (worker) worker->addPolls(polls);
    }
    poll(polls.data(), polls.size(), 50);
  }

  /// Ends a worker, and answers for the job that it was at. The others go back to wait.
  void bury(Worker& worker, bool isAlive, const Take& take) {
    const uint64_t overdue = worker.jobs().empty() ? 0 : worker.jobs().front().id;
    const double seconds = worker.secondsAtJob();
    worker.signal(SIGKILL);
    const int status = worker.join();
    worker.drain(take);
    worker.recall(waiting_);

    // A signal to all of a job's processes may reach a worker first, and that is no fault of its case.
    if (!isStopRequested() && WIFEXITED(status) && WEXITSTATUS(status) == kStoppedWorker)
      static_cast<void>(raise(SIGTERM));
    if (!isAlive && WIFSIGNALED(status) && WTERMSIG(status) == SIGKILL) std::this_thread::sleep_for(100ms);
    if (isStopRequested() || worker.jobs().empty()) return;

    const Job& job = worker.jobs().front();
    if (!isAlive) {
      take({job.id, Reply::Kind::Crashed, describeDeath(status), seconds});
    } else if (job.id == overdue) {
      const std::string why =
          fmt::format("it passed its limit of {} s; raise --timeout", options_.mostSeconds.value_or(0));
      take({job.id, Reply::Kind::TimedOut, why, seconds});
    } else {
      waiting_.push_front(job);  // the overdue one ended just in time
    }
  }

  PoolOptions options_;
  Work work_;
  std::vector<std::unique_ptr<Worker>> workers_;  // null until there is a job for it
  std::deque<Job> waiting_;                       // taken back from a worker
  double typicalSeconds_ = 1;                     // follows slower jobs at once, and quicker ones by degrees
};

Pool::Pool(PoolOptions options, Work work) : crew_(std::make_unique<Crew>(std::move(options), std::move(work))) {
  catchStopSignals();
  static_cast<void>(std::signal(SIGPIPE, SIG_IGN));  // a worker may die while it is given jobs
  static_cast<void>(std::signal(SIGCHLD, SIG_DFL));  // if it is ignored, a worker leaves no status
}

Pool::~Pool() = default;

bool Pool::run(const std::function<std::optional<Job>()>& next, const std::function<void(const Reply&)>& take,
               const std::function<void()>& tick) {
  while (!isStopRequested()) {
    crew_->handOut(next);
    if (!crew_->isBusy() && !crew_->hasWaitingJobs()) return true;
    crew_->collect(take);
    if (tick) tick();
  }
  crew_->stop(take);
  return false;
}

}  // namespace pawl
