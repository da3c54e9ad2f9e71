#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <limits>
#include <span>
#include <vector>

#include "base/pose.hpp"

namespace pawl {

inline Vec3 sizesOf(Vec3 v) { return {std::abs(v.x), std::abs(v.y), std::abs(v.z)}; }
inline Vec3 highestOf(Vec3 a, Vec3 b) { return {std::max(a.x, b.x), std::max(a.y, b.y), std::max(a.z, b.z)}; }
inline double highestOf(Vec3 v) {
  const double first = std::max(v.x, v.y);
  return std::max(first, v.z);
}

/// A box along the axes.
struct Bounds {
  Vec3 centre, half;

  static Bounds between(Vec3 low, Vec3 high) { return {(low + high) / 2, (high - low) / 2}; }
  Bounds operator|(const Bounds& other) const {
    return between(-highestOf(half - centre, other.half - other.centre),
                   highestOf(centre + half, other.centre + other.half));
  }
  double squaredDistanceTo(Vec3 point) const {
    const Vec3 outside = highestOf(sizesOf(point - centre) - half, {});
    return dot(outside, outside);
  }
};

/// Compares boxes in the axes of one body, A, with boxes in those of another, B.
class BoundsGauge {
 public:
  explicit BoundsGauge(const Transform& aInB)
      : aInB_(aInB), sizes_{sizesOf(aInB.axes.x), sizesOf(aInB.axes.y), sizesOf(aInB.axes.z)} {}

  /// The widest gap along any of the six axes. Below 0, they overlap by this much along each.
  /// Once one is above `enough`, it is that one.
  double gap(const Bounds& a, const Bounds& b, double enough = std::numeric_limits<double>::infinity()) const {
    const Vec3 apart = aInB_ * a.centre - b.centre;
    const double first = highestOf(sizesOf(apart) - b.half - sizes_ * a.half);
    return first > enough
               ? first
               : std::max(first, highestOf(sizesOf(aInB_.axes.partsOf(apart)) - a.half - sizes_.partsOf(b.half)));
  }
  /// What holds a box of A, in B's axes.
  Bounds carried(const Bounds& a) const { return {aInB_ * a.centre, sizes_ * a.half}; }

 private:
  Transform aInB_;
  Axes sizes_;
};

/// A balanced binary tree of boxes, with one item in each leaf.
class BoxTree {
 public:
  BoxTree() = default;
  explicit BoxTree(std::span<const Bounds> items);

  bool isEmpty() const { return nodes_.empty(); }
  uint32_t nodes() const { return static_cast<uint32_t>(nodes_.size()); }
  const Bounds& bounds() const { return nodes_[0].bounds; }

  /// Calls visit(item) for each whose box is within `range` of the point, the nearer branch first. It may lower the
  /// range on the way, and one below 0 ends the search.
  template <class Visit>
  void forEachNear(Vec3 point, const double& range, Visit visit) const {
    if (isEmpty()) return;
    std::array<std::pair<uint32_t, double>, kDeepest> stack;
    stack[0] = {0, bounds().squaredDistanceTo(point)};
    for (size_t count = 1; count > 0 && range >= 0;) {
      const auto [index, squared] = stack[--count];
      if (squared > range * range) continue;
      const Node& node = nodes_[index];
      if (node.second == 0) {
        visit(node.item);
        continue;
      }
      std::pair near{index + 1, nodes_[index + 1].bounds.squaredDistanceTo(point)};
      std::pair far{node.second, nodes_[node.second].bounds.squaredDistanceTo(point)};
      if (far.second < near.second) std::swap(near, far);
      stack[count++] = far, stack[count++] = near;
    }
  }

  /// Calls visit(item, item) once for each two of its own whose boxes are within `range` along each axis, and whose
  /// branches part at a node in [begin, end).
  template <class Visit>
  void forEachOwnPair(uint32_t begin, uint32_t end, double range, Visit visit) const {
    std::array<std::pair<uint32_t, uint32_t>, 2 * kDeepest> stack;
    for (uint32_t fork = begin; fork < end; ++fork) {
      stack[0] = {fork + 1, nodes_[fork].second};
      for (size_t count = nodes_[fork].second != 0 ? 1 : 0; count > 0;) {
        const auto [i, j] = stack[--count];
        const Bounds &a = nodes_[i].bounds, &b = nodes_[j].bounds;
        if (highestOf(sizesOf(a.centre - b.centre) - a.half - b.half) > range) continue;
        if (!descend(i, *this, j, stack.data(), count)) visit(nodes_[i].item, nodes_[j].item);
      }
    }
  }

  /// Calls visit(item of this, item of `other`, gap) for each two whose boxes are within `range`.
  template <class Visit>
  void forEachPair(const BoxTree& other, const BoundsGauge& gauge, double range, Visit visit) const {
    if (isEmpty() || other.isEmpty()) return;
    std::array<std::pair<uint32_t, uint32_t>, 2 * kDeepest> stack;
    stack[0] = {0, 0};
    for (size_t count = 1; count > 0;) {
      const auto [i, j] = stack[--count];
      const Node &a = nodes_[i], &b = other.nodes_[j];
      const double gap = gauge.gap(a.bounds, b.bounds, range);
      if (gap <= range && !descend(i, other, j, stack.data(), count)) visit(a.item, b.item, gap);
    }
  }

 private:
  static constexpr size_t kDeepest = 40;

  struct Node {
    Bounds bounds;
    uint32_t second, item;  // the first branch follows its parent; a leaf's `second` is 0
    double girth = -1;      // the square of half its diagonal, unless it is a leaf
  };

  /// Stacks the branches of the larger of two nodes against the other. False if both are leaves.
  bool descend(uint32_t i, const BoxTree& other, uint32_t j, std::pair<uint32_t, uint32_t>* stack,
               size_t& count) const {
    const Node &a = nodes_[i], &b = other.nodes_[j];
    if (a.second == 0 && b.second == 0) return false;
    const bool splitsOwn = a.girth > b.girth;
    stack[count++] = splitsOwn ? std::pair(a.second, j) : std::pair(i, b.second);
    stack[count++] = splitsOwn ? std::pair(i + 1, j) : std::pair(i, j + 1);
    return true;
  }
  void grow(std::span<const Bounds> items, std::span<uint32_t> some);

  std::vector<Node> nodes_;
};

}  // namespace pawl
