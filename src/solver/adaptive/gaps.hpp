#pragma once

#include <optional>
#include <vector>

#include "physics/contact/findings.hpp"
#include "physics/contact/pair_rules.hpp"
#include "state/state.hpp"

namespace pawl {

/// The gaps between all pairs that could touch, for a model that has few. The adaptive method knows no contact, and
/// hands over to the cycle loop when one closes.
class Gaps {
 public:
  /// Nothing if pairs can touch among more than `mostBodies`.
  static std::optional<Gaps> of(const Model& model, const State& state, size_t mostBodies);

  size_t size() const { return pairs_.size(); }
  /// Shows each to the board as a switch.
  void watch(const State& state, Switchboard& board) const;
  /// A pair that touches, or all but does.
  std::optional<BodyPair> closed(const State& state) const;

 private:
  struct Pair {
    BodyId sphere, other;
    double reach;
    std::optional<Vec3> normal;    // if the other is a plane
    const Solid* solid = nullptr;  // if it is one. A smaller solid counts as the ball that holds it.
  };

  /// As a share of the reach. Between spheres it is a parabola in time while they coast, so no meeting is missed.
  static double gapOf(const Pair& pair, const State& state);

  std::vector<Pair> pairs_;
};

}  // namespace pawl
