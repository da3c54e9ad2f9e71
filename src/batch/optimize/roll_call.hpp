#pragma once

#include <chrono>
#include <filesystem>
#include <string>
#include <vector>

namespace pawl {

/// Tells which of an optimisation's tasks are alive. Each keeps changing a file of its own, and is taken for dead
/// while that has stood still for `patience` seconds on the reader's clock, so the machines' clocks need not agree.
class RollCall {
 public:
  /// Tasks count from 0.
  RollCall(std::filesystem::path folder, size_t self, size_t tasks, double patience);

  /// Gives a sign of life and looks for the others', if that is due. Returns the tasks that have just fallen silent.
  std::vector<size_t> update();
  /// Whether this task is to run the case at `index` of a batch: as its own, or as its share of a dead task's.
  bool owns(size_t index) const;
  /// True for the first task that is alive.
  bool leads() const { return living_.front() == self_; }

 private:
  using Clock = std::chrono::steady_clock;
  struct Pulse {
    std::string sign;
    Clock::time_point seenAt = Clock::now();
  };

  std::filesystem::path fileOf(size_t task) const;

  std::filesystem::path folder_;
  size_t self_;
  std::chrono::duration<double> patience_;
  std::vector<Pulse> pulses_;
  std::vector<size_t> living_;
  Clock::time_point updatedAt_;
};

}  // namespace pawl
