#pragma once

namespace pawl {

/// From now on the first SIGINT or SIGTERM only asks for a stop, so that the results get written. A second one kills.
void catchStopSignals();
bool isStopRequested();

}  // namespace pawl
