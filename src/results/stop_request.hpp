#pragma once

#include <string_view>

namespace pawl {

/// From now on SIGINT, SIGTERM, SIGHUP and SIGUSR1 ask the work to stop and save. A second SIGINT kills the process.
void catchStopSignals();
/// Asks for a stop once this much wall time has passed, unless an earlier call has set an earlier end.
void stopAfter(double seconds);

bool isStopRequested();
bool isOutOfTime();
/// "by SIGTERM", or "at its limit on wall time".
std::string_view causeOfStop();

}  // namespace pawl
