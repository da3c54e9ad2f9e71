#pragma once

#include <vector>

#include "geometry/contact/manifold.hpp"
#include "physics/contact/part.hpp"

namespace pawl {

/// A body as its contacts see it in one cycle, in world axes. Its motion is half a step behind.
struct alignas(64) Mover {
  Transform frame;
  Vec3 velocity, spin;
  double inverseMass = 0;
  Tensor mobility;  // the inverse of its inertia
  Rotation attitude;
  const Traits* belt = nullptr;  // if its skin slides over it
};

/// The contact of one group of spots.
struct Patch {
  Contact contact{};   // it has no stiffness while it does not touch
  Vec3 point, normal;  // to know it again by, in B's axes
  Vec3 facing;         // the normal in the world, along which the contact's shear holds its twist
  double overlap = 0, approach = 0, inverseMass = 0, share = 1;  // as of the last cycle
  double spread = 1;                                             // the mean arm of its friction over that of its spots
  uint32_t spots = 0;                                            // how many that was found for
  bool isMuted = false;
  bool isStale = false;  // its history is the last run's, and its stiffness is yet to be found

  bool isTouching() const { return contact.stiffness > 0; }
};

/// The work that a pair's overlap has been paid for with, as if its stiffness were 1, and the loads that tell the next.
struct Budget {
  double energy = 0;
  Load onA;
  Vec3 momentOnB;
};

/// A solid and another body that are near each other.
struct SolidPair {
  BodyId a, b;              // as in the Couple
  uint32_t moverA, moverB;  // the first is kNone for a sphere
  uint32_t slotA, slotB, loadA, loadB;
  uint32_t law;
  ContactDirection direction;
  Couple couple;
  double renewedAt = 0;           // in cycles
  double due = 0, spotsHold = 0;  // in the sum of its odometers: when it may touch, and when its spots must be checked
  Manifold manifold;
  std::vector<Patch> patches;  // one for each of the manifold's groups
  Budget budget;

  BodyPair ids() const { return std::minmax(a, b); }
  Pose poseOf(const Mover& first, const Mover& second) const {
    return {second.frame.locate(first.frame.origin),
            couple.a != nullptr ? second.attitude.inverse() * first.attitude : Rotation{}};
  }
  /// Finds its spots anew for the motion of about the next `span`, and passes each patch's history on. `step` is the
  /// cycle's. In solid_pair.cpp.
  void renew(const Mover& first, const Mover& second, double time, double span, double step, double placed = 0);
};

}  // namespace pawl
