#pragma once

// sonar's drawing files.

#include "base/source.hpp"
#include "base/units.hpp"
#include "geometry/stroke.hpp"

namespace pawl {

/// LINE and its two ends, or ARC and its centre, start and end, counterclockwise. Each point is x and y.
Pieces readLinesAndArcs(const Source& source);

/// A table of x, y and z, or of x and y. A column that states no unit is in `unit`, a length in `units`.
std::vector<Vec3> readPolyline(const Source& source, const UnitSystem& units, double unit);

}  // namespace pawl
