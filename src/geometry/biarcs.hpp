#pragma once

// Smooth curves as few tangent arcs, on which contact is smooth and cheap.

#include <functional>

#include "geometry/drafting.hpp"

namespace pawl {

/// Pairs of arcs that follow a curve from `from` up to `to`, within `tolerance`, and share its tangent at their ends.
/// They are checked at least every `grain` of the parameter. Only a corner or a cusp gets a line, of that length.
Pieces fitArcs(const std::function<Vec2(double)>& curve, double from, double to, double grain, double tolerance);

}  // namespace pawl
