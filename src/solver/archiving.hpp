#pragma once

#include "solver/run.hpp"
#include "state/archiving.hpp"

namespace pawl {

void keep(Archive& archive, Worst& worst);
void keep(Archive& archive, RunOrder& order);
void keep(Archive& archive, RunReport& report);

}  // namespace pawl
