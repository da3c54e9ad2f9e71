#include "batch/optimize/search.hpp"

#include <algorithm>

#include "batch/optimize/evolution.hpp"
#include "batch/optimize/refinement.hpp"

namespace pawl {

bool search(Evaluate evaluate, const SearchPlan& plan) {
  Trials trials(std::move(evaluate), plan.budget);
  const size_t reserve = plan.budget * 3 / 10;
  const double spread = evolve(trials, plan.dimensions, plan.population, reserve, plan.seed);
  if (trials.bestScore().hasFailed) return false;
  return refine(trials, std::max(std::clamp(spread, 0.01, 0.1), 2 * plan.tolerance), plan.tolerance);
}

}  // namespace pawl
