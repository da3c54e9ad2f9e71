#pragma once

// One forked process of a Pool, as the parent sees it.

#include <poll.h>

#include <atomic>
#include <chrono>
#include <csignal>
#include <deque>
#include <vector>

#include "batch/descriptor.hpp"
#include "batch/pool.hpp"

namespace pawl {

/// The exit status of a worker that was asked to stop. No plug-in is likely to exit with it.
constexpr int kStoppedWorker = 128 + SIGTERM;

/// Jobs go down one pipe, many at a time, and each reply comes up another as soon as it is there.
class Worker {
 public:
  /// Throws a std::system_error if there is no room for a process.
  Worker(const Work& work, const PoolOptions& options);
  Worker(const Worker&) = delete;
  Worker& operator=(const Worker&) = delete;
  ~Worker();

  /// Those that have had no reply. The first is the one that it is at.
  const std::deque<Job>& jobs() const { return jobs_; }
  double secondsAtJob() const;
  bool hasHadJob() const { return given_ > 0; }

  void give(Job job);
  /// Writes as much of what it was given as the pipe takes.
  void send();
  /// Moves the jobs that it has not begun to the front of `waiting`.
  void recall(std::deque<Job>& waiting);

  void addPolls(std::vector<pollfd>& polls) const;
  /// Hands over the replies that have come. False once the process has ended.
  bool receive(const std::function<void(Reply)>& take);

  void signal(int number) const;
  /// Waits for the process to end, and gives its wait status.
  int join();
  /// After that, hands over the replies that are still in the pipe.
  void drain(const std::function<void(Reply)>& take);

 private:
  pid_t process_ = 0;
  Descriptor requests_, replies_;
  std::string unsent_, unread_;
  std::deque<Job> jobs_;
  std::chrono::steady_clock::time_point jobBegan_;
  uint64_t given_ = 0;
  /// Shared with the process: the serial number of the next job that it may begin. Whoever moves it on has that job.
  std::atomic<uint64_t>* turn_;
};

}  // namespace pawl
