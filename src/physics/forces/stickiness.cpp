#include "physics/forces/stickiness.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>
#include <numbers>
#include <numeric>
#include <utility>

#include "physics/search/radix_sort.hpp"

namespace pawl {
namespace {

constexpr double kInfinity = std::numeric_limits<double>::infinity();
constexpr uint32_t kChunk = 64;  // threads take whole chunks, so that the power is summed in one order

Vec3 xyz(const Quad& quad) { return {quad.x, quad.y, quad.z}; }
Vec3 least(Vec3 a, Vec3 b) { return {std::min(a.x, b.x), std::min(a.y, b.y), std::min(a.z, b.z)}; }
Vec3 greatest(Vec3 a, Vec3 b) { return {std::max(a.x, b.x), std::max(a.y, b.y), std::max(a.z, b.z)}; }

/// A grid for each octave of size, all hashed into one table, so that empty space costs nothing.
class HashedGrids {
 public:
  /// For the pairs whose gap is below `gap`, which must be positive.
  HashedGrids(std::span<const Twin> particles, double gap) : starts_(std::bit_ceil(4 * particles.size()) + 2) {
    double smallest = kInfinity;
    for (const Twin& particle : particles) smallest = std::min(smallest, particle.angular.w + gap / 2);
    std::vector<Entry> placed;
    for (uint32_t index = 0; index < particles.size(); ++index) {
      const Vec3 centre = xyz(particles[index].angular);
      const double reach = particles[index].angular.w + gap / 2;
      if (!isFinite(centre)) continue;
      const auto level = static_cast<uint32_t>(std::ilogb(reach / smallest));
      reaches_.resize(std::max<size_t>(reaches_.size(), level + 1));
      reaches_[level] = std::max(reaches_[level], reach);
      placed.push_back({centre, reach, index, level});
    }
    const auto homeOf = [&](const Entry& entry) { return bucketOf(entry.level, cellOf(entry.level, entry.centre)); };
    for (const Entry& entry : placed) ++starts_[homeOf(entry) + 2];
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    entries_.resize(placed.size());
    for (const Entry& entry : placed) entries_[starts_[homeOf(entry) + 1]++] = entry;
  }

  uint32_t size() const { return static_cast<uint32_t>(entries_.size()); }

  /// Over all k below size(), visits each pair at least once, as its lower and its higher index.
  template <class Visit>
  void forEachPairOf(uint32_t k, const Visit& visit) const {
    const Entry self = entries_[k];
    for (uint32_t level = self.level; level < reaches_.size(); ++level) {
      if (reaches_[level] == 0) continue;
      forEachStretchNear(self, level, [&](uint32_t from, uint32_t to) {
        for (uint32_t at = level == self.level ? std::max(from, k + 1) : from; at < to; ++at) {
          const Entry& other = entries_[at];
          const Vec3 offset = other.centre - self.centre;
          if (dot(offset, offset) < square(self.reach + other.reach) && other.level == level)
            visit(std::min(self.index, other.index), std::max(self.index, other.index));
        }
      });
    }
  }

 private:
  struct Entry {
    Vec3 centre;
    double reach;
    uint32_t index, level;
  };
  struct Cell {
    int64_t x, y, z;
  };

  Cell cellOf(uint32_t level, Vec3 point) const {
    const auto along = [perCell = 0.5 / reaches_[level]](double coordinate) {
      const double scaled = std::clamp(coordinate * perCell, -0x1p62, 0x1p62);
      const auto whole = static_cast<int64_t>(scaled);
      return whole - static_cast<int64_t>(scaled < static_cast<double>(whole));
    };
    return {along(point.x), along(point.y), along(point.z)};
  }

  size_t buckets() const { return starts_.size() - 2; }

  /// Cells that follow each other along x get buckets that do.
  size_t bucketOf(uint32_t level, Cell cell) const {
    Random row{static_cast<uint64_t>(cell.y) * 0x2545f4914f6cdd1dU + static_cast<uint64_t>(cell.z) * 4099U + level};
    return (row.next() + static_cast<uint64_t>(cell.x)) & (buckets() - 1);
  }

  template <class Visit>
  void forEachStretchNear(const Entry& self, uint32_t level, const Visit& visit) const {
    const Vec3 corner = Vec3{1, 1, 1} * (self.reach + reaches_[level]);
    const Cell low = cellOf(level, self.centre - corner), high = cellOf(level, self.centre + corner);
    for (int64_t z = low.z; z <= high.z; ++z) {
      for (int64_t y = low.y; y <= high.y; ++y) {
        const size_t first = bucketOf(level, {low.x, y, z}), end = first + (high.x - low.x) + 1;
        visit(starts_[first], starts_[std::min(end, buckets())]);
        if (end > buckets()) visit(0, starts_[std::min(end - buckets(), buckets())]);
      }
    }
  }

  std::vector<double> reaches_;   // the largest of each level, which is half its cell; 0 if it is empty
  std::vector<uint32_t> starts_;  // of each bucket in entries_
  std::vector<Entry> entries_;
};

/// The pairs whose gap is below `gap`, ascending.
std::vector<IndexPair> pairsWithin(std::span<const Twin> particles, double gap, Team& team) {
  const HashedGrids grids(particles, gap);
  const auto bits = static_cast<unsigned>(std::bit_width(particles.size()));
  std::vector<std::vector<uint64_t>> found(team.parts());
  team.eachRange(grids.size(), [&](int part, uint32_t begin, uint32_t end) {
    std::vector<uint64_t> own;
    for (uint32_t k = begin; k < end; ++k)
      grids.forEachPairOf(k, [&](uint64_t low, uint64_t high) { own.push_back((low << bits) | high); });
    found[part] = std::move(own);
  });
  BigVector<uint64_t> keys;
  for (const std::vector<uint64_t>& some : found) keys.insert(keys.end(), some.begin(), some.end());
  BigVector<uint32_t> order(keys.size());
  std::iota(order.begin(), order.end(), 0);
  sortByKey(order, keys, static_cast<int>(2 * bits), team);

  std::vector<IndexPair> pairs;
  pairs.reserve(keys.size());
  for (uint64_t previous = 0; const uint32_t k : order) {
    if (keys[k] == previous) continue;  // two rows of cells shared a bucket
    previous = keys[k];
    pairs.push_back({static_cast<uint32_t>(previous >> bits), static_cast<uint32_t>(previous % (uint64_t{1} << bits))});
  }
  return pairs;
}

/// The sum of w over neighbours of radius `other` that pack closely round a particle: those that touch it, and those
/// in the shell beyond.
double crowdOf(double radius, double other, double range) {
  constexpr double kDensest = 0.74;
  const double touch = (radius + other) / other, shell = range / other;
  return 3 * square(touch) + 3 * kDensest * shell * (square(touch) / 2 + touch * shell / 3 + square(shell) / 12);
}

double longestStepOf(const Model& model, const std::vector<BodyId>& ids, const StickyLaw& law, double smallest) {
  // Per step, for the fastest mode. Drag turns unstable at 2, and a pair alone is four times slower than that mode.
  constexpr double kDecay = 0.5, kPhase = 0.2;
  const double most = std::max(12.0, static_cast<double>(ids.size()));
  double step = kInfinity;
  for (const BodyId id : ids) {
    if (model.traitsOf(id).isFixed) continue;
    const double radius = model.bodies[id].radius;
    for (const double other : {smallest, std::max(smallest, radius)}) {
      // A third of the neighbours act along any one axis, and at worst they move against the particle.
      const double mobility = 2.0 / 3 * std::min(most, crowdOf(radius, other, law.range)) / model.mass(id);
      const double decayRate = mobility * law.drag * radius * other / (radius + other);
      step = std::min({step, kDecay / decayRate, kPhase / std::sqrt(mobility * law.cohesion / law.range)});
    }
  }
  return step;
}

}  // namespace

StickyCluster::StickyCluster(const Model& model, uint32_t set, const Kernels& kernels) : kernels_(&kernels) {
  const Stickiness& wanted = model.sets[set].stickiness;
  std::vector<double> radii;
  model.forEachBody({ItemKind::Cluster, set}, [&](BodyId id) {
    const double radius = model.bodies[id].radius;
    ids_.push_back(id);
    particles_.push_back({.angular = {.w = radius}});
    if (radius > 0) radii.push_back(radius);
  });
  if (radii.empty()) radii.push_back(wanted.range);  // points have no other length
  const auto ranked = [&](size_t rank) {
    std::ranges::nth_element(radii, radii.begin() + static_cast<ptrdiff_t>(rank));
    return radii[rank];
  };
  const size_t last = radii.size() - 1;

  law_ = {wanted.cohesion, 6 * std::numbers::pi * wanted.viscosity,
          wanted.range > 0 ? wanted.range : ranked(last / 2) / 10};
  if (ids_.size() < 2 || law_.range == 0 || !wanted.acts()) ids_.clear(), particles_.clear();
  // The particles that are small beside the skin are so few that even all their pairs are linear in the whole.
  skin_ = 0.3 * (ranked(static_cast<size_t>(std::sqrt(last))) + law_.range);
  longestStep_ = longestStepOf(model, ids_, law_, ranked(0));
  listedAt_.resize(ids_.size());
  powers_.resize((ids_.size() + kChunk - 1) / kChunk);
}

double StickyCluster::addLoads(const State& state, std::span<Load> byBodyId, Team& team) {
  if (ids_.empty()) return 0;
  const bool isNewTeam = shares_.size() != static_cast<size_t>(team.parts());
  if (isNewTeam) divide(team.parts());
  team.each([&](int part) { read(state, shares_[part]); });
  if (isNewTeam || hasOutrunSkin()) listPairs(team);
  team.each([&](int part) { load(shares_[part], byBodyId); });
  return std::accumulate(powers_.begin(), powers_.end(), 0.0);
}

void StickyCluster::divide(int parts) {
  const auto edge = [&](int part) {
    return static_cast<uint32_t>(std::min(ids_.size(), powers_.size() * part / parts * kChunk));
  };
  shares_.resize(parts);
  for (int part = 0; part < parts; ++part) {
    Share& share = shares_[part];
    share.begin = edge(part), share.end = edge(part + 1);
    share.forces.assign(share.end - share.begin + kBlock, {});
  }
}

void StickyCluster::read(const State& state, Share& share) {
  Vec3 low{kInfinity, kInfinity, kInfinity}, high = -low;
  for (uint32_t k = share.begin; k < share.end; ++k) {
    const BodyState& body = state.bodies[ids_[k]];
    const Vec3 centre = body.position, velocity = body.velocity, shift = centre - listedAt_[k];
    particles_[k] = {{velocity.x, velocity.y, velocity.z, 0}, {centre.x, centre.y, centre.z, particles_[k].angular.w}};
    low = least(low, shift), high = greatest(high, shift);
  }
  share.leastShift = low, share.greatestShift = high;
}

/// Only the spread of the shifts can close a gap, so a cluster that flies as one keeps its list.
bool StickyCluster::hasOutrunSkin() const {
  constexpr double kUsable = 0.99;  // the rest is for rounding
  Vec3 low = shares_[0].leastShift, high = shares_[0].greatestShift;
  for (const Share& share : shares_) low = least(low, share.leastShift), high = greatest(high, share.greatestShift);
  return !(norm(high - low) < kUsable * skin_);
}

void StickyCluster::listPairs(Team& team) {
  const std::vector<IndexPair> pairs = pairsWithin(particles_, law_.range + skin_, team);
  team.each([&](int part) {
    Share& share = shares_[part];
    const auto isOwn = [&](uint32_t k) { return k >= share.begin && k < share.end; };
    share.pairs.clear();
    for (const IndexPair pair : pairs) {
      if (isOwn(pair.first) || isOwn(pair.second)) share.pairs.push_back(pair);
    }
    share.pairs.resize(share.pairs.size() + kBlock);
    for (uint32_t k = share.begin; k < share.end; ++k) {
      // A particle that is nowhere is in no pair, and must count as having moved when it is back.
      const Vec3 centre = xyz(particles_[k].angular);
      listedAt_[k] = isFinite(centre) ? centre : Vec3{kInfinity, kInfinity, kInfinity};
    }
  });
}

void StickyCluster::load(Share& share, std::span<Load> byBodyId) {
  kernels_->stick(
      {particles_.data(), share.pairs.data(), share.pairs.size() - kBlock, share.forces.data(), share.begin, share.end},
      law_);
  for (uint32_t chunk = share.begin; chunk < share.end; chunk += kChunk) {
    double power = 0;
    for (uint32_t k = chunk; k < std::min(share.end, chunk + kChunk); ++k) {
      const Vec3 force = xyz(std::exchange(share.forces[k - share.begin], {}));
      byBodyId[ids_[k]].force += force;
      power += dot(force, xyz(particles_[k].linear));
    }
    powers_[chunk / kChunk] = power;
  }
}

}  // namespace pawl
