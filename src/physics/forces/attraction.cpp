#include "physics/forces/attraction.hpp"

#include <algorithm>
#include <atomic>
#include <cmath>

namespace pawl {
namespace {

constexpr uint32_t kFew = 12;  // up to here, setting up the packets costs more than they save

// The kernel squares distances into floats, so coordinates are scaled to just below 2^60.
constexpr int kScaledExponent = 59;
constexpr double kFarAway = 0x1p62;

Vec3 vectorAt(const TileVectors& tile, uint32_t k) { return {tile.x[k], tile.y[k], tile.z[k]}; }
void put(TileVectors& tile, uint32_t k, Vec3 value) { tile.x[k] = value.x, tile.y[k] = value.y, tile.z[k] = value.z; }

/// Calls job(k) for each k below `count`, on whichever thread is free.
template <class Job>
void shareOut(Team& team, size_t count, const Job& job) {
  if (team.parts() == 1 || count <= 2) {
    for (uint32_t k = 0; k < count; ++k) job(k);
    return;
  }
  std::atomic<uint32_t> next{0};
  team.each([&](int) {
    for (uint32_t k = next++; k < count; k = next++) job(k);
  });
}

}  // namespace

Attraction::Attraction(const Model& model, const Kernels& kernels)
    : kernels_(&kernels),
      constant_(model.gravitation.constant),
      softening_(model.gravitation.softening),
      order_(model),
      ascending_(order_.bodies) {
  std::ranges::inplace_merge(ascending_, ascending_.begin() + order_.sources);
  for (const BodyId id : order_.bodies) masses_.push_back(model.mass(id));
  const auto count = static_cast<uint32_t>(masses_.size());
  if (count <= kFew) return;

  const uint32_t size = count > 8 * kTile ? kTile : kTile / 2;  // smaller tiles give more threads something to do
  tiles_.reserve(count / size + 2);
  addTiles(0, order_.sources, size);
  sourceTiles_ = static_cast<uint32_t>(tiles_.size());
  addTiles(order_.sources, count, size);
  extents_.resize(tiles_.size());
}

void Attraction::addTiles(uint32_t begin, uint32_t end, uint32_t size) {
  for (uint32_t first = begin; first < end; first += size) {
    Tile& tile = tiles_.emplace_back();
    tile.first = first;
    tile.masses.count = std::min(size, end - first);
    std::copy_n(masses_.begin() + first, tile.masses.count, tile.masses.mass);
    std::ranges::fill(tile.masses.position.x, kFarAway);
  }
}

void Attraction::addLoads(const State& state, std::span<Load> byBodyId, Team& team) {
  if (tiles_.empty()) {
    addFewLoads(state, byBodyId);
    return;
  }
  const double scale = lengthScale(state, team);
  shareOut(team, tiles_.size(), [&](uint32_t index) {
    Tile& tile = tiles_[index];
    for (uint32_t k = 0; const BodyId id : idsOf(tile)) {
      put(tile.masses.position, k, state.bodies[id].position * scale);
      put(tile.force, k++, {});
    }
  });
  const uint32_t rounds = tiles_.size() > sourceTiles_ ? sourceTiles_ : sourceTiles_ / 2 + 1;
  for (uint32_t round = 0; round < rounds; ++round) playRound(round, softening_ * scale, team);
  const double unit = constant_ * scale * scale;
  shareOut(team, tiles_.size(), [&](uint32_t index) {
    const Tile& tile = tiles_[index];
    for (uint32_t k = 0; const BodyId id : idsOf(tile)) byBodyId[id].force += vectorAt(tile.force, k++) * unit;
  });
}

void Attraction::addFewLoads(const State& state, std::span<Load> byBodyId) const {
  const std::vector<BodyId>& ids = order_.bodies;
  for (size_t a = 0; a < order_.sources; ++a) {
    const Vec3 centre = state.bodies[ids[a]].position;
    Vec3 sum;
    for (size_t b = a + 1; b < ids.size(); ++b) {
      const Vec3 offset = state.bodies[ids[b]].position - centre;
      const double squared = dot(offset, offset) + square(softening_);
      const Vec3 pull = offset * (constant_ * masses_[a] * masses_[b] / squared * (1 / std::sqrt(squared)));
      sum += pull;
      byBodyId[ids[b]].force -= pull;
    }
    byBodyId[ids[a]].force += sum;
  }
}

/// A power of two, so that scaling rounds nothing.
double Attraction::lengthScale(const State& state, Team& team) {
  shareOut(team, tiles_.size(), [&](uint32_t index) {
    double extent = std::max(softening_, 1e-100);
    for (const BodyId id : idsOf(tiles_[index])) {
      const Vec3 position = state.bodies[id].position;
      const double largest = std::max({std::abs(position.x), std::abs(position.y), std::abs(position.z)});
      extent = std::max(extent, largest);
    }
    extents_[index] = extent;
  });
  return std::ldexp(1.0, kScaledExponent - std::ilogb(std::ranges::max(extents_)));
}

/// The tile of sources that `tile` meets in a round, or kNone. Two tiles of sources meet the shorter way round.
uint32_t Attraction::partnerOf(uint32_t tile, uint32_t round) const {
  const uint32_t partner = (tile + round) % sourceTiles_;
  const bool isItsTurn = 2 * round < sourceTiles_ || (2 * round == sourceTiles_ && tile < partner);
  return tile >= sourceTiles_ || isItsTurn ? partner : kNone;
}

/// Each meeting writes only to its own tile, so those of a round can run in any order.
void Attraction::playRound(uint32_t round, double softening, Team& team) {
  shareOut(team, tiles_.size(), [&](uint32_t index) {
    const uint32_t partner = partnerOf(index, round);
    Tile& tile = tiles_[index];
    if (partner != kNone) kernels_->attract(tiles_[partner].masses, tile.masses, softening, tile.reaction, tile.force);
  });
  shareOut(team, sourceTiles_, [&](uint32_t partner) {
    Tile& sources = tiles_[partner];
    for (uint32_t index = (partner + sourceTiles_ - round) % sourceTiles_; index < tiles_.size();
         index += sourceTiles_) {
      if (partnerOf(index, round) == kNone) continue;
      for (uint32_t k = 0; k < sources.masses.count; ++k)
        put(sources.force, k, vectorAt(sources.force, k) + vectorAt(tiles_[index].reaction, k));
    }
  });
}

}  // namespace pawl
