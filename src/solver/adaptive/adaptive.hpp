#pragma once

#include "solver/adaptive/gaps.hpp"
#include "solver/leg.hpp"

namespace pawl {

/// One leg of the adaptive method, while nothing touches. `stepsBefore` count against the run's cap.
RunReport runAdaptive(const Leg& leg, const Gaps& gaps, uint64_t stepsBefore);

RunPlan planAdaptive(const Leg& leg, const Gaps& gaps);

}  // namespace pawl
