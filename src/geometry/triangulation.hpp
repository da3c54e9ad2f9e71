#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "base/vec2.hpp"

namespace pawl {

/// Fills polygons with counterclockwise triangles, in a time of n log n. Each polygon lists numbers of distinct
/// `points` and may run either way; one inside another is a hole. They may share corners, and a side that is there
/// twice does not count. Gives nothing if sides cross.
std::vector<std::array<uint32_t, 3>> triangulate(std::span<const Vec2> points,
                                                 std::span<const std::vector<uint32_t>> polygons);

}  // namespace pawl
