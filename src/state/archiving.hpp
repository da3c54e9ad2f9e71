#pragma once

// The Model and the State in an Archive.

#include "expression/archiving.hpp"
#include "geometry/archiving.hpp"
#include "state/quantities.hpp"

namespace pawl {

/// The bodies, their sets and the materials: all of the Model that needs no dictionary.
void keepBodies(Archive& archive, Model& model);
void keep(Archive& archive, Model& model);
void keep(Archive& archive, State& state);
void keep(Archive& archive, Load& load);
void keep(Archive& archive, GripHistory& grip);
void keep(Archive& archive, Energies& energies);

}  // namespace pawl
