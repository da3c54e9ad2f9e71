#pragma once

#include <functional>

#include "solver/leg.hpp"

namespace pawl {

/// One leg of the explicit cycle loop. It calls `begin`, if there is one, with its plan before the first cycle.
RunReport runCycles(const Leg& leg, const std::function<void(const RunPlan&)>& begin);

/// Throws what runCycles would throw before its first cycle. The state is of no use afterwards.
RunPlan planCycles(const Leg& leg);

/// Finds the forces at this instant, without a step or a control system.
void findForces(const Leg& leg);

}  // namespace pawl
