#pragma once

// Joins loose pieces end to end.

#include "geometry/drafting.hpp"

namespace pawl {

/// Each piece starts exactly where the one before it ends.
struct Chain {
  Pieces pieces;
  bool isClosed = false;
};

/// A ten-thousandth of their diagonal, and at most a hundredth of their width or height.
double usualTolerance(std::span<const Piece> pieces);

/// Pieces may come in any order and direction. Ends within `tolerance` are joined, the nearest first, so that finer
/// detail survives. Pieces of no length go, and so do those that lie wholly on another.
std::vector<Chain> chainsOf(Pieces pieces, double tolerance);

/// As pieces of no length, for a StripTree: 2k is the start of piece k, and 2k + 1 its end.
Pieces endsOf(std::span<const Piece> pieces);

}  // namespace pawl
