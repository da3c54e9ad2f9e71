#pragma once

#include "physics/kernels/patch_records.hpp"

namespace pawl {

/// The hot loops, for one instruction set. Those for AVX2 and AVX-512 give the same bits.
struct Kernels {
  const char* name;

  /// Measures the pairs that are due at `travel`, and lists those that touch in `touching`, ascending.
  uint32_t (*wake)(const WatchSpan& list, const Quad* position, double travel, double skin, uint32_t* touching);

  /// Adds the pairs' forces to the loads, and lists those that have parted in `parted`, ascending.
  uint32_t (*press)(const ContactSpan& list, const BodyRecords& bodies, const CycleConstants& cycle,
                    ContactTally& tally, uint32_t* parted);

  /// Starts the loads of slots [begin, end) at their biases.
  void (*clear)(const BodyRecords& bodies, uint32_t begin, uint32_t end, Twin* loads, uint32_t loadMask);

  /// Accelerates slots [begin, end) for `kick`, then moves them for `drift`. `loads` starts at the first of them.
  void (*advance)(const BodyRecords& bodies, uint32_t begin, uint32_t end, const Twin* loads, double kick, double drift,
                  VelocityBounds& bounds);

  /// Writes out slots [begin, end) as they would be after being accelerated for `kick`.
  void (*show)(const BodyRecords& bodies, uint32_t begin, uint32_t end, const Twin* loads, double kick,
               const Showcase& out);

  /// Pairs slots from `begin` on with each higher one within the skin, as `close` or `apart`. Returns the slot that it
  /// stopped at: `end`, unless a buffer was too full for that slot's pairs.
  uint32_t (*search)(const CellRows& rows, uint32_t begin, uint32_t end, PairBuffer& close, PairBuffer& apart);

  /// Pairs each of `rows` with each of `columns`, or with each later one if they are the same tile. The pulls,
  /// m m' d / (d^2 + softening^2)^(3/2), are written to `onRows` and added to `onColumns`.
  void (*attract)(const MassTile& rows, const MassTile& columns, double softening, TileVectors& onRows,
                  TileVectors& onColumns);

  /// Adds the pairs' cohesion and viscous drag to the forces, in the order of the list.
  void (*stick)(const StickySpan& list, const StickyLaw& law);

  /// Writes the spots' PlaceRows, and may write a block more.
  void (*locateSpots)(const SpotLinks* links, uint32_t count, double* places);
  /// These two fill in their parts of the PressureRows. The second is true if an automatic stiffness is too soft.
  void (*movePatches)(const PressureLinks* links, uint32_t count);
  bool (*pressPatches)(const PressureLinks* links, uint32_t count, const CycleConstants& cycle);
};

extern const Kernels kBaselineKernels, kAvx2Kernels, kAvx512Kernels;

/// The fastest that this processor runs, or the one that the environment variable PAWL_SIMD names.
const Kernels& bestKernels();

}  // namespace pawl
