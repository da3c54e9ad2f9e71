#pragma once

#include "geometry/box_tree.hpp"
#include "geometry/outline.hpp"

namespace pawl {

/// A Region that tells, in logarithmic time, how far a point is from its outline.
class Section {
 public:
  explicit Section(const Region& region);

  /// Below 0 inside.
  double distanceTo(Vec2 point) const;
  const Bounds& bounds() const { return tree_.bounds(); }

 private:
  std::vector<Piece> pieces_;
  BoxTree tree_;
};

}  // namespace pawl
