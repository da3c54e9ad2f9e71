// Listing the pairs within the skin, and sharing them among the threads.

#include <numeric>

#include "physics/solids/solid_contacts.hpp"

namespace pawl {

void SolidContacts::layCells() {
  constexpr double kCellsForSphere = 100, kFewestCells = 1e4, kLarge = 10;  // the last in skins
  const auto pays = [&](const Member& member) {
    return !member.isPlane && member.surface != nullptr && !member.surface->moves() &&
           model_.bodies[member.id].radius > kLarge * skin_;
  };
  const double most =
      kCellsForSphere * (slots_.spheres - slots_.solids) / static_cast<double>(std::ranges::count_if(members_, pays));
  cells_.resize(movers());
  for (uint32_t k = 0; k < movers() && most >= kFewestCells; ++k) {
    // The skin is the median radius, so this serves spheres of up to 1.3 times that.
    if (pays(members_[k])) cells_[k] = NearCells(*members_[k].surface, 2.3 * skin_, skin_, most);
  }
}

std::pair<BoxTree, std::vector<uint32_t>> SolidContacts::treeOfSolids() const {
  std::vector<Bounds> boxes;
  std::vector<uint32_t> members;
  for (uint32_t k = 0; k < movers(); ++k) {
    if (members_[k].isPlane || members_[k].surface == nullptr) continue;
    members.push_back(k);
    boxes.push_back(BoundsGauge(movers_[k].frame()).carried(members_[k].surface->tree().bounds()));
  }
  return {BoxTree(boxes), std::move(members)};
}

/// Each with the sphere, or else the smaller solid, first.
std::vector<BodyPair> SolidContacts::nearPairs() const {
  const auto found = treeOfSolids();
  const BoxTree& tree = found.first;
  const std::vector<uint32_t>& solids = found.second;
  std::vector<std::vector<BodyPair>> near(team_.parts());
  const auto rank = [&](uint32_t k) { return std::pair(model_.bodies[members_[k].id].radius, members_[k].id); };
  team_.eachRange(tree.nodes(), [&](int part, uint32_t begin, uint32_t end) {
    tree.forEachOwnPair(begin, end, skin_, [&](uint32_t one, uint32_t other) {
      const auto [a, b] =
          std::minmax({solids[one], solids[other]}, [&](uint32_t x, uint32_t y) { return rank(x) < rank(y); });
      if (norm(movers_[a].origin - movers_[b].origin) < rank(a).first + rank(b).first + skin_)
        near[part].emplace_back(members_[a].id, members_[b].id);
    });
  });
  team_.eachRange(static_cast<uint32_t>(solids.size()), [&](int part, uint32_t begin, uint32_t end) {
    for (const uint32_t own : std::span(solids).subspan(begin, end - begin)) {
      const Vec3 centre = movers_[own].origin;
      for (uint32_t slot = slots_.spheres; slot < slots_.ids.size(); ++slot) {
        const Quad& plane = slots_.position[slot];
        if (dot(vectorOf(plane), centre) - plane.w < rank(own).first + skin_)
          near[part].emplace_back(members_[own].id, slots_.ids[slot]);
      }
    }
  });
  team_.eachRange(slots_.spheres > slots_.solids ? slots_.spheres : 0, [&](int part, uint32_t begin, uint32_t end) {
    for (uint32_t slot = begin; slot < end; ++slot) {
      if ((slots_.roles[slot] & kNeverTouches) != 0) continue;
      const Vec3 centre = vectorOf(slots_.position[slot]);
      const double range = slots_.radius(slot) + skin_;
      tree.forEachNear(centre, range, [&](uint32_t item) {
        const uint32_t k = solids[item];
        if (cells_[k].isWithin(*members_[k].surface, movers_[k].frame().locate(centre), range))
          near[part].emplace_back(slots_.ids[slot], members_[k].id);
      });
    }
  });
  team_.each([&](int part) { std::ranges::sort(near[part]); });
  for (size_t part = 1; part < near.size(); ++part) {
    const auto middle = near[0].insert(near[0].end(), near[part].begin(), near[part].end());
    std::ranges::inplace_merge(near[0], middle);
  }
  return std::move(near[0]);
}

void SolidContacts::introduce(SolidPair& pair) {
  pair.moverA = memberOf_[pair.a], pair.moverB = memberOf_[pair.b];
  pair.law = laws_.indexOf(rules_, pair.a, pair.b);
  pair.couple = {pair.moverA != kNone ? members_[pair.moverA].surface : nullptr, members_[pair.moverB].surface,
                 model_.bodies[pair.a].radius, model_.bodies[pair.b].radius,
                 contactSize(model_.width(pair.a) / 2, model_.width(pair.b) / 2)};
  pair.drifts = pair.couple.moves() || movers_[pair.moverB].belt != nullptr ||
                (pair.moverA != kNone && movers_[pair.moverA].belt != nullptr);
  pair.direction = laws_[pair.law].direction();
}

/// The pairs stay where they are in memory, but for those that fill the places of dropped ones.
void SolidContacts::relist() {
  std::vector<BodyPair> near = nearPairs();
  std::vector<uint32_t> firstOf(model_.bodies.size() + 1);
  for (const BodyPair& pair : near) ++firstOf[pair.first + 1];
  std::partial_sum(firstOf.begin(), firstOf.end(), firstOf.begin());
  std::vector<bool> isListed(near.size());
  for (size_t k = pairs_.size(); k-- > 0;) {
    const auto end = near.begin() + firstOf[pairs_[k].a + 1];
    const auto found = std::lower_bound(near.begin() + firstOf[pairs_[k].a], end, BodyPair(pairs_[k].a, pairs_[k].b));
    if (found != end && found->second == pairs_[k].b) {
      isListed[found - near.begin()] = true;
    } else {
      std::swap(pairs_[k], pairs_.back());
      pairs_.pop_back();
    }
  }
  for (size_t k = 0; k < near.size(); ++k) {
    const auto [a, b] = near[k];
    if (!isListed[k] && laws_.indexOf(rules_, a, b) != kNone) introduce(pairs_.emplace_back(SolidPair{a, b}));
  }
  listedAt_ = odometers_.back();
}

bool SolidContacts::relistIfDue() {
  constexpr uint64_t kRebalanceEvery = 256;  // cycles
  const bool isDue = odometers_.back() - listedAt_ >= skin_;
  if (isDue) relist();
  return ++cycles_ % kRebalanceEvery == 0 ? isDue || shares_.size() > 1 : isDue;
}

void SolidContacts::share(std::vector<Part>& parts) {
  const std::vector<uint32_t> slotOf = slots_.byId(model_.bodies.size());
  for (Member& member : members_) member.slot = slotOf[member.id];
  // By their first slots, so that a thread mostly reads the bodies that it moves.
  std::vector<uint32_t> next(slots_.ids.size() + 1), order(pairs_.size());
  for (SolidPair& pair : pairs_) pair.slotA = slotOf[pair.a], pair.slotB = slotOf[pair.b], ++next[pair.slotA + 1];
  std::partial_sum(next.begin(), next.end(), next.begin());
  std::vector<uint32_t> before(pairs_.size() + 1);  // the cost of those before each
  for (uint32_t k = 0; k < pairs_.size(); ++k) {
    const uint32_t place = next[pairs_[k].slotA]++;
    order[place] = k, before[place + 1] = pairs_[k].patches.empty()
                                              ? 1
                                              : 10 + 2 * static_cast<uint32_t>(pairs_[k].manifold.spots().size());
  }
  std::partial_sum(before.begin(), before.end(), before.begin());
  const auto edge = [&](size_t p) {
    return order.begin() +
           (std::ranges::lower_bound(before, uint64_t{before.back()} * p / parts.size()) - before.begin());
  };
  shares_.resize(parts.size());
  team_.each([&](int p) {
    std::vector<uint32_t>& own = shares_[p].pairs;
    own.assign(edge(p), edge(p + 1));
    shares_[p].alarms.clear();
    for (const uint32_t k : own)
      shares_[p].alarms.push_back({pairs_[k].due, std::min(pairs_[k].moverA, movers()), pairs_[k].moverB});
    std::vector<uint32_t> index(slots_.ids.size(), kNone);
    for (const uint32_t k : own) index[pairs_[k].slotA] = index[pairs_[k].slotB] = 0;
    std::vector<uint32_t>& guests = parts[p].guests.pairs.slots;
    guests.clear();
    for (uint32_t slot = 0; slot < slots_.spheres; ++slot) {
      if (index[slot] == 0) index[slot] = static_cast<uint32_t>(guests.size()), guests.push_back(slot);
    }
    for (const uint32_t k : own) pairs_[k].loadA = index[pairs_[k].slotA], pairs_[k].loadB = index[pairs_[k].slotB];
  });
}

}  // namespace pawl
