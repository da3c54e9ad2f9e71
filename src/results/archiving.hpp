#pragma once

#include "results/recorder.hpp"
#include "solver/archiving.hpp"

namespace pawl {

void keep(Archive& archive, Gauge& gauge);
void keep(Archive& archive, Instruments& instruments);

}  // namespace pawl
