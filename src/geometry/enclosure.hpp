#pragma once

// The region that loose pieces enclose.

#include "geometry/drafting.hpp"

namespace pawl {

/// Chains the pieces into loops. A loop inside another is a hole, and one inside a hole is an island.
/// Throws, with coordinates, for a gap or a crossing. It has no loops if nothing is left of the pieces.
Region regionWithin(Pieces pieces, double tolerance);

/// Puts what is within `tolerance` of y = 0 onto it. Throws if anything lies below that.
Region snappedToAxis(const Region& region, double tolerance);

Pieces piecesOf(const Region& region);

}  // namespace pawl
