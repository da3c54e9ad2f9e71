#pragma once

#include <vector>

#include "physics/forces/forces.hpp"
#include "physics/rotor.hpp"
#include "physics/slots.hpp"

namespace pawl {

/// What a thread's steered bodies did in one cycle.
struct SteeringTally {
  double work = 0;  // of constant moments, and of forced bodies through their contacts
  double dissipated = 0;
  double fastestTumble =
      0;  // the spin of a body with unequal moments of inertia, or a share of that of any other rotor
  BodyId tumbler = kNone;
  double fastestTip = 0;  // the speed that its spin gives to the furthest point of any solid
};

/// Gives each sphere its Drive, and moves those that the kernel cannot: with a limit on speed or spin, or whose
/// orientation matters. Their contacts still take the tuned path.
class Steering {
 public:
  /// Those whose orientation matters get an entry in `state`, and those that `forces` load a Drive of their own.
  Steering(const Model& model, State& state, Slots& slots, const Forces& forces);

  bool isTurned(uint32_t slot) const { return !state_.angles.empty() || (slots_.roles[slot] & kTurning) != 0; }
  /// Turns a body, and adds to its ANGLE, for the step that has elapsed.
  void turn(uint32_t slot, double elapsed);
  /// The same for up to kBatch bodies, and faster.
  void turnAll(std::span<const uint32_t> slots, double elapsed);
  static constexpr uint32_t kBatch = 16;
  /// Accelerates a steered body for half of the step that has `elapsed` and half of the `next`. Its velocity and spin
  /// in between, at the time of the forces, go to `atCycle` unless it is null.
  void advance(uint32_t slot, Load contact, double elapsed, double next, BodyState* atCycle, SteeringTally& tally);
  /// Gives any free body an impulse.
  void strike(uint32_t slot, const Load& impulse);

 private:
  struct Turner {
    Rotor rotor;
    bool isPlain;      // it is turned only for sensors
    bool isBare;       // it is free, with no limit and no constant load
    double hurry = 0;  // how much its spin counts against the step
  };

  /// `drive` is made if it is kNone.
  void giveDrive(uint32_t slot, uint32_t& drive, bool isSteered);
  void addTurner(uint32_t slot, bool isPlain, double hurry);
  const Turner* turnerOf(uint32_t slot) const {
    return (slots_.roles[slot] & kTurning) != 0 ? &turners_[turnerOf_[slots_.ids[slot]]] : nullptr;
  }
  Vec3 spinRateUnder(uint32_t slot, Vec3 moment) const;

  const Model& model_;
  State& state_;
  Slots& slots_;
  std::vector<Turner> turners_;
  std::vector<uint32_t> turnerOf_;  // by id
};

}  // namespace pawl
