// Sorting the spheres anew, sharing them among the threads, and carrying every contact to its new list.

#include <malloc.h>

#include <chrono>
#include <utility>

#include "physics/contact/contact_system.hpp"

namespace pawl {
namespace {

constexpr uint32_t kFurthestNear = 1U << 14U;  // slots; it bounds the ring

/// Roughly in the time that moving one sphere takes.
double costOf(const PairList& list) { return 2.0 * list.touching.size() + 0.25 * list.watched.size(); }

}  // namespace

void ContactSystem::rebuild() {
  const auto start = std::chrono::steady_clock::now();
  ++rebuilds_;

  adaptSkin();
  std::vector<std::vector<PairList>> old(parts_.size());
  const std::vector<uint32_t> edges = balancedEdges();
  dropWatched();
  team_.each([&](int p) { parts_[p].forEachList([&](PairList& list) { old[p].push_back(std::move(list)); }); });
  const BigVector<uint32_t> newSlot = cells_.sort(slots_, skin_, team_);
  repartition(edges);

  team_.each([&](int p) { carryOver(parts_[p], old[p], newSlot); });
  team_.each([&](int p) {
    for (const Part& other : parts_) {
      for (const Contact& contact : other.leaving) {
        if (parts_[p].owns(contact.first)) house(parts_[p], contact);
      }
    }
  });
  for (Part& part : parts_) discard(part.leaving);

  findPairs();
  rebuildSeconds_ += std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

/// Moves the contacts of a part's `old` lists to its new ones, or sets them aside for another part.
void ContactSystem::carryOver(Part& part, std::vector<PairList>& old, const BigVector<uint32_t>& newSlot) {
  uint32_t contacts = 0;
  for (const PairList& list : old) contacts += list.touching.size();
  if (part.laws.pairsMet() > 2 * size_t{contacts} + 1000) part.laws = {};
  for (PairList& list : old) {
    part.expectedContacts = list.slots.empty() ? list.touching.size() : part.expectedContacts;
    const auto moved = [&](uint32_t index) {
      const uint32_t slot = list.slotAt(index);
      return slots_.isPlane(slot) ? slot : newSlot[slot];
    };
    for (uint32_t k = 0; k < list.touching.size(); ++k) {
      Contact contact = list.touching.get(k);
      contact.first = moved(contact.first), contact.second = moved(contact.second);
      if (contact.first > contact.second) contact.mirror();
      part.owns(contact.first) ? house(part, contact) : part.leaving.push_back(contact);
    }
    list = PairList();  // at once, so that the new lists can have its memory
  }
}

void ContactSystem::adaptSkin() {
  // A thicker skin makes rebuilds rarer but lists more pairs. This many a sphere trades time and memory well.
  constexpr double kFewest = 2.5, kMost = 3.5, kThinnest = 0.05, kThickest = 1000;
  double watched = 0;
  for (Part& part : parts_) part.forEachList([&](const PairList& list) { watched += list.watched.size(); });
  if (watched < kFewest * cells_.touchable()) skin_ *= 1.15;
  if (watched > kMost * cells_.touchable()) skin_ *= 0.85;
  skin_ = std::clamp(skin_, kThinnest * cells_.levels().front().radius, kThickest * cells_.levels().back().radius);
}

void ContactSystem::dropWatched() {
  team_.each([&](int p) { parts_[p].forEachList([](PairList& list) { list.watched = {}; }); });
  // The sort's large arrays cannot reuse those small ones, so a large model would otherwise hold both.
  constexpr uint32_t kWorthTrimming = 20'000;  // spheres
  if (slots_.spheres > kWorthTrimming) malloc_trim(0);
}

/// The first slot of each part, and the end of the last, so that all have had about the same work.
std::vector<uint32_t> ContactSystem::balancedEdges() const {
  std::vector<double> before{0};  // the cost of the chunks before each
  for (const Part& part : parts_) {
    for (const Chunk& chunk : part.chunks) before.push_back(before.back() + kChunk + costOf(chunk.pairs));
  }
  while ((before.size() - 1) * kChunk < slots_.spheres) before.push_back(before.back() + kChunk);

  std::vector<uint32_t> edges;
  const double halfChunk = before.back() / static_cast<double>(2 * before.size());
  for (size_t p = 0; p < parts_.size(); ++p) {
    const double share = before.back() * static_cast<double>(p) / static_cast<double>(parts_.size());
    const auto chunk = static_cast<uint32_t>(std::ranges::lower_bound(before, share - halfChunk) - before.begin());
    edges.push_back(std::min(chunk * kChunk, slots_.spheres));
  }
  edges.push_back(slots_.spheres);
  return edges;
}

void ContactSystem::repartition(const std::vector<uint32_t>& edges) {
  team_.each([&](int p) {
    Part& part = parts_[p];
    part.begin = edges[p], part.end = edges[p + 1];
    const PairList empty{TouchingPairs(rules_.hasGrips)};
    part.chunks.assign((part.end - part.begin + kChunk - 1) / kChunk, {empty});
    part.sides.assign(1 + slots_.planes, {.pairs = empty, .isWall = true});
    part.sides[0].isWall = false;
  });
}

uint32_t ContactSystem::nearLimit(const Part& part, uint32_t slot) const {
  return std::min({part.end, cells_.endOfLevelOf(slot), slot / kChunk * kChunk + kFurthestNear});
}

/// Lists a contact between two slots, the lower of which is in `part`.
void ContactSystem::house(Part& part, Contact contact) {
  const uint32_t a = contact.first, b = contact.second;
  contact.law = part.laws.indexOf(rules_, slots_.ids[a], slots_.ids[b]);
  if (b >= nearLimit(part, a)) {
    part.sides[slots_.isPlane(b) ? 1 + b - slots_.spheres : 0].pairs.touching.add(contact);
    return;
  }
  Chunk& chunk = part.chunks[(a - part.begin) / kChunk];
  if (chunk.pairs.touching.size() == 0) chunk.pairs.touching.reserve(part.expectedContacts);
  chunk.pairs.touching.add(contact);
  chunk.reach = std::max(chunk.reach, b + 1);
}

}  // namespace pawl
