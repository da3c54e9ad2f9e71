#pragma once

#include <string_view>

#include "import/table.hpp"

namespace pawl {

/// A column, without its place, from its cell in the header (`x`, `x [mm]`, `x / mm`) and that in the row of units.
/// A unit that cannot be read stays in the name, since it matters only if the column is used.
Column readHeading(std::string_view heading, std::string_view unitCell = {});

/// A heading or a column's name up to its bracket.
std::string_view bareName(std::string_view heading);

/// Throws if the column has a unit that could not be read.
void requireKnownUnit(const Column& column);

}  // namespace pawl
