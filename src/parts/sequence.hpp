#pragma once

#include <vector>

#include "base/source.hpp"
#include "parts/cubics.hpp"

namespace pawl {

/// Functions that follow one another, each from its own 0 to its length.
struct Sequence {
  /// C0, C1 and C2 add a polynomial of that degree to the later segment. A fillet is a cubic between the two.
  enum class Join : uint8_t { Jump, C0, C1, C2, Fillet };

  struct Segment {
    Join join;  // to the one before
    Formula law;
    double length;
    Place place;
  };

  std::vector<Segment> segments;
  double start, filletLength;
  Outside outside;
  bool allowsUndefined;  // as in a rehearsal, which lacks recorded curves
};

/// Throws if a segment has no value or derivative where one is needed. `x` is not constant.
Term follow(const Sequence& sequence, Term x);

}  // namespace pawl
