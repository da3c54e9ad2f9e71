#include "geometry/strips.hpp"

#include <algorithm>

namespace pawl {

Strip Strip::around(const Piece& piece) {
  const Vec2 chord = piece.to - piece.from;
  const double length = norm(chord);
  if (length == 0) return {piece.from};
  return {piece.from + chord / 2 - leftOf(chord) * (piece.bulge / 4), chord / length,
          std::abs(piece.bulge) > 1 ? piece.radius() : length / 2, std::abs(piece.bulge) * length / 4};
}

bool Strip::isNear(Vec2 point, double distance) const {
  const Vec2 offset = point - centre;
  const Vec2 beyond{std::max(std::abs(dot(axis, offset)) - along, 0.0),
                    std::max(std::abs(cross(axis, offset)) - across, 0.0)};
  return dot(beyond, beyond) <= distance * distance;
}

bool Strip::isNear(const Strip& other, double distance) const {
  const auto overlapsAlong = [&](Vec2 direction) {
    return std::abs(dot(other.centre - centre, direction)) <= reach(direction) + other.reach(direction) + distance;
  };
  return overlapsAlong(leftOf(axis)) && overlapsAlong(axis) && overlapsAlong(leftOf(other.axis)) &&
         overlapsAlong(other.axis);
}

StripTree::StripTree(std::span<const Piece> pieces) {
  std::vector<Node> leaves;
  leaves.reserve(pieces.size()), nodes_.reserve(2 * pieces.size());
  for (uint32_t k = 0; k < pieces.size(); ++k) leaves.push_back({Strip::around(pieces[k]), k, 1});
  if (!leaves.empty()) add(leaves);
}

/// A node's strip runs along its longest piece, and is halved where the centres spread most.
void StripTree::add(std::span<Node> leaves) {
  if (leaves.size() == 1) {
    nodes_.push_back(leaves[0]);
    return;
  }
  const Strip longest = std::ranges::max(leaves, {}, [](const Node& leaf) { return leaf.strip.along; }).strip;
  struct Extent {
    double middle, half, spread;
  };
  const auto extentAlong = [&](Vec2 direction) {
    double low = 0, high = 0, first = 0, last = 0;
    for (const Node& leaf : leaves) {
      const double at = dot(leaf.strip.centre - longest.centre, direction), reach = leaf.strip.reach(direction);
      low = std::min(low, at - reach), high = std::max(high, at + reach);
      first = std::min(first, at), last = std::max(last, at);
    }
    return Extent{(low + high) / 2, (high - low) / 2, last - first};
  };
  const Extent along = extentAlong(longest.axis), across = extentAlong(leftOf(longest.axis));
  const Vec2 centre = longest.centre + turned({along.middle, across.middle}, longest.axis);
  nodes_.push_back({{centre, longest.axis, along.half, across.half}, 0, static_cast<uint32_t>(leaves.size())});

  const Vec2 widest = along.spread > across.spread ? longest.axis : leftOf(longest.axis);
  const size_t half = leaves.size() / 2;
  std::ranges::nth_element(leaves, leaves.begin() + static_cast<ptrdiff_t>(half), {},
                           [&](const Node& leaf) { return dot(leaf.strip.centre, widest); });
  add(leaves.first(half)), add(leaves.subspan(half));
}

}  // namespace pawl
