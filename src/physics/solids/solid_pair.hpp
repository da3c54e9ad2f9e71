#pragma once

#include <vector>

#include "geometry/contact/manifold.hpp"
#include "physics/contact/part.hpp"
#include "physics/kernels/patch_records.hpp"

namespace pawl {

struct alignas(64) Mover : MoverRows<Vec3> {
  const Traits* belt = nullptr;  // if its skin slides over it
  Rotation attitude;

  Mover() : MoverRows{{}, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}} {}
  Transform frame() const { return {origin, {x, y, z}}; }
  Tensor mobility() const { return {mobilityDiagonal, mobilityProducts}; }
};

/// The contact of one group of spots.
struct Patch : PatchRows<Vec3> {
  double share = 1, spots = 0;  // of the pair's stiffness in the last cycle, and how many its spread was found for
  double wanted = 0;            // a stiffness that a review has given it, for when its overlap is next known
  uint32_t end = 0;             // its group's
  bool isMuted = false;
  bool isStale = false;  // its history is the last run's, and its stiffness is yet to be found
  Vec3 point, normal;    // to know it again by, in B's axes

  bool isTouching() const { return stiffness > 0; }
  Contact contact() const {
    return {0,
            0,
            0,
            static_cast<float>(damping),
            static_cast<float>(offset),
            static_cast<float>(softness),
            stiffness,
            shear,
            {roll, breakaway, peak}};
  }
  void adopt(const Contact& c) {
    damping = c.damping, offset = c.offset, softness = c.softness, stiffness = c.stiffness;
    shear = c.shear, roll = c.grip.roll, breakaway = c.grip.breakaway, peak = c.grip.peak;
  }
};

using Budget = BudgetRows<Vec3>;

/// A solid and another body that are near each other.
struct SolidPair {
  BodyId a, b;              // as in the Couple
  uint32_t moverA, moverB;  // the first is kNone for a sphere
  uint32_t slotA, slotB, loadA, loadB;
  uint32_t law;
  ContactDirection direction;
  bool drifts;  // one has a belt, or a formula of the time
  Couple couple;
  double renewedAt = 0;           // in cycles
  double due = 0, spotsHold = 0;  // in the sum of its odometers: when it may touch, and when its spots must be checked
  Manifold manifold;
  std::vector<Patch> patches;  // one for each of the manifold's groups
  Budget budget;

  BodyPair ids() const { return std::minmax(a, b); }
  Pose poseOf(const Mover& first, const Mover& second) const {
    return {second.frame().locate(first.origin),
            couple.a != nullptr ? second.attitude.inverse() * first.attitude : Rotation{}};
  }
  /// Finds its spots anew for the motion of about the next `span`, and passes each patch's history on. `step` is the
  /// cycle's. In solid_pair.cpp.
  void renew(const Mover& first, const Mover& second, double time, double span, double step, double placed = 0);
};

}  // namespace pawl
