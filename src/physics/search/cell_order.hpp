#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <vector>

#include "base/big_vector.hpp"
#include "base/team.hpp"
#include "physics/slots.hpp"

namespace pawl {

/// Sorts the spheres by size class ("level"), and within each by the cells of a grid that suits that size. Only
/// occupied cells cost anything, so neither a stray body nor a boulder among sand slows the search.
class CellOrder {
 public:
  struct Level {
    double radius;    // the largest in it
    uint32_t end;     // its spheres are the slots from the previous level's end to here
    double cell = 0;  // edge; along a row, half of this
  };

  explicit CellOrder(const Slots& slots);

  /// Reorders `slots`, and returns the new slot of each old one.
  BigVector<uint32_t> sort(Slots& slots, double skin, Team& team);
  /// Frees the keys, once the search is over.
  void forget() { discard(keys_); }

  /// Smallest first. Spheres that never touch anything come after the last.
  const std::vector<Level>& levels() const { return levels_; }
  uint32_t touchable() const { return levels_.empty() ? 0 : levels_.back().end; }
  uint32_t endOfLevelOf(uint32_t slot) const {
    return std::ranges::find_if(levels_, [&](const Level& level) { return slot < level.end; })->end;
  }
  /// The largest coordinate, which bounds the rounding of positions.
  double extent() const { return extent_; }

  CellRows rows(const Slots& slots, double skin, double closeGap) const;

  /// Visits stretches of slots [from, to) that cover all of `level`'s centres within `range` of `centre`.
  void forEachRowNear(size_t level, Vec3 centre, double range, uint32_t from, uint32_t to,
                      const std::function<void(uint32_t, uint32_t)>& visit) const;

 private:
  using Cell = std::array<int64_t, 3>;  // layer, row, place in the row

  void layGrid(const Slots& slots, double skin, Team& team);
  Cell cellOf(Vec3 point, double perCell) const;
  int64_t keyOf(size_t level, Cell cell) const {
    return ((static_cast<int64_t>(level) * counts_[0] + cell[0]) * counts_[1] + cell[1]) * counts_[2] + cell[2];
  }
  size_t levelOf(double radius) const;

  std::vector<Level> levels_;
  std::array<int, 3> axes_{1, 2, 0};
  Vec3 origin_;
  Cell counts_{};
  double extent_ = 0;
  BigVector<double> keys_;
};

}  // namespace pawl
