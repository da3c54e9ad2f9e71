#pragma once

// What `pawl optimize` does.

#include "batch/shard.hpp"
#include "language/macro.hpp"

namespace pawl {

struct OptimizeOptions {
  MacroOptions macro;  // its `threads` are those of all jobs together
  std::vector<std::string> varied, constraints;
  std::string objective;
  bool maximizes = false;

  std::optional<size_t> budget, population;  // in cases; in points
  double tolerance = 1e-6;
  uint64_t seed = 1;
  uint32_t repeats = 1;

  std::optional<int> jobs;
  std::optional<double> timeout;  // seconds for one case
  Shard shard;
  bool continues = false;  // go on if the folder holds this same optimisation, and refuse it if it holds anything else
  double patience = 60;    // seconds until a silent task is taken for dead
};

/// Throws an Error for bad input, and if the folder cannot be written.
Status optimize(const OptimizeOptions& options, Console console);

}  // namespace pawl
