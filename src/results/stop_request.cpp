#include "results/stop_request.hpp"

#include <sys/time.h>

#include <algorithm>
#include <atomic>
#include <csignal>
#include <utility>

namespace pawl {
namespace {

std::atomic<int> received{0};

void listenFor(int signal) {
  struct sigaction action{};
  action.sa_handler = [](int number) { received = number; };
  // Schedulers and `timeout` may send their signal twice, which must not cut the saving short.
  action.sa_flags = static_cast<int>(signal == SIGINT ? SA_RESETHAND | SA_RESTART : SA_RESTART);
  sigaction(signal, &action, nullptr);
}

}  // namespace

void catchStopSignals() {
  static bool areCaught = false;  // each case of a sweep asks again
  if (std::exchange(areCaught, true)) return;
  for (const int signal : {SIGINT, SIGTERM, SIGUSR1}) listenFor(signal);
}

void stopAfter(double seconds) {
  listenFor(SIGALRM);
  const auto microseconds = static_cast<long>(std::clamp(seconds, 1e-6, 1e9) * 1e6);
  itimerval timer{};
  getitimer(ITIMER_REAL, &timer);
  const long left = timer.it_value.tv_sec * 1'000'000 + timer.it_value.tv_usec;
  timer.it_value = {microseconds / 1'000'000, microseconds % 1'000'000};
  if (left == 0 || microseconds < left) setitimer(ITIMER_REAL, &timer, nullptr);
}

bool isStopRequested() { return received.load(std::memory_order_relaxed) != 0; }

bool isOutOfTime() { return received == SIGALRM; }

std::string_view causeOfStop() {
  switch (received) {
    case SIGINT: return "by SIGINT";
    case SIGTERM: return "by SIGTERM";
    case SIGUSR1: return "by SIGUSR1";
    default: return "at its limit on wall time";
  }
}

}  // namespace pawl
