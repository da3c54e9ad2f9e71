#pragma once

// How far apart the pairs of a packet are, and the kernel that watches pairs which do not touch yet.

#include "physics/kernels/pack.hpp"

namespace pawl::PAWL_TARGET {

/// Where a list's pairs lie. The kernels are compiled for each.
enum class Reach : uint8_t { Near, Far, Wall };

template <Reach kReach>
PAWL_INLINE uint32_t slotAt(const PairAddressing& addressing, uint32_t index) {
  return kReach == Reach::Near ? index : addressing.slots[index];
}

template <class Run>
PAWL_INLINE uint32_t withReach(const PairAddressing& addressing, Run run) {
  if (addressing.slots == nullptr) return run.template operator()<Reach::Near>();
  return addressing.isWall ? run.template operator()<Reach::Wall>() : run.template operator()<Reach::Far>();
}

struct Separation {
  Vec offset;     // from the second's centre to the first's, or a wall's normal
  Pack distance;  // between the centres, or from the wall
  Pack radii;     // their sum
};

template <Reach kReach, class First, class Second>
PAWL_INLINE Separation separation(First first, Second second) {
  if constexpr (kReach == Reach::Wall) {
    const QuadPack ball = gather(first), wall = gather(second);
    return {wall.v, dot(wall.v, ball.v) - wall.w, ball.w};
  } else {
    // Combining the records before they are transposed halves the shuffles.
    const QuadPack pair = gather([&](uint32_t l) { return combine(first(l), Row{-1, -1, -1, 1}, second(l)); });
    return {pair.v, root(dot(pair.v, pair.v)), pair.w};
  }
}

template <Reach kReach>
PAWL_INLINE uint32_t wakeIn(const WatchSpan list, const Quad* position, double travel, double skin, uint32_t* out) {
  constexpr double kEarly = 1 - 0x1p-20;  // so that rounding to float never lets a pair oversleep
  const double perSkin = kEarly / skin;
  const auto now = static_cast<float>(travel / skin);
  uint32_t due = 0, touching = 0;
  for (uint32_t k = 0; k < list.count; k += kBlock) due += appendLanes(out + due, k, notAbove(list.wake + k, now));
  if (due == 0) return 0;
  PAWL_UNROLL for (uint32_t l = 0; l < kLanes; ++l) out[due + l] = out[due - 1];

  for (uint32_t k = 0; k < due; k += kLanes) {
    uint32_t pair[kLanes];
    PAWL_UNROLL for (uint32_t l = 0; l < kLanes; ++l) pair[l] = out[k + l];
    const Separation apart = separation<kReach>(
        [&](uint32_t l) { return rowOf(position[slotAt<kReach>(list.addressing, list.first[pair[l]])]); },
        [&](uint32_t l) { return rowOf(position[slotAt<kReach>(list.addressing, list.second[pair[l]])]); });
    const Pack gap = apart.distance - apart.radii;
    const FloatPack wake = __builtin_convertvector((gap + travel) * perSkin, FloatPack);
    PAWL_UNROLL for (uint32_t l = 0; l < kLanes; ++l) list.wake[pair[l]] = wake[l];
    for (unsigned bits = below(gap, Pack{}); bits != 0; bits &= bits - 1) {
      const uint32_t index = k + __builtin_ctz(bits);
      if (index < due) out[touching++] = out[index];
    }
  }
  return touching;
}

inline uint32_t wake(const WatchSpan& list, const Quad* position, double travel, double skin, uint32_t* touching) {
  return withReach(list.addressing,
                   [&]<Reach kReach>() { return wakeIn<kReach>(list, position, travel, skin, touching); });
}

}  // namespace pawl::PAWL_TARGET
