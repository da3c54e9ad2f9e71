#include "physics/search/cell_order.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>
#include <numeric>

#include "physics/search/radix_sort.hpp"

namespace pawl {
namespace {

constexpr double kInfinity = std::numeric_limits<double>::infinity();
constexpr std::array<int64_t, 3> kMargin{1, 1, 2};  // empty cells at each end, so that a search never wraps round
constexpr std::array<double, 3> kCellsPerEdge{1, 1, 2};

struct Box {
  Vec3 low{kInfinity, kInfinity, kInfinity}, high = -low;

  void include(Vec3 from, Vec3 to) {
    low = {std::min(low.x, from.x), std::min(low.y, from.y), std::min(low.z, from.z)};
    high = {std::max(high.x, to.x), std::max(high.y, to.y), std::max(high.z, to.z)};
  }
};

}  // namespace

CellOrder::CellOrder(const Slots& slots) {
  constexpr double kWidest = 4, kAboveMean = 1.6;  // a few large spheres must not set the cells of many small ones
  const auto forEachRadius = [&](double above, double upTo, auto visit) {
    for (uint32_t slot = 0; slot < slots.spheres; ++slot) {
      const double radius = slots.position[slot].w;
      if ((slots.roles[slot] & kNeverTouches) == 0 && radius > above && radius <= upTo) visit(radius);
    }
  };
  for (Level level{0, 0};; levels_.push_back(level)) {
    const double above = level.radius;
    double smallest = kInfinity, sum = 0, count = 0;
    forEachRadius(above, kInfinity, [&](double radius) { smallest = std::min(smallest, radius); });
    if (smallest == kInfinity) return;
    forEachRadius(above, kWidest * smallest, [&](double radius) { sum += radius, ++count; });
    forEachRadius(above, kAboveMean * sum / count, [&](double radius) {
      level.radius = std::max(level.radius, radius);
      ++level.end;
    });
  }
}

size_t CellOrder::levelOf(double radius) const {
  return std::ranges::find_if(levels_, [&](const Level& level) { return radius <= level.radius; }) - levels_.begin();
}

CellOrder::Cell CellOrder::cellOf(Vec3 point, double perCell) const {
  const Vec3 scaled = (point - origin_) * perCell;
  const std::array<double, 3> along{scaled.x, scaled.y, scaled.z};
  Cell cell{};
  for (int k = 0; k < 3; ++k) {
    const auto last = static_cast<double>(counts_[k] - 2 * kMargin[k] - 1);
    cell[k] = static_cast<int64_t>(std::min(last, std::max(0.0, along[axes_[k]] * kCellsPerEdge[k]))) + kMargin[k];
  }
  return cell;
}

void CellOrder::layGrid(const Slots& slots, double skin, Team& team) {
  std::vector<Box> boxes(team.parts());
  team.eachRange(slots.spheres, [&](int part, uint32_t begin, uint32_t end) {
    Box box;
    for (uint32_t slot = begin; slot < end; ++slot)
      box.include(vectorOf(slots.position[slot]), vectorOf(slots.position[slot]));
    boxes[part] = box;
  });
  Box all;
  for (const Box& box : boxes) all.include(box.low, box.high);
  extent_ = std::max(norm(all.low), norm(all.high));
  for (Level& level : levels_) level.cell = (2 * level.radius + skin) * (1 + 1e-6);

  // Layers lie across the longest axis, which keeps a sphere's neighbours nearest to it in memory.
  const Vec3 span = all.high - all.low;
  constexpr double kWorthTurning = 1.3;  // a new order sends most contacts to another thread
  if (std::max(span[axes_[1]], span[axes_[2]]) > kWorthTurning * span[axes_[0]]) {
    std::ranges::sort(axes_, [&](int a, int b) { return span[a] > span[b]; });
    std::swap(axes_[1], axes_[2]);
  }

  // Keys must be exact as doubles. If that takes a smaller grid, strays share the cells at its edge.
  const Vec3 anchor = vectorOf(slots.position[slots.spheres / 2]);
  const double cell = levels_[0].cell;
  for (double reach = 0x1p40 * cell;; reach /= 2) {
    auto keys = static_cast<double>(levels_.size() + 1);
    for (int k = 0; k < 3; ++k) {
      const int axis = axes_[k];
      origin_[axis] = std::max(all.low[axis], anchor[axis] - reach);
      const double length = std::min(2 * reach, all.high[axis] - origin_[axis]);
      counts_[k] = static_cast<int64_t>(length / cell * kCellsPerEdge[k]) + 1 + 2 * kMargin[k];
      keys *= static_cast<double>(counts_[k]);
    }
    if (keys < 0x1p52) return;
  }
}

BigVector<uint32_t> CellOrder::sort(Slots& slots, double skin, Team& team) {
  BigVector<uint32_t> order(slots.spheres);
  std::iota(order.begin(), order.end(), 0);
  if (levels_.empty()) return order;

  layGrid(slots, skin, team);
  const auto keyAt = [&](uint32_t slot) {
    if ((slots.roles[slot] & kNeverTouches) != 0) return keyOf(levels_.size(), kMargin);
    const size_t level = levelOf(slots.position[slot].w);
    return keyOf(level, cellOf(vectorOf(slots.position[slot]), 1 / levels_[level].cell));
  };
  {
    BigVector<uint64_t> keys(slots.spheres);
    team.eachRange(slots.spheres, [&](int, uint32_t begin, uint32_t end) {
      for (uint32_t slot = begin; slot < end; ++slot) keys[slot] = keyAt(slot);
    });
    sortByKey(order, keys, static_cast<int>(std::bit_width(static_cast<uint64_t>(keyOf(levels_.size(), kMargin)))),
              team);
    keys_.resize(slots.spheres + size_t{2} * kBlock);
    std::fill(keys_.begin() + slots.spheres, keys_.end(), kInfinity);
    team.eachRange(slots.spheres, [&](int, uint32_t begin, uint32_t end) {
      for (uint32_t slot = begin; slot < end; ++slot)
        keys_[slot] = static_cast<double>(static_cast<int64_t>(keys[order[slot]]));
    });
  }
  slots.permute(order, team);

  BigVector<uint32_t> newSlot(slots.spheres);
  team.eachRange(slots.spheres, [&](int, uint32_t begin, uint32_t end) {
    for (uint32_t slot = begin; slot < end; ++slot) newSlot[order[slot]] = slot;
  });
  return newSlot;
}

CellRows CellOrder::rows(const Slots& slots, double skin, double closeGap) const {
  return {slots.position.data(),
          keys_.data(),
          static_cast<double>(counts_[2]),
          static_cast<double>(counts_[1] * counts_[2]),
          skin,
          closeGap};
}

void CellOrder::forEachRowNear(size_t level, Vec3 centre, double range, uint32_t from, uint32_t to,
                               const std::function<void(uint32_t, uint32_t)>& visit) const {
  const Vec3 corner{range, range, range};
  const Cell low = cellOf(centre - corner, 1 / levels_[level].cell),
             high = cellOf(centre + corner, 1 / levels_[level].cell);
  const auto skipTo = [&](Cell cell) {  // by doubling strides, as the target is seldom far
    const auto key = static_cast<double>(keyOf(level, cell));
    uint32_t stride = 4;
    for (; from + stride < to && keys_[from + stride] < key; stride *= 2) from += stride;
    const double* keys = keys_.data();
    return from = static_cast<uint32_t>(std::lower_bound(keys + from, keys + std::min(to, from + stride), key) - keys);
  };
  // Each turn goes to the next row that holds anything, so a huge range costs no more than the spheres in it.
  for (Cell next = low; skipTo(next) < to;) {
    const int64_t rowNumber = (static_cast<int64_t>(keys_[from]) - keyOf(level, {})) / counts_[2];
    const int64_t layer = rowNumber / counts_[1], row = rowNumber % counts_[1];
    if (layer > high[0]) return;
    if (row >= low[1] && row <= high[1]) {
      const uint32_t begin = skipTo({layer, row, low[2]});
      visit(begin, skipTo({layer, row, high[2] + 1}));
    }
    next = row >= high[1] ? Cell{layer + 1, low[1], low[2]} : Cell{layer, std::max(row + 1, low[1]), low[2]};
  }
}

}  // namespace pawl
