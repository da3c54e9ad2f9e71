#pragma once

// Newton's attraction between two tiles of bodies. A root and a quotient of doubles would keep the divider busy for
// longer than all the rest takes, so they are done in floats, and a series restores the full precision.

#include "physics/kernels/pack.hpp"

namespace pawl::PAWL_TARGET {

constexpr uint32_t kPacksInBlock = kBlock / kLanes;

/// One body's distances to a tile.
struct alignas(64) Distances {
  double squared[kTile];
  float seed[kTile];  // first the square, then 1 / distance
};

PAWL_INLINE Vec loadVec(const TileVectors& tile, size_t at) {
  return {loadPack(tile.x + at), loadPack(tile.y + at), loadPack(tile.z + at)};
}

PAWL_INLINE Vec splatVec(const TileVectors& tile, size_t at) {
  return {splat(tile.x[at]), splat(tile.y[at]), splat(tile.z[at])};
}

PAWL_INLINE void measureRow(Vec centre, const MassTile& columns, size_t begin, Pack floor, Distances& out) {
  for (size_t block = begin, end = columns.count; block < end; block += kBlock) {
    PAWL_UNROLL for (size_t k = 0; k < kPacksInBlock; ++k) {
      const size_t at = block + k * kLanes;
      const Vec d = centre - loadVec(columns.position, at);
      const Pack squared = mulAdd(d.x, d.x, mulAdd(d.y, d.y, mulAdd(d.z, d.z, floor)));
      const auto rounded = __builtin_convertvector(squared, FloatPack);
      packAt(out.squared + at) = squared;
      __builtin_memcpy(out.seed + at, &rounded, sizeof rounded);
    }
  }
}

// With e = 1 - squared seed^2, 1 / distance^3 = seed^3 (1 + 3/2 e + 15/8 e^2) to within 2^-63. Completing the square
// saves an operation: the bracket is kSeriesFactor ((kSeriesShift - squared seed^2)^2 + kSeriesRest).
constexpr double kSeriesFactor = 15.0 / 8, kSeriesShift = 1.4;
constexpr auto kSeriesRest = static_cast<double>(8.0L / 15 - (kSeriesShift - 1.0L) * (kSeriesShift - 1.0L));

/// factor / (kSeriesFactor distance^3).
PAWL_INLINE Pack overCube(Pack factor, const Distances& distances, size_t at) {
  FloatPack rounded;
  __builtin_memcpy(&rounded, distances.seed + at, sizeof rounded);
  const Pack seed = widen(rounded), seedSquared = seed * seed;  // exact
  const Pack shifted = mulAdd(-seedSquared, loadPack(distances.squared + at), splat(kSeriesShift));
  return factor * seed * seedSquared * mulAdd(shifted, shifted, splat(kSeriesRest));
}

/// Sums a block in an order that does not depend on the width of a Pack.
PAWL_INLINE double sumOfBlock(const Vec (&packs)[kPacksInBlock], Pack Vec::* axis) {
  const auto lane = [&](uint32_t l) { return (packs[l / kLanes].*axis)[l % kLanes]; };
  const Row half = Row{lane(0), lane(1), lane(2), lane(3)} + Row{lane(4), lane(5), lane(6), lane(7)};
  return (half[0] + half[2]) + (half[1] + half[3]);
}

inline void attract(const MassTile& rows, const MassTile& columns, double softening, TileVectors& onRows,
                    TileVectors& onColumns) {
  const Pack floor = splat(softening * softening);
  const size_t count = rows.count, end = columns.count;
  const bool isDiagonal = &rows == &columns;

  // The next row's seeds are made during this row's sums: one pair's chain of operations is too long to overlap.
  Distances stages[2];
  measureRow(splatVec(rows.position, 0), columns, 0, floor, stages[0]);
  for (size_t block = 0; block < end; block += kBlock) invertRoots(stages[0].seed + block);
  for (size_t row = 0; row < count; ++row) {
    Distances &ready = stages[row % 2], &next = stages[1 - row % 2];
    const size_t first = isDiagonal ? row + 1 : 0, begin = first / kBlock * kBlock;
    for (size_t column = begin; column < first; ++column) ready.seed[column] = 0;
    measureRow(splatVec(rows.position, row + 1 < count ? row + 1 : row), columns, begin, floor, next);

    const Vec centre = splatVec(rows.position, row);
    const Pack mass = splat(kSeriesFactor * rows.mass[row]);
    Vec sums[kPacksInBlock]{};
    for (size_t block = begin; block < end; block += kBlock) {
      invertRoots(next.seed + block);
      PAWL_UNROLL for (size_t k = 0; k < kPacksInBlock; ++k) {
        const size_t at = block + k * kLanes;
        const Pack strength = overCube(mass * loadPack(columns.mass + at), ready, at);
        const Vec pull = (centre - loadVec(columns.position, at)) * strength;
        sums[k] = sums[k] - pull;
        packAt(onColumns.x + at) += pull.x;
        packAt(onColumns.y + at) += pull.y;
        packAt(onColumns.z + at) += pull.z;
      }
    }
    onRows.x[row] = sumOfBlock(sums, &Vec::x);
    onRows.y[row] = sumOfBlock(sums, &Vec::y);
    onRows.z[row] = sumOfBlock(sums, &Vec::z);
  }
}

}  // namespace pawl::PAWL_TARGET
