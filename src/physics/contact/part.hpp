#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <vector>

#include "base/exact_sum.hpp"
#include "physics/contact/findings.hpp"
#include "physics/contact/law_book.hpp"
#include "physics/contact/pair_list.hpp"

namespace pawl {

constexpr uint32_t kChunk = 256;  // spheres whose pairs are listed, and which then move, together

/// How the bodies came to be where a leg starts.
enum class Arrival : uint8_t {
  Left,     // by the last run
  Placed,   // perhaps by the macro, and then overlapping
  InDoubt,  // the same, and deep overlaps are to be searched for
};

/// The pairs whose lower sphere is in one chunk. Once they are done the chunk's loads are complete, so it can move
/// while it is still in the cache.
struct Chunk {
  PairList pairs;
  uint32_t reach = 0;  // one past the highest slot that they name
  uint8_t roles = 0;   // of all its spheres together
};

/// Pairs that cannot be done on the way: with a plane, across two threads, or far apart in memory. They are done
/// before anything moves, into loads of their own.
struct SideList {
  PairList pairs;
  BigVector<Twin> loads;  // one for each of pairs.slots
  bool isWall = false;
  std::array<ExactSum, 3> forceOnWall;
};

/// The stretch of some side list's loads that belongs to one part.
struct Inflow {
  SideList* list;
  uint32_t begin, end, next;
};

/// The pairs of a list that touch, for a quick look-up.
class PairSet {
 public:
  void reset(size_t count) { keys_.assign(std::bit_ceil(4 * count + 1), 0); }
  void add(const TouchingPairs& pairs) {
    for (uint32_t k = 0; k < pairs.size(); ++k) {
      const uint64_t key = keyOf(pairs.first(k), pairs.second(k));
      keys_[placeOf(key)] = key;
    }
  }
  bool contains(uint32_t a, uint32_t b) const { return keys_[placeOf(keyOf(a, b))] != 0; }

 private:
  static uint64_t keyOf(uint32_t a, uint32_t b) { return uint64_t{a} << 32U | b; }  // never 0, as a < b
  size_t placeOf(uint64_t key) const {
    size_t place = (key * 0x9e3779b97f4a7c15U) >> 32U;
    while (place &= keys_.size() - 1, keys_[place] != 0 && keys_[place] != key) ++place;
    return place;
  }

  std::vector<uint64_t> keys_;
};

/// One thread's share: a run of whole chunks, and every pair whose lower sphere is in it.
struct alignas(128) Part {
  uint32_t begin = 0, end = 0;  // slots
  std::vector<Chunk> chunks;
  std::vector<SideList> sides;  // far pairs first, then one for each plane
  SideList guests;              // only loads: those from its contacts with solids
  std::vector<Inflow> inflows;

  BigVector<Twin> ring;  // the loads between the present chunk and the furthest reach so far
  uint32_t cleared = 0;  // the ring is ready up to this slot

  LawBook laws;
  ContactTally tally{};
  CycleFindings found;
  Placement placement;
  std::vector<ContactRecord> listed;

  std::vector<Contact> leaving;   // for other parts, during a rebuild
  uint32_t expectedContacts = 0;  // in a chunk
  PairSet inChunk, inSides;
  BigVector<uint32_t> scratch;

  bool owns(uint32_t slot) const { return slot >= begin && slot < end; }
  uint32_t chunkBegin(uint32_t chunk) const { return begin + chunk * kChunk; }
  uint32_t chunkEnd(uint32_t chunk) const { return std::min(end, chunkBegin(chunk + 1)); }

  /// As the body with the lower id sees it.
  void record(ContactRecord contact) {
    const double sign = contact.pair.first < contact.pair.second ? 1 : -1;
    // A force has its last bit set, and 0 may have come out with either sign.
    const auto tidy = [&](Vec3 v) { return v * sign + Vec3{1e-100, 1e-100, 1e-100} - Vec3{1e-100, 1e-100, 1e-100}; };
    listed.push_back({std::minmax(contact.pair.first, contact.pair.second), contact.point, tidy(contact.normal),
                      tidy(contact.force), contact.overlap});
  }

  template <class Visit>
  void forEachList(Visit visit) {
    for (Chunk& chunk : chunks) visit(chunk.pairs);
    for (SideList& side : sides) visit(side.pairs);
  }
};

}  // namespace pawl
