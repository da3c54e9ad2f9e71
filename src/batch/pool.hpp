#pragma once

// Jobs done by forked processes, so that one which crashes or hangs harms no other.

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

namespace pawl {

struct Job {
  uint64_t id;
  std::string request;  // may be empty, if the id says it all
};

struct Reply {
  enum class Kind : uint8_t { Answered, Crashed, TimedOut };

  uint64_t id;
  Kind kind;
  std::string_view bytes;  // what the Work gave, or else a sentence on why it gave nothing
  double seconds;
};

/// Runs in a worker, which sees the parent's memory as it was at some moment of `Pool::run`.
using Work = std::function<std::string(uint64_t id, std::string_view request)>;

struct PoolOptions {
  int workers = 1;
  std::optional<double> mostSeconds;  // for one job
  bool isolatesJobs = false;          // a new process for each, for work that leaves state behind, as plug-ins may
  double secondsToStop = 0;           // how long a job may take to save itself after a stop request
  std::function<void()> afterFork;    // lets a worker close what it must not hold, such as a lock
};

/// Workers start when they are needed, last from one `run` to the next, and die with the pool or its process.
/// That process must not have started any threads.
class Pool {
 public:
  /// From here on signals ask for a stop: see catchStopSignals.
  Pool(PoolOptions options, Work work);
  Pool(const Pool&) = delete;
  Pool& operator=(const Pool&) = delete;
  ~Pool();

  /// Does jobs until `next` has none and all are done. `take` gets one reply for each, in any order. `tick` is called
  /// after each handful of replies, and twenty times a second without any.
  /// False after a stop request; jobs that it cut short get no reply.
  bool run(const std::function<std::optional<Job>()>& next, const std::function<void(const Reply&)>& take,
           const std::function<void()>& tick = {});

 private:
  class Crew;
  std::unique_ptr<Crew> crew_;
};

}  // namespace pawl
