#pragma once

#include "expression/term.hpp"

namespace pawl {

/// The integral of a formula that reads nothing but its one argument.
Term integral(const Formula& integrand, Term from, Term to);

}  // namespace pawl
