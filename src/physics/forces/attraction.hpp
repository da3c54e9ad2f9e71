#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "base/team.hpp"
#include "physics/kernels/kernels.hpp"
#include "state/field_energy.hpp"
#include "state/state.hpp"

namespace pawl {

/// Newton's gravitation, summed directly: G m m' d / (d^2 + softening^2)^(3/2) for each pair that has a source in it.
/// The order of the sums depends on the model alone, so threads and packet width change no bit.
class Attraction {
 public:
  Attraction(const Model& model, const Kernels& kernels);

  /// Those that it reads and loads, ascending.
  const std::vector<BodyId>& bodies() const { return ascending_; }

  /// Without softening, two bodies at one point get loads that are not finite. So may two that are nearer than 1e-37
  /// of the largest coordinate.
  void addLoads(const State& state, std::span<Load> byBodyId, Team& team);

 private:
  /// A run of bodies that are all sources, or all not.
  struct Tile {
    MassTile masses;
    TileVectors force;
    TileVectors reaction;  // on the sources that it met in the latest round
    uint32_t first;        // in order_
  };

  std::span<const BodyId> idsOf(const Tile& tile) const { return {&order_.bodies[tile.first], tile.masses.count}; }
  void addFewLoads(const State& state, std::span<Load> byBodyId) const;
  void addTiles(uint32_t begin, uint32_t end, uint32_t size);
  double lengthScale(const State& state, Team& team);
  uint32_t partnerOf(uint32_t tile, uint32_t round) const;
  void playRound(uint32_t round, double softening, Team& team);

  const Kernels* kernels_;
  double constant_, softening_;
  Gravitating order_;
  std::vector<BodyId> ascending_;
  std::vector<double> masses_;  // as in order_
  std::vector<Tile> tiles_;     // sources first; none if the bodies are few
  uint32_t sourceTiles_ = 0;
  std::vector<double> extents_;  // by tile
};

}  // namespace pawl
