#pragma once

#include <algorithm>
#include <atomic>
#include <cstdint>
#include <exception>
#include <functional>
#include <numeric>
#include <vector>

namespace pawl {

/// The processors that this process may use.
int availableCores();
/// As many, or fewer if OMP_NUM_THREADS says so.
int defaultThreads();

/// OpenMP threads that stand by while the calling thread runs ordinary serial code and hands out short jobs.
///
/// OpenMP's own barriers spin for milliseconds on a thread that the system has put aside, so a busy machine would
/// slow a cycle loop a hundredfold. Here no job waits for a thread that has not started on it: whoever is free takes
/// the parts that are left.
class Team {
 public:
  explicit Team(int parts) : claims_(parts) {}

  int parts() const { return static_cast<int>(claims_.size()); }

  /// Runs `lead` on this thread, with helpers for its calls of `each`.
  void during(const std::function<void()>& lead);

  /// Calls job(part) once for each part, and returns when all are done. An exception from a part is rethrown.
  template <class Job>
  void each(const Job& job) {
    const Call call = [](const void* erased, int part) { (*static_cast<const Job*>(erased))(part); };
    parts() == 1 ? job(0) : share(&job, call);
  }

  /// Splits [0, count) evenly, and calls job(part, begin, end).
  template <class Job>
  void eachRange(uint32_t count, const Job& job) {
    const auto edge = [&](int part) { return static_cast<uint32_t>(uint64_t{count} * part / parts()); };
    each([&](int part) { job(part, edge(part), edge(part + 1)); });
  }

  /// The sum of job(begin, end) over stretches of [0, count) that do not depend on the threads, so its bits do not.
  /// A short range is not worth sharing, and nor is any unless `mayShare`.
  template <class Job>
  double sum(size_t count, const Job& job, bool mayShare = true) {
    constexpr size_t kStretch = 512;
    if (count <= kStretch) return job(size_t{0}, count);
    std::vector<double> sums((count + kStretch - 1) / kStretch);
    const auto some = [&](int, uint32_t begin, uint32_t end) {
      for (size_t k = begin; k < end; ++k) sums[k] = job(k * kStretch, std::min(count, (k + 1) * kStretch));
    };
    mayShare ? eachRange(static_cast<uint32_t>(sums.size()), some) : some(0, 0, static_cast<uint32_t>(sums.size()));
    return std::accumulate(sums.begin(), sums.end(), 0.0);
  }

 private:
  using Call = void (*)(const void*, int);
  struct alignas(128) Claim {
    std::atomic<uint32_t> taken{0}, done{0};  // the last round for which this part was
    std::exception_ptr failure;
  };

  void share(const void* job, Call call);
  void attempt(int part, uint32_t round);
  void help(int thread, int threads);

  std::vector<Claim> claims_;
  alignas(128) std::atomic<uint32_t> round_{0};
  std::atomic<bool> isOver_{false};
  const void* job_ = nullptr;
  Call call_ = nullptr;
};

}  // namespace pawl
