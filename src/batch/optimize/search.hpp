#pragma once

#include "batch/optimize/trials.hpp"

namespace pawl {

struct SearchPlan {
  size_t dimensions, budget, population;  // the last two in points
  double tolerance;                       // as a share of each range
  uint64_t seed;
};

/// Evolves, then refines. False if the budget ran out before it converged.
///
/// It asks for the same points whenever it gets the same scores. Resuming and sharding both rest on that.
bool search(Evaluate evaluate, const SearchPlan& plan);

}  // namespace pawl
