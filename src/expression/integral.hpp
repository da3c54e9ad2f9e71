#pragma once

#include "expression/term.hpp"

namespace pawl {

/// The integral of a formula that reads nothing but its one argument, to about 1e-12 of that of its absolute value.
/// Calls share their work, yet each value depends on its two ends alone.
Term integral(const Formula& integrand, Term from, Term to);

std::shared_ptr<const Routine> loadIntegral(Archive& archive);

}  // namespace pawl
