#pragma once

#include <string>

#include "language/program.hpp"

namespace pawl {

/// What `text`, such as "5[mm]", is in these units. Throws, in the name of `option`, unless it is one finite number.
Value constantOf(std::string_view option, const std::string& text, const UnitSystem& units);

}  // namespace pawl
