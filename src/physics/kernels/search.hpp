#pragma once

// Finds the pairs within the skin among spheres that are sorted by cell. A sphere's higher neighbours lie in its own
// row and in four others, and as the sphere's key only rises, so does the start of each of those five stretches.

#include "physics/kernels/pack.hpp"

namespace pawl::PAWL_TARGET {

constexpr double kWindow = 2;  // along a row a cell is half as long, so neighbours are within two of them

PAWL_INLINE unsigned keysBelow(const double* keys, double limit) {
  unsigned bits = 0;
  PAWL_UNROLL for (uint32_t k = 0; k < kBlock; k += kLanes) bits |= below(loadPack(keys + k), splat(limit)) << k;
  return bits;
}

/// The first slot from `from` on whose key is not below `key`.
PAWL_INLINE uint32_t skipTo(const double* keys, uint32_t from, double key) {
  for (uint32_t skipped = kBlock; skipped == kBlock; from += skipped)
    skipped = __builtin_popcount(keysBelow(keys + from, key));
  return from;
}

PAWL_INLINE void append(PairBuffer& buffer, uint32_t slot, uint32_t from, unsigned bits) {
  const Indices same = Indices{} + slot;
  __builtin_memcpy(buffer.first + buffer.count, &same, sizeof same);
  buffer.count += appendLanes(buffer.second + buffer.count, from, bits);
}

/// Pairs `slot` with the spheres from `from` on whose keys are below `limit`. False if a buffer is full.
PAWL_INLINE bool scan(const CellRows& rows, uint32_t slot, uint32_t from, double limit, PairBuffer& close,
                      PairBuffer& apart) {
  const Quad self = rows.position[slot];
  for (;; from += kBlock) {
    if (close.count + kBlock > close.capacity || apart.count + kBlock > apart.capacity) return false;
    unsigned isNear = 0, isClose = 0;
    PAWL_UNROLL for (uint32_t k = 0; k < kBlock; k += kLanes) {
      const QuadPack other = gather([&](uint32_t l) { return rowOf(rows.position[from + k + l]); });
      const Vec offset{other.v.x - self.x, other.v.y - self.y, other.v.z - self.z};
      const Pack squared = dot(offset, offset);
      const Pack nearRange = other.w + (self.w + rows.skin), closeRange = other.w + (self.w + rows.closeGap);
      isNear |= below(squared, nearRange * nearRange) << k;
      isClose |= below(squared, closeRange * closeRange) << k;
    }
    const unsigned inWindow = keysBelow(rows.keys + from, limit);
    append(close, slot, from, inWindow & isNear & isClose);
    append(apart, slot, from, inWindow & isNear & ~isClose);
    if (inWindow != (1U << kBlock) - 1) return true;
  }
}

inline uint32_t search(const CellRows& cells, uint32_t begin, uint32_t end, PairBuffer& closeOut,
                       PairBuffer& apartOut) {
  const CellRows rows = cells;
  const double shifts[4] = {rows.rowStride, rows.layerStride - rows.rowStride, rows.layerStride,
                            rows.layerStride + rows.rowStride};
  uint32_t starts[4];
  for (uint32_t row = 0, from = begin; row < 4; ++row) {
    starts[row] = from = skipTo(rows.keys, from, rows.keys[begin] + shifts[row] - kWindow);
  }
  PairBuffer close = closeOut, apart = apartOut;
  for (uint32_t slot = begin; slot < end; ++slot) {
    const double key = rows.keys[slot];
    PAWL_UNROLL for (uint32_t row = 0; row < 4; ++row) starts[row] =
        skipTo(rows.keys, starts[row], key + shifts[row] - kWindow);
    bool fits = scan(rows, slot, slot + 1, key + kWindow + 1, close, apart);
    PAWL_UNROLL for (uint32_t row = 0; row < 4; ++row) {
      fits = fits && scan(rows, slot, starts[row], key + shifts[row] + kWindow + 1, close, apart);
    }
    if (!fits) return slot;
    closeOut.count = close.count, apartOut.count = apart.count;
  }
  return end;
}

}  // namespace pawl::PAWL_TARGET
