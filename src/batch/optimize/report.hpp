#pragma once

// What an optimisation says of its history.

#include "batch/optimize/history.hpp"
#include "batch/sweep_folder.hpp"
#include "results/output.hpp"

namespace pawl {

struct Conclusion {
  std::string status, error, unitSystem;
  bool hasConverged = false;
  uint64_t warnings = 0;
};

/// Writes history.csv, and after it summary.json if there is a conclusion.
void publishHistory(const SweepFolder& folder, const History& history, const Goal& goal,
                    const std::optional<Conclusion>& conclusion = {});

/// Warns of whatever casts doubt on the best case.
void warnOfDoubts(const History& history, const Goal& goal, Output& output);
/// For a history without a feasible case.
std::string explainInfeasibility(const History& history, const Goal& goal);
/// A line for each parameter and result.
std::string describe(const Trial& trial);

}  // namespace pawl
