#include "batch/optimize/preparation.hpp"

#include <algorithm>

#include "batch/bytes.hpp"
#include "batch/optimize/evolution.hpp"

namespace pawl {

SearchPlan planSearch(const OptimizeOptions& options) {
  const size_t dimensions = options.varied.size();
  const size_t budget = options.budget ? *options.budget / options.repeats : 400 * dimensions;
  const size_t roomy = std::max<size_t>(12, 8 * dimensions);
  const size_t population = options.population.value_or(std::clamp(budget / 5, kSmallestPopulation, roomy));
  if (budget <= population) {
    throw Error("the first generation alone takes {} cases; raise --budget{}", population * options.repeats,
                options.population ? ", or lower --population" : "");
  }
  return {dimensions, budget, population, options.tolerance, options.seed};
}

std::string packPlan(const OptimizeOptions& options) {
  const SearchPlan plan = planSearch(options);
  return pack(options.varied, options.constraints, options.objective, options.maximizes, plan.budget, plan.population,
              plan.tolerance, plan.seed, options.repeats, options.timeout.value_or(0));
}

}  // namespace pawl
