#include "batch/optimize/roll_call.hpp"

#include <algorithm>
#include <fstream>
#include <numeric>
#include <utility>

#include "results/output_folder.hpp"

namespace pawl {

RollCall::RollCall(std::filesystem::path folder, size_t self, size_t tasks, double patience)
    : folder_(std::move(folder)), self_(self), patience_(patience), pulses_(tasks), living_(tasks) {
  std::iota(living_.begin(), living_.end(), 0);
}

std::filesystem::path RollCall::fileOf(size_t task) const { return folder_ / fmt::format("task{}.alive", task + 1); }

std::vector<size_t> RollCall::update() {
  constexpr int kSignsInPatience = 8;
  const Clock::time_point now = Clock::now();
  if (pulses_.size() == 1 || now - updatedAt_ < patience_ / kSignsInPatience) return {};
  updatedAt_ = now;
  whileWriting(fileOf(self_), [&] { writeFile(fileOf(self_), std::to_string(now.time_since_epoch().count())); });

  const std::vector<size_t> before = std::exchange(living_, {});
  for (size_t task = 0; task < pulses_.size(); ++task) {
    std::string sign;
    std::ifstream(fileOf(task)) >> sign;
    if (sign != pulses_[task].sign) pulses_[task] = {sign, now};
    if (task == self_ || now - pulses_[task].seenAt < patience_) living_.push_back(task);
  }
  std::vector<size_t> fallen;
  std::ranges::set_difference(before, living_, std::back_inserter(fallen));
  return fallen;
}

bool RollCall::owns(size_t index) const {
  const size_t first = index % pulses_.size();
  return (std::ranges::binary_search(living_, first) ? first : living_[index % living_.size()]) == self_;
}

}  // namespace pawl
