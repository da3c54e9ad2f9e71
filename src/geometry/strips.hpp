#pragma once

// Finds which of many pieces lie near a place.

#include <cstdint>
#include <span>
#include <vector>

#include "geometry/outline.hpp"

namespace pawl {

/// A rectangle at any angle. Upright ones would overlap wherever long pieces run aslant, side by side.
struct Strip {
  Vec2 centre, axis{1, 0};
  double along = 0, across = 0;  // half its sides

  static Strip around(const Piece& piece);
  /// From its centre, along a unit vector.
  double reach(Vec2 direction) const {
    return along * std::abs(dot(axis, direction)) + across * std::abs(cross(axis, direction));
  }
  bool isNear(Vec2 point, double distance) const;
  /// It may also be true for one that is a little farther.
  bool isNear(const Strip& other, double distance) const;
};

class StripTree {
 public:
  explicit StripTree(std::span<const Piece> pieces);

  /// Whether holds(index) for any piece whose strip is within `distance` of a point or a strip.
  template <class Shape, class Holds>
  bool anyNear(const Shape& shape, double distance, Holds holds) const {
    for (size_t at = 0; at < nodes_.size();) {
      const Node& node = nodes_[at];
      const bool isNear = node.strip.isNear(shape, distance);
      if (isNear && node.count == 1 && holds(node.first)) return true;
      at += isNear ? 1 : 2 * size_t{node.count} - 1;
    }
    return false;
  }

  template <class Shape, class Visit>
  void forEachNear(const Shape& shape, double distance, Visit visit) const {
    anyNear(shape, distance, [&](uint32_t index) { return visit(index), false; });
  }

 private:
  struct Node {
    Strip strip;
    uint32_t first, count;  // one of the pieces in it, and how many there are
  };

  void add(std::span<Node> leaves);

  std::vector<Node> nodes_;  // each before those within it
};

}  // namespace pawl
