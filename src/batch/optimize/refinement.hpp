#pragma once

#include "batch/optimize/trials.hpp"

namespace pawl {

/// The local stage: from the best point so far, one point at a time, with steps that shrink from `firstStep` to
/// `tolerance`. False if the budget ran out first.
bool refine(Trials& trials, double firstStep, double tolerance);

}  // namespace pawl
