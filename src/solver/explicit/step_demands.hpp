#pragma once

#include <limits>

#include "base/keeper.hpp"
#include "physics/contact/findings.hpp"
#include "physics/contact/pair_rules.hpp"
#include "state/state.hpp"

namespace pawl {

constexpr double kUnlimited = std::numeric_limits<double>::infinity();

/// The least of many values, and the pair that had it.
struct Least {
  double value = kUnlimited;
  BodyPair pair{kNone, kNone};

  void offer(double other, BodyPair by) {
    if (other < value) *this = {other, by};
  }
};

/// What the pairs that could ever touch ask of the step, worked out before a run.
struct StepDemands {
  StepDemands(const Model& model, const State& state, const PairRules& rules);
  void keep(Archive& archive);

  Least accurate, stable;   // steps, for stiffnesses that the user gave
  Least hertz;              // the accurate step for an impact at unit speed; it falls as the fifth root of the speed
  Least automaticTurn;      // the accurate step, times the natural frequency of automatic contacts
  Least allowedOverlap;     // of automatic contacts, as if they had no damping
  Least size;               // of the smallest body that can touch anything
  double restingSpeed = 0;  // contact that is designed for impacts at this speed also carries the bodies' weight
};

}  // namespace pawl
