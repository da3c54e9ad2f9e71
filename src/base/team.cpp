#include "base/team.hpp"

#include <omp.h>

#include <algorithm>
#include <thread>
#include <utility>

namespace pawl {
namespace {

constexpr int kSpins = 200;    // some microseconds, after which a waiting thread offers its core to others
constexpr int kYields = 2000;  // about a millisecond, after which a helper sleeps

void pause(int turn) {
  if (turn >= kSpins) std::this_thread::yield();
#ifdef __x86_64__
  __builtin_ia32_pause();
#endif
}

}  // namespace

int availableCores() { return omp_get_num_procs(); }
int defaultThreads() { return std::min(omp_get_max_threads(), availableCores()); }

void Team::during(const std::function<void()>& lead) {
  if (parts() == 1) {
    lead();
    return;
  }
  std::exception_ptr failure;
  isOver_ = false;
#pragma omp parallel num_threads(std::min(parts(), availableCores()))
  if (omp_get_thread_num() == 0) {
    try {
      lead();
    } catch (...) {
      failure = std::current_exception();
    }
    isOver_ = true;
    each([](int) {});  // wakes the helpers
  } else {
    help(omp_get_thread_num(), omp_get_num_threads());
  }
  if (failure) std::rethrow_exception(failure);
}

void Team::share(const void* job, Call call) {
  job_ = job;
  call_ = call;
  const uint32_t round = ++round_;
  round_.notify_all();
  attempt(0, round);
  for (int part = parts() - 1; part > 0; --part) {
    // A part is best left to its own thread, whose cache holds its data, unless that thread is slow to come.
    for (int turn = 0; claims_[part].done.load(std::memory_order_acquire) != round; ++turn) {
      if (turn >= kSpins / 4) attempt(part, round);
      pause(turn);
    }
  }
  for (Claim& claim : claims_) {
    if (claim.failure) std::rethrow_exception(std::exchange(claim.failure, nullptr));
  }
}

void Team::attempt(int part, uint32_t round) {
  Claim& claim = claims_[part];
  uint32_t previous = round - 1;
  if (claim.taken.load(std::memory_order_relaxed) != previous) return;
  if (!claim.taken.compare_exchange_strong(previous, round)) return;
  try {
    call_(job_, part);
  } catch (...) {
    claim.failure = std::current_exception();
  }
  claim.done.store(round, std::memory_order_release);
}

void Team::help(int thread, int threads) {
  for (uint32_t round = round_; !isOver_; round = round_) {
    for (int part = thread; part < parts(); part += threads) attempt(part, round);
    for (int turn = 0; round_.load(std::memory_order_relaxed) == round && !isOver_; ++turn) {
      turn < kSpins + kYields ? pause(turn) : round_.wait(round);
    }
  }
}

}  // namespace pawl
