#pragma once

// What `pawl diff` does.

#include <iosfwd>

#include "batch/regression/comparison.hpp"

namespace pawl {

/// Compares two runs or two sweeps, and writes what differs. Throws an Error for bad input.
Status diff(const std::filesystem::path& left, const std::filesystem::path& right, Tolerance tolerance,
            std::ostream& out);

}  // namespace pawl
