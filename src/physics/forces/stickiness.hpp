#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "base/team.hpp"
#include "physics/kernels/kernels.hpp"
#include "state/state.hpp"

namespace pawl {

/// Cohesion and viscosity among the particles of a cluster. Two of radii a and b, whose centres part at the speed u,
/// pull on each other along their line of centres with
///
///   w (cohesion + 6 pi viscosity u a b / (a + b)),   w = 1 - gap / range, held between 0 and 1.
///
/// The second term is Stokes's drag at the reduced radius. An isotropic packing of equal spheres that is sheared
/// evenly has the dynamic viscosity 0.3 f z times `viscosity`, where f is its solid fraction and z the sum of w round a
/// particle. That factor is 1 in a loose random packing (f = 0.58, z = 5.75). The default range is a tenth of the
/// median radius.
///
/// A particle's forces are summed in the order of its neighbours' ids, and a pair out of range adds exactly nothing, so
/// neither threads nor the age of the list of pairs change a bit.
class StickyCluster {
 public:
  StickyCluster(const Model& model, uint32_t set, const Kernels& kernels = bestKernels());

  /// Those that it reads and loads, ascending.
  const std::vector<BodyId>& bodies() const { return ids_; }

  /// Returns the power put into the bodies.
  double addLoads(const State& state, std::span<Load> byBodyId, Team& team);

  /// For an explicit leapfrog, however densely the particles pack. Infinite if nothing limits it.
  double longestStep() const { return longestStep_; }

 private:
  /// A thread's run of particles, and every pair that has one of them in it.
  struct alignas(128) Share {
    uint32_t begin = 0, end = 0;
    std::vector<IndexPair> pairs;  // ascending
    std::vector<Quad> forces;
    Vec3 leastShift, greatestShift;  // of its particles since the pairs were listed
  };

  void divide(int parts);
  void read(const State& state, Share& share);
  bool hasOutrunSkin() const;
  void listPairs(Team& team);
  void load(Share& share, std::span<Load> byBodyId);

  const Kernels* kernels_;
  std::vector<BodyId> ids_;
  StickyLaw law_{};
  double skin_ = 0, longestStep_ = 0;
  std::vector<Twin> particles_;  // as in StickySpan
  std::vector<Vec3> listedAt_;
  std::vector<Share> shares_;
  std::vector<double> powers_;  // by chunk
};

}  // namespace pawl
