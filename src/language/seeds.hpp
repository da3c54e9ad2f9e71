#pragma once

// Other random numbers for the same macro.

#include "grammar/syntax.hpp"
#include "language/program.hpp"

namespace pawl {

/// A SET SEED that changes nothing, so that shiftSeeds reaches a macro which has none.
syntax::Line defaultSeedLine(Program& program);
/// Adds to each argument and option that is a seed.
void shiftSeeds(Program& program, uint32_t shift);

}  // namespace pawl
