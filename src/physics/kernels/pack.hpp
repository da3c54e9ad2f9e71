#pragma once

// Packets of doubles as wide as the instruction set allows, one lane for each pair. Only kernels.cpp includes this.

#ifdef __x86_64__
#include <immintrin.h>
#endif

#include <cstdint>

#include "physics/kernels/records.hpp"

#define PAWL_INLINE inline __attribute__((always_inline))
#define PAWL_UNROLL _Pragma("GCC unroll 8")

namespace pawl::PAWL_TARGET {

constexpr uint32_t kLanes = PAWL_LANES;

using Pack [[gnu::vector_size(8 * kLanes)]] = double;
using Mask [[gnu::vector_size(8 * kLanes)]] = int64_t;
using FloatPack [[gnu::vector_size(4 * kLanes)]] = float;
using Row [[gnu::vector_size(32)]] = double;        // one Quad
using Indices [[gnu::vector_size(32)]] = uint32_t;  // one block of them

PAWL_INLINE Row& rowOf(Quad& quad) { return reinterpret_cast<Row&>(quad); }
PAWL_INLINE const Row& rowOf(const Quad& quad) { return reinterpret_cast<const Row&>(quad); }
// NOLINTNEXTLINE(readability-non-const-parameter): the result is written to
PAWL_INLINE Pack& packAt(double* aligned) { return *reinterpret_cast<Pack*>(aligned); }

PAWL_INLINE Pack loadPack(const double* anywhere) {
  Pack pack;
  __builtin_memcpy(&pack, anywhere, sizeof pack);
  return pack;
}

template <class Lane>
PAWL_INLINE Pack byLane(Lane lane) {
  Pack pack{};
  PAWL_UNROLL for (uint32_t l = 0; l < kLanes; ++l) pack[l] = lane(l);
  return pack;
}

PAWL_INLINE Pack splat(double value) { return value - Pack{}; }

// mulAdd(a, b, c) = a b + c. min and max give b if either is NaN. below(a, b) has bit l set where a[l] < b[l].
#if PAWL_LANES == 8 && defined(__AVX512F__)
constexpr __mmask8 kAllLanes = 0xFF;
PAWL_INLINE Pack mulAdd(Pack a, Pack b, Pack c) { return _mm512_fmadd_pd(a, b, c); }
PAWL_INLINE Pack root(Pack a) { return _mm512_maskz_sqrt_pd(kAllLanes, a); }
PAWL_INLINE Pack min(Pack a, Pack b) { return _mm512_maskz_min_pd(kAllLanes, a, b); }
PAWL_INLINE Pack max(Pack a, Pack b) { return _mm512_maskz_max_pd(kAllLanes, a, b); }
PAWL_INLINE unsigned below(Pack a, Pack b) { return _mm512_cmp_pd_mask(a, b, _CMP_LT_OQ); }
PAWL_INLINE Pack widen(FloatPack a) { return _mm512_maskz_cvtps_pd(kAllLanes, a); }
#elif PAWL_LANES == 4 && defined(__AVX2__)
PAWL_INLINE Pack mulAdd(Pack a, Pack b, Pack c) { return _mm256_fmadd_pd(a, b, c); }
PAWL_INLINE Pack root(Pack a) { return _mm256_sqrt_pd(a); }
PAWL_INLINE Pack min(Pack a, Pack b) { return _mm256_min_pd(a, b); }
PAWL_INLINE Pack max(Pack a, Pack b) { return _mm256_max_pd(a, b); }
PAWL_INLINE unsigned below(Pack a, Pack b) { return _mm256_movemask_pd(_mm256_cmp_pd(a, b, _CMP_LT_OQ)); }
PAWL_INLINE Pack widen(FloatPack a) { return _mm256_cvtps_pd(a); }
#else
PAWL_INLINE Pack mulAdd(Pack a, Pack b, Pack c) {
#ifdef __FP_FAST_FMA
  return byLane([&](uint32_t l) { return __builtin_fma(a[l], b[l], c[l]); });
#else
  return a * b + c;
#endif
}
PAWL_INLINE Pack root(Pack a) {
  return byLane([&](uint32_t l) { return __builtin_sqrt(a[l]); });
}
PAWL_INLINE Pack min(Pack a, Pack b) { return a < b ? a : b; }
PAWL_INLINE Pack max(Pack a, Pack b) { return a > b ? a : b; }
PAWL_INLINE unsigned below(Pack a, Pack b) {
  unsigned bits = 0;
  PAWL_UNROLL for (uint32_t l = 0; l < kLanes; ++l) bits |= static_cast<unsigned>(a[l] < b[l]) << l;
  return bits;
}
PAWL_INLINE Pack widen(FloatPack a) { return __builtin_convertvector(a, Pack); }
#endif

PAWL_INLINE Pack abs(Pack a) { return __builtin_bit_cast(Pack, __builtin_bit_cast(Mask, a) & INT64_MAX); }

/// By its sign bit: an untied zero is subnormal, and some processors take a hundred cycles to multiply one.
PAWL_INLINE Row withLastNegated(Row a) {
  using Bits [[gnu::vector_size(32)]] = int64_t;
  return __builtin_bit_cast(Row, __builtin_bit_cast(Bits, a) ^ Bits{0, 0, 0, INT64_MIN});
}

/// With its last bit set, a term is never exactly halfway between two quanta, where rounding would depend on the sum.
PAWL_INLINE Pack untied(Pack a) { return __builtin_bit_cast(Pack, __builtin_bit_cast(Mask, a) | 1); }

/// Bit l is set where the l-th of a block of floats is not above `level`.
PAWL_INLINE unsigned notAbove(const float* block, float level) {
#ifdef __AVX2__
  return _mm256_movemask_ps(_mm256_cmp_ps(_mm256_loadu_ps(block), _mm256_set1_ps(level), _CMP_LE_OQ));
#else
  unsigned bits = 0;
  PAWL_UNROLL for (uint32_t l = 0; l < kBlock; ++l) bits |= static_cast<unsigned>(block[l] <= level) << l;
  return bits;
#endif
}

/// Takes 1 / sqrt of a block of floats. The processors' own estimates are faster, but differ from maker to maker.
PAWL_INLINE void invertRoots(float* block) {
#ifdef __AVX2__
  _mm256_storeu_ps(block, 1.0F / _mm256_sqrt_ps(_mm256_loadu_ps(block)));
#else
  PAWL_UNROLL for (uint32_t l = 0; l < kBlock; ++l) block[l] = 1 / __builtin_sqrtf(block[l]);
#endif
}

struct SetBits {
  alignas(32) uint32_t positions[256][kBlock]{};

  constexpr SetBits() {
    for (unsigned bits = 0; bits < 256; ++bits) {
      for (uint32_t l = 0, n = 0; l < kBlock; ++l) {
        if (((bits >> l) & 1U) != 0) positions[bits][n++] = l;
      }
    }
  }
};

/// Writes base + l for each set bit l, and returns how many. It has no branch, and always writes a whole block.
PAWL_INLINE uint32_t appendLanes(uint32_t* out, uint32_t base, unsigned bits) {
  static constexpr SetBits kTable;
  Indices lanes;
  __builtin_memcpy(&lanes, kTable.positions[bits], sizeof lanes);
  lanes += base;
  __builtin_memcpy(out, &lanes, sizeof lanes);
  return __builtin_popcount(bits);
}

struct Vec {
  Pack x, y, z;
};

struct QuadPack {
  Vec v;
  Pack w;
};

PAWL_INLINE Vec operator+(Vec a, Vec b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
PAWL_INLINE Vec operator-(Vec a, Vec b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
PAWL_INLINE Vec operator-(Vec a) { return {-a.x, -a.y, -a.z}; }
PAWL_INLINE Vec operator*(Vec a, Pack s) { return {a.x * s, a.y * s, a.z * s}; }
PAWL_INLINE Vec untied(Vec a) { return {untied(a.x), untied(a.y), untied(a.z)}; }
PAWL_INLINE Vec mulAdd(Vec a, Pack s, Vec b) { return {mulAdd(a.x, s, b.x), mulAdd(a.y, s, b.y), mulAdd(a.z, s, b.z)}; }
PAWL_INLINE Pack dot(Vec a, Vec b) { return mulAdd(a.x, b.x, mulAdd(a.y, b.y, a.z * b.z)); }
PAWL_INLINE Vec cross(Vec a, Vec b) {
  return {mulAdd(a.y, b.z, -(a.z * b.y)), mulAdd(a.z, b.x, -(a.x * b.z)), mulAdd(a.x, b.y, -(a.y * b.x))};
}

/// a + signs * b, where each sign is a power of two or its negative, so that fusing changes nothing.
PAWL_INLINE Row combine(Row a, Row signs, Row b) {
#ifdef __AVX2__
  return _mm256_fmadd_pd(signs, b, a);
#else
  return a + signs * b;
#endif
}

// gather turns one Row for each lane into four Packs, and scatter does the reverse. Loading whole records and
// transposing them is much faster than the hardware's gathers.
#if PAWL_LANES == 4
PAWL_INLINE QuadPack transposed(Pack r0, Pack r1, Pack r2, Pack r3) {
  const Pack a = __builtin_shufflevector(r0, r1, 0, 4, 2, 6), b = __builtin_shufflevector(r0, r1, 1, 5, 3, 7);
  const Pack c = __builtin_shufflevector(r2, r3, 0, 4, 2, 6), d = __builtin_shufflevector(r2, r3, 1, 5, 3, 7);
  return {{__builtin_shufflevector(a, c, 0, 1, 4, 5), __builtin_shufflevector(b, d, 0, 1, 4, 5),
           __builtin_shufflevector(a, c, 2, 3, 6, 7)},
          __builtin_shufflevector(b, d, 2, 3, 6, 7)};
}
template <class Load>
PAWL_INLINE QuadPack gather(Load load) {
  return transposed(load(0), load(1), load(2), load(3));
}
template <class Store>
PAWL_INLINE void scatter(QuadPack packs, Store store) {
  const QuadPack rows = transposed(packs.v.x, packs.v.y, packs.v.z, packs.w);
  store(0, rows.v.x), store(1, rows.v.y), store(2, rows.v.z), store(3, rows.w);
}
#elif PAWL_LANES == 8
/// Two 4 by 4 transposes side by side.
PAWL_INLINE QuadPack transposed(Pack r0, Pack r1, Pack r2, Pack r3) {
  const Pack a = __builtin_shufflevector(r0, r1, 0, 8, 2, 10, 4, 12, 6, 14);
  const Pack b = __builtin_shufflevector(r0, r1, 1, 9, 3, 11, 5, 13, 7, 15);
  const Pack c = __builtin_shufflevector(r2, r3, 0, 8, 2, 10, 4, 12, 6, 14);
  const Pack d = __builtin_shufflevector(r2, r3, 1, 9, 3, 11, 5, 13, 7, 15);
  return {
      {__builtin_shufflevector(a, c, 0, 1, 8, 9, 4, 5, 12, 13), __builtin_shufflevector(b, d, 0, 1, 8, 9, 4, 5, 12, 13),
       __builtin_shufflevector(a, c, 2, 3, 10, 11, 6, 7, 14, 15)},
      __builtin_shufflevector(b, d, 2, 3, 10, 11, 6, 7, 14, 15)};
}
template <class Load>
PAWL_INLINE QuadPack gather(Load load) {
  const auto both = [&](uint32_t l) -> Pack {
    const Row low = load(l), high = load(l + 4);
    return __builtin_shufflevector(low, high, 0, 1, 2, 3, 4, 5, 6, 7);
  };
  return transposed(both(0), both(1), both(2), both(3));
}
template <class Store>
PAWL_INLINE void scatter(QuadPack packs, Store store) {
  const auto both = [&](uint32_t l, Pack rows) {
    store(l, __builtin_shufflevector(rows, rows, 0, 1, 2, 3));
    store(l + 4, __builtin_shufflevector(rows, rows, 4, 5, 6, 7));
  };
  const QuadPack rows = transposed(packs.v.x, packs.v.y, packs.v.z, packs.w);
  both(0, rows.v.x), both(1, rows.v.y), both(2, rows.v.z), both(3, rows.w);
}
#else
template <class Load>
PAWL_INLINE QuadPack gather(Load load) {
  const Row a = load(0), b = load(1);
  return {{Pack{a[0], b[0]}, Pack{a[1], b[1]}, Pack{a[2], b[2]}}, Pack{a[3], b[3]}};
}
template <class Store>
PAWL_INLINE void scatter(QuadPack packs, Store store) {
  PAWL_UNROLL for (uint32_t l = 0; l < kLanes; ++l) store(l, Row{packs.v.x[l], packs.v.y[l], packs.v.z[l], packs.w[l]});
}
#endif

}  // namespace pawl::PAWL_TARGET
