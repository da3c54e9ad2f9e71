#pragma once

#include <optional>

#include "base/pose.hpp"
#include "geometry/stroke.hpp"
#include "import/dxf/tags.hpp"

namespace pawl::dxf {

/// Those that an entity's extrusion direction gives it.
Axes ownAxesOf(const Record& entity);

/// Whether it is a line or a curve, which `strokesOfEntity` reads.
bool isOutline(const Record& entity);

/// Of the first record; a POLYLINE's vertices follow it. The axes of `place` may be stretched and sheared. All but a
/// 3-D polyline is flattened onto z = 0. `tolerance` is for what has to be fitted with arcs.
Strokes strokesOfEntity(std::span<const Record> records, const Transform& place, std::optional<double> tolerance);

}  // namespace pawl::dxf
