#include "geometry/box_tree.hpp"

#include <numeric>

namespace pawl {

BoxTree::BoxTree(std::span<const Bounds> items) {
  if (items.empty()) return;
  std::vector<uint32_t> all(items.size());
  std::iota(all.begin(), all.end(), 0);
  nodes_.reserve(2 * items.size() - 1);
  grow(items, all);
}

/// Halves the items across the axis along which their centres are spread widest.
void BoxTree::grow(std::span<const Bounds> items, std::span<uint32_t> some) {
  const size_t index = nodes_.size();
  nodes_.push_back({items[some[0]], 0, some[0]});
  if (some.size() == 1) return;
  Vec3 high = items[some[0]].centre, low = -high;
  for (const uint32_t item : some)
    high = highestOf(high, items[item].centre), low = highestOf(low, -items[item].centre);
  const Vec3 spread = high + low;
  const int axis = spread.x == highestOf(spread) ? 0 : spread.y == highestOf(spread) ? 1 : 2;
  const size_t half = some.size() / 2;
  std::ranges::nth_element(some, some.begin() + static_cast<ptrdiff_t>(half), {},
                           [&](uint32_t item) { return std::pair(items[item].centre[axis], item); });
  grow(items, some.first(half));
  nodes_[index].second = static_cast<uint32_t>(nodes_.size());
  grow(items, some.subspan(half));
  nodes_[index].bounds = nodes_[index + 1].bounds | nodes_[nodes_[index].second].bounds;
  nodes_[index].girth = dot(nodes_[index].bounds.half, nodes_[index].bounds.half);
}

}  // namespace pawl
