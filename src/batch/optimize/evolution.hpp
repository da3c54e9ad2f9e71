#pragma once

#include "batch/optimize/trials.hpp"

namespace pawl {

constexpr size_t kSmallestPopulation = 4;

/// The global stage: differential evolution from a Latin hypercube, with each generation as one batch. It ends when
/// the population has gathered or stalled, or to leave `reserve` points of the budget. Returns its last spread.
double evolve(Trials& trials, size_t dimensions, size_t population, size_t reserve, uint64_t seed);

}  // namespace pawl
