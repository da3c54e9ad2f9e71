// Listing every pair within the skin that is not a contact already.

#include <algorithm>
#include <bit>
#include <numeric>
#include <utility>

#include "physics/contact/contact_system.hpp"
#include "physics/solids/solid_contacts.hpp"

namespace pawl {
namespace {

/// Gives a side list indices of its own, so that its loads take no more room than its bodies.
void localise(PairList& list) {
  std::vector<uint32_t> slots;
  for (uint32_t k = 0; k < list.watched.size(); ++k)
    slots.insert(slots.end(), {list.watched.first(k), list.watched.second(k)});
  for (uint32_t k = 0; k < list.touching.size(); ++k)
    slots.insert(slots.end(), {list.touching.first(k), list.touching.second(k)});
  if (slots.empty()) return;

  // A bit for each slot in the range, and the count of those before each word, give the ranks without a sort.
  const auto [low, high] = std::ranges::minmax(slots);
  std::vector<uint64_t> bits((high - low) / 64 + 1);
  for (const uint32_t slot : slots) bits[(slot - low) / 64] |= uint64_t{1} << (slot - low) % 64;
  std::vector<uint32_t> before(bits.size());
  for (uint32_t word = 0; word < bits.size(); ++word) {
    before[word] = static_cast<uint32_t>(list.slots.size());
    for (uint64_t rest = bits[word]; rest != 0; rest &= rest - 1)
      list.slots.push_back(low + 64 * word + std::countr_zero(rest));
  }
  const auto rank = [&, first = low](uint32_t slot) {
    const uint32_t word = (slot - first) / 64;
    return before[word] + std::popcount(bits[word] & ((uint64_t{1} << (slot - first) % 64) - 1));
  };
  list.watched.rename(rank);
  list.touching.rename(rank);
}

}  // namespace

void ContactSystem::findPairs() {
  team_.each([&](int p) { findPairs(parts_[p]); });
  connect();
  cells_.forget();
  travel_ = 0;
}

void ContactSystem::connect() {
  if (solids_) {
    solids_->share(parts_);
    for (Part& part : parts_) resetLoads(part.guests);
  }
  team_.each([&](int p) { connectSides(parts_[p]); });
}

void ContactSystem::findPairs(Part& part) {
  size_t sideContacts = 0;
  for (const SideList& side : part.sides) sideContacts += side.pairs.touching.size();
  part.inSides.reset(sideContacts);
  for (const SideList& side : part.sides) part.inSides.add(side.pairs.touching);

  uint32_t longest = 1;
  for (uint32_t c = 0; c < part.chunks.size(); ++c) {
    Chunk& chunk = part.chunks[c];
    chunk.reach = std::max(chunk.reach, part.chunkEnd(c));
    for (uint32_t slot = part.chunkBegin(c); slot < part.chunkEnd(c); ++slot) chunk.roles |= slots_.roles[slot];
    findInChunk(part, c);
    longest = std::max(longest, chunk.reach - part.chunkBegin(c));
  }
  part.ring.resize(std::bit_ceil(std::max(longest, std::min(kChunk, slots_.spheres))));

  findAcrossLevels(part);
  findAtWalls(part);
  for (SideList& side : part.sides) {
    localise(side.pairs);
    resetLoads(side);
  }
}

/// Whether a pair that the search found is to be watched. `touching` is null for one too far apart to be a contact.
bool ContactSystem::isToWatch(Part& part, const PairSet* touching, uint32_t a, uint32_t b) const {
  if (touching != nullptr && touching->contains(a, b)) return false;
  const bool mayPass = !rules_.isUnselective || slots_.isPlane(b);
  if (mayPass && part.laws.indexOf(rules_, slots_.ids[a], slots_.ids[b]) == kNone) return false;
  if (isStarting_ && touching != nullptr) notePlaced(part, a, b);
  return true;
}

void ContactSystem::findInChunk(Part& part, uint32_t c) {
  Chunk& chunk = part.chunks[c];
  part.inChunk.reset(chunk.pairs.touching.size());
  part.inChunk.add(chunk.pairs.touching);
  const CellRows rows = cells_.rows(slots_, skin_, closeGap());

  const uint32_t end = std::min(part.chunkEnd(c), cells_.touchable());
  size_t capacity = size_t{16} * std::min(kChunk, slots_.spheres);
  for (uint32_t begin = part.chunkBegin(c); begin < end;) {
    if (part.scratch.size() < 5 * capacity) part.scratch.resize(5 * capacity);
    uint32_t* memory = part.scratch.data();
    const auto room = static_cast<uint32_t>(capacity);
    // The close pairs that prove not to be contacts join the others, whose arrays have room for them.
    PairBuffer apart{memory, memory + 2 * capacity, 0, room}, close{memory + capacity, memory + 4 * capacity, 0, room};
    const uint32_t limit = nearLimit(part, begin);
    const uint32_t reached = kernels_.search(rows, begin, std::min(end, limit), close, apart);
    if (std::exchange(begin, reached) == reached) capacity *= 2;

    const auto highest = [&] { return std::reduce(apart.second, apart.second + apart.count, 0U, std::ranges::max); };
    if (highest() >= limit || !rules_.isUnselective)
      sift(part, std::exchange(apart, {apart.first, apart.second}), false, limit, apart);
    sift(part, close, true, limit, apart);
    chunk.pairs.watched.add(apart.first, apart.second, apart.count);
    chunk.reach = std::max(chunk.reach, highest() + 1);
  }
}

/// Of the pairs that are to be watched, appends those below `limit` to `kept`, and gives the others to the far list.
void ContactSystem::sift(Part& part, const PairBuffer& found, bool isClose, uint32_t limit, PairBuffer& kept) const {
  for (uint32_t k = 0; k < found.count; ++k) {
    const uint32_t a = found.first[k], b = found.second[k];
    const PairSet& touching = b < limit ? part.inChunk : part.inSides;
    if (!isToWatch(part, isClose ? &touching : nullptr, a, b)) continue;
    if (b < limit) {
      kept.first[kept.count] = a, kept.second[kept.count++] = b;
    } else {
      part.sides[0].pairs.watched.add(a, b);
    }
  }
}

/// Each larger sphere looks for this part's smaller ones.
void ContactSystem::findAcrossLevels(Part& part) {
  const auto& levels = cells_.levels();
  for (size_t level = 0; level + 1 < levels.size(); ++level) {
    const uint32_t from = std::max(part.begin, level > 0 ? levels[level - 1].end : 0),
                   to = std::min(part.end, levels[level].end);
    uint32_t large = levels[level].end;
    const std::function<void(uint32_t, uint32_t)> scan = [&](uint32_t begin, uint32_t end) {
      const Quad centre = slots_.position[large];
      for (uint32_t small = begin; small < end; ++small) {
        const Vec3 offset = vectorOf(slots_.position[small]) - vectorOf(centre);
        const bool isNear = dot(offset, offset) < square(centre.w + slots_.position[small].w + skin_);
        if (isNear && isToWatch(part, &part.inSides, small, large)) part.sides[0].pairs.watched.add(small, large);
      }
    };
    for (; from < to && large < cells_.touchable(); ++large) {
      const Quad centre = slots_.position[large];
      cells_.forEachRowNear(level, vectorOf(centre), (centre.w + levels[level].radius + skin_) * (1 + 1e-9), from, to,
                            scan);
    }
  }
}

void ContactSystem::findAtWalls(Part& part) {
  const uint32_t end = std::min(part.end, cells_.touchable());
  const Quad* position = slots_.position.data();
  for (uint32_t begin = part.begin; begin < end; begin += kChunk) {  // each chunk stays in the cache for all planes
    for (uint32_t plane = 0; plane < slots_.planes; ++plane) {
      const uint32_t wall = slots_.spheres + plane;
      const Vec3 normal = vectorOf(position[wall]);
      const double limit = position[wall].w + skin_;
      for (uint32_t slot = begin, last = std::min(end, begin + kChunk); slot < last; ++slot) {
        const bool isNear = dot(normal, vectorOf(position[slot])) - position[slot].w < limit;
        if (isNear && isToWatch(part, &part.inSides, slot, wall)) part.sides[1 + plane].pairs.watched.add(slot, wall);
      }
    }
  }
}

void ContactSystem::connectSides(Part& part) {
  part.inflows.clear();
  const auto drawFrom = [&](SideList& side) {
    const std::vector<uint32_t>& slots = side.pairs.slots;
    const auto index = [&](uint32_t slot) {
      return static_cast<uint32_t>(std::ranges::lower_bound(slots, slot) - slots.begin());
    };
    const Inflow inflow{&side, index(part.begin), index(part.end), 0};
    if (inflow.begin < inflow.end) part.inflows.push_back(inflow);
  };
  for (Part& other : parts_) {
    std::ranges::for_each(other.sides, drawFrom);
    drawFrom(other.guests);
  }
}

}  // namespace pawl
