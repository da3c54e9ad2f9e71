#include "results/stop_request.hpp"

#include <atomic>
#include <csignal>

namespace pawl {
namespace {

std::atomic<bool> isRequested{false};

}  // namespace

void catchStopSignals() {
  struct sigaction action{};
  action.sa_handler = [](int) { isRequested = true; };
  action.sa_flags = static_cast<int>(SA_RESETHAND | SA_RESTART);
  for (const int signal : {SIGINT, SIGTERM}) sigaction(signal, &action, nullptr);
}

bool isStopRequested() { return isRequested.load(std::memory_order_relaxed); }

}  // namespace pawl
