#pragma once

// Sources and sinks at work. A change of the model costs a run about 30 cycles, so they all act together, in batches.

#include "language/session.hpp"

namespace pawl {

/// These two are as in Stagehand.
double waitForBatch(const Session& session, double duration);
bool performBatch(Session& session);

/// For planning a step: adds two of each source's smallest particles, whose contacts ring fastest.
void addForerunners(Session& session);

}  // namespace pawl
