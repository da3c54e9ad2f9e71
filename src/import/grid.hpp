#pragma once

// sonar's grids: tables of points, whose neighbours span quadrilaterals. Their triangles still need mending.

#include "base/source.hpp"
#include "geometry/mesh.hpp"

namespace pawl {

/// Type 1: each row of points is three rows of the table, for x, y and z.
Mesh readPointGrid(const Source& source);

/// Type 2: x in the top row, y in the left column, and heights in the rest, or in only one row and one column of it.
/// Its front is up.
Mesh readHeightGrid(const Source& source);

}  // namespace pawl
