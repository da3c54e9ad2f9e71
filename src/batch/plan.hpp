#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "batch/case_runner.hpp"

namespace pawl {

/// What the command line says about a sweep's cases.
struct PlanOptions {
  std::vector<std::string> varied;  // NAME=VALUES
  std::filesystem::path table;
  std::optional<uint64_t> latinCount, sobolCount;
  uint64_t seed = 1;
};

/// Parameters that change together: one of a grid, a table's columns, or all that are sampled.
struct Axis {
  uint64_t size = 0;
  std::vector<size_t> parameters;                          // their places in a Case
  std::function<void(uint64_t index, Case& values)> fill;  // sets them
};

/// A sweep's cases: every combination of its axes, the last changing fastest. None is stored.
class Plan {
 public:
  /// Tells the runner which parameters vary. Throws for whatever is wrong with the text.
  Plan(const PlanOptions& options, CaseRunner& runner);

  uint64_t size() const { return size_; }
  const std::vector<Axis>& axes() const { return axes_; }
  /// Cases count from 1.
  Case at(uint64_t number) const;

 private:
  std::vector<Axis> axes_;
  uint64_t size_ = 1;
  size_t width_;
};

}  // namespace pawl
