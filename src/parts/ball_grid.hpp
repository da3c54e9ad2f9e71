#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "parts/packing.hpp"

namespace pawl {

/// Balls of like size, found by where they are. Cells are hashed, so empty space costs nothing.
class BallGrid {
 public:
  /// The cells suit probes of up to `probeRadius`.
  BallGrid(const std::vector<Ball>& balls, double probeRadius);

  uint32_t size() const { return static_cast<uint32_t>(entries_.size()); }
  const Ball& operator[](uint32_t index) const { return entries_[index].ball; }
  void move(uint32_t index, Vec3 centre);

  /// The balls in an order that keeps neighbours close in memory.
  std::vector<Ball> byCell() const;

  /// Calls found(index) for the balls that overlap `probe`, until it returns true. A ball may come twice.
  template <class Found>
  bool anyOverlapping(Ball probe, const Found& found) const {
    const double reach = probe.radius + largest_;
    const Vec3 at = probe.centre;
    const int64_t left = cell(at.x - reach), right = cell(at.x + reach), front = cell(at.y - reach),
                  back = cell(at.y + reach), bottom = cell(at.z - reach), top = cell(at.z + reach);
    for (int64_t z = bottom; z <= top; ++z) {
      for (int64_t y = front; y <= back; ++y) {
        for (int64_t x = left; x <= right; ++x) {
          if (anyInBucket(bucket(x, y, z), probe, found)) return true;
        }
      }
    }
    return false;
  }

 private:
  static constexpr uint32_t kEnd = UINT32_MAX;

  struct Entry {
    Ball ball;
    uint32_t next;  // in the same bucket
  };

  template <class Found>
  bool anyInBucket(size_t which, Ball probe, const Found& found) const {
    for (uint32_t i = heads_[which]; i != kEnd; i = entries_[i].next) {
      const Vec3 apart = entries_[i].ball.centre - probe.centre;
      if (dot(apart, apart) < square(entries_[i].ball.radius + probe.radius) && found(i)) return true;
    }
    return false;
  }

  int64_t cell(double coordinate) const {
    constexpr double kFarthest = 0x1p40;  // cells; it keeps the sum positive, so that the cast rounds down
    return static_cast<int64_t>(std::clamp(coordinate * cellsPerLength_, -kFarthest, kFarthest) + kFarthest);
  }
  size_t bucket(uint64_t x, uint64_t y, uint64_t z) const {
    return (x + y * rowStride_ + z * layerStride_) & (heads_.size() - 1);
  }
  uint32_t& headAt(Vec3 at) { return heads_[bucket(cell(at.x), cell(at.y), cell(at.z))]; }

  std::vector<Entry> entries_;
  std::vector<uint32_t> heads_;
  uint64_t rowStride_, layerStride_;
  double largest_ = 0, cellsPerLength_;
};

}  // namespace pawl
