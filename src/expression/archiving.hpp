#pragma once

// Formulas, values and names in an Archive. It needs the dictionaries "symbols", "quantities", "builtins" and "probes".

#include "base/archive.hpp"
#include "expression/formula.hpp"
#include "expression/node.hpp"
#include "expression/variables.hpp"

namespace pawl {

void keep(Archive& archive, Switchboard& board);
void keep(Archive& archive, Name& name);
void keep(Archive& archive, Value& value);
void keep(Archive& archive, Node& node);
void keep(Archive& archive, Context& context);

}  // namespace pawl
