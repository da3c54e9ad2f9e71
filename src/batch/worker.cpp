#include "batch/worker.hpp"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>

#include <array>
#include <csignal>
#include <cstdio>
#include <iostream>

#include "batch/bytes.hpp"
#include "results/stop_request.hpp"

namespace pawl {
namespace {

using Clock = std::chrono::steady_clock;

double secondsSince(Clock::time_point start) { return std::chrono::duration<double>(Clock::now() - start).count(); }

/// Comes before the bytes of each request and each reply.
struct Header {
  uint64_t size, serial, id;
  double seconds;
};

struct Pipe {
  Descriptor out, in;

  Pipe() {
    std::array<int, 2> ends{};
    checkCall(pipe2(ends.data(), O_CLOEXEC));
    out = Descriptor(ends[0]), in = Descriptor(ends[1]);
  }
};

/// Reads once, and calls take(header, bytes) for each message that is then whole. False at the end of the pipe.
template <class Take>
bool readMessages(const Descriptor& pipe, std::string& unread, Take take) {
  static std::array<char, 65536> piece;
  const ssize_t count = read(pipe.number(), piece.data(), piece.size());
  if (count <= 0) return count < 0 && (errno == EAGAIN || errno == EINTR);
  unread.append(piece.data(), count);
  std::string_view rest = unread;
  while (rest.size() >= sizeof(Header)) {
    const auto header = unpack<Header>(rest);
    if (rest.size() - sizeof header < header.size) break;
    take(header, rest.substr(sizeof header, header.size));
    rest.remove_prefix(sizeof header + header.size);
  }
  unread.erase(0, unread.size() - rest.size());
  return true;
}

/// Destructors and exit handlers belong to the parent.
[[noreturn]] void leave(int status) {
  static_cast<void>(std::fflush(nullptr));
  _exit(status);
}

[[noreturn]] void serve(const Work& work, const Descriptor& requests, const Descriptor& replies,
                        std::atomic<uint64_t>& turn) {
  const auto answer = [&](Header header, std::string_view request) {
    if (uint64_t expected = header.serial; !turn.compare_exchange_strong(expected, header.serial + 1)) return;
    const Clock::time_point began = Clock::now();
    const std::string reply = work(header.id, request);
    if (isStopRequested()) leave(kStoppedWorker);  // the job may have been cut short
    header.size = reply.size(), header.seconds = secondsSince(began);
    replies.writeAll(pack(header) + reply);
    static_cast<void>(std::fflush(stdout));  // for plug-ins that print
  };
  try {
    for (std::string unread; readMessages(requests, unread, answer);) {
    }
    leave(EXIT_SUCCESS);
  } catch (const std::exception& fault) {
    std::cerr << "pawl: internal error: " << fault.what() << '\n';
    leave(EXIT_FAILURE);
  }
}

std::atomic<uint64_t>* newSharedCounter() {
  void* memory = mmap(nullptr, sizeof(uint64_t), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  if (memory == MAP_FAILED) throw std::system_error(errno, std::generic_category());
  return new (memory) std::atomic<uint64_t>(0);
}

}  // namespace

Worker::Worker(const Work& work, const PoolOptions& options) : turn_(newSharedCounter()) {
  Pipe down, up;
  std::cout.flush();
  static_cast<void>(std::fflush(nullptr));
  const pid_t parent = getpid();
  process_ = checkCall(fork());
  if (process_ == 0) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    if (getppid() != parent) leave(kStoppedWorker);
    if (options.afterFork) options.afterFork();
    serve(work, down.out, up.in, *turn_);
  }
  requests_ = std::move(down.in), replies_ = std::move(up.out);
  for (const int end : {requests_.number(), replies_.number()}) fcntl(end, F_SETFL, O_NONBLOCK);
}

Worker::~Worker() {
  signal(SIGKILL);
  join();
  munmap(turn_, sizeof(uint64_t));
}

double Worker::secondsAtJob() const { return jobs_.empty() ? 0 : secondsSince(jobBegan_); }

void Worker::give(Job job) {
  if (jobs_.empty()) jobBegan_ = Clock::now();
  unsent_ += pack(Header{job.request.size(), given_++, job.id, 0});
  unsent_ += job.request;
  jobs_.push_back(std::move(job));
}

void Worker::send() {
  if (unsent_.empty()) return;
  const ssize_t count = write(requests_.number(), unsent_.data(), unsent_.size());
  if (count > 0) unsent_.erase(0, count);
}

void Worker::recall(std::deque<Job>& waiting) {
  for (uint64_t left = given_ - turn_->exchange(given_); left > 0; --left) {
    waiting.push_front(std::move(jobs_.back()));
    jobs_.pop_back();
  }
}

void Worker::addPolls(std::vector<pollfd>& polls) const {
  polls.push_back({replies_.number(), POLLIN, 0});
  if (!unsent_.empty()) polls.push_back({requests_.number(), POLLOUT, 0});
}

bool Worker::receive(const std::function<void(Reply)>& take) {
  return readMessages(replies_, unread_, [&](const Header& header, std::string_view bytes) {
    jobs_.pop_front();
    jobBegan_ = Clock::now();
    take({header.id, Reply::Kind::Answered, bytes, header.seconds});
  });
}

void Worker::signal(int number) const {
  if (process_ > 0) kill(process_, number);
}

int Worker::join() {
  int status = 0;
  if (process_ > 0) waitpid(std::exchange(process_, 0), &status, 0);
  return status;
}

void Worker::drain(const std::function<void(Reply)>& take) {
  pollfd pipe{replies_.number(), POLLIN, 0};
  while (poll(&pipe, 1, 0) > 0 && receive(take)) {
  }
}

}  // namespace pawl
