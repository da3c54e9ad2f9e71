#pragma once

#include "geometry/outline.hpp"

namespace pawl {

/// Grown by a distance, or shrunk by one below 0. Corners that open are rounded. What is too thin or too narrow
/// vanishes, so loops may part, merge or go.
Region offsetBy(const Region& region, double distance);

}  // namespace pawl
