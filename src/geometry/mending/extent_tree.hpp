#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

#include "base/vec3.hpp"

namespace pawl {

struct Extent {
  Vec3 low{HUGE_VAL, HUGE_VAL, HUGE_VAL}, high = -low;

  void add(Vec3 point) {
    low = {std::min(low.x, point.x), std::min(low.y, point.y), std::min(low.z, point.z)};
    high = {std::max(high.x, point.x), std::max(high.y, point.y), std::max(high.z, point.z)};
  }
  Vec3 middle() const { return (low + high) / 2; }
  double diagonal() const { return norm(high - low); }
  bool spans(Vec3 point, int axis) const { return point[axis] >= low[axis] && point[axis] <= high[axis]; }
};

/// Finds numbered things by the boxes round them.
class ExtentTree {
 public:
  struct Entry {
    Extent extent;
    uint32_t number;
  };

  explicit ExtentTree(std::vector<Entry> entries) : entries_(std::move(entries)) { build(entries_, 0); }

  /// Calls visit(number) for each whose box, and so every box round that, passes `test`.
  template <class Test, class Visit>
  void search(Test test, Visit visit) const {
    search(entries_, 0, test, visit);
  }

 private:
  static constexpr size_t kLeaf = 8;

  void build(std::span<Entry> entries, size_t node) {
    if (entries.size() <= kLeaf) return;
    Extent all, middles;
    for (const Entry& entry : entries)
      all.add(entry.extent.low), all.add(entry.extent.high), middles.add(entry.extent.middle());
    nodes_.resize(std::max(nodes_.size(), node + 1));
    nodes_[node] = all;
    const int axis = std::ranges::max({0, 1, 2}, {}, [&](int k) { return middles.high[k] - middles.low[k]; });
    const std::span<Entry> lower = entries.first(entries.size() / 2);
    std::ranges::nth_element(entries, lower.end(), {}, [&](const Entry& entry) { return entry.extent.middle()[axis]; });
    build(lower, 2 * node + 1), build(entries.subspan(lower.size()), 2 * node + 2);
  }

  template <class Test, class Visit>
  void search(std::span<const Entry> entries, size_t node, Test& test, Visit& visit) const {
    if (entries.size() <= kLeaf) {
      for (const Entry& entry : entries) {
        if (test(entry.extent)) visit(entry.number);
      }
    } else if (test(nodes_[node])) {
      search(entries.first(entries.size() / 2), 2 * node + 1, test, visit);
      search(entries.subspan(entries.size() / 2), 2 * node + 2, test, visit);
    }
  }

  std::vector<Entry> entries_;
  std::vector<Extent> nodes_;
};

}  // namespace pawl
