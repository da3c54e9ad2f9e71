#pragma once

// What the kernels for solids work on. They read each record in rows of four numbers, so the order matters. `V` is
// Vec3 for the code that fills them, and a plain stand-in for the kernels, which may share no function with it.

#include "physics/kernels/records.hpp"

namespace pawl {

struct Triple {
  double x, y, z;
};

/// A body in one cycle, in world axes. Its motion is half a step behind.
template <class V>
struct MoverRows {
  V origin, x, y, z;
  V velocity;
  double inverseMass;
  V spin;
  double unused;
  V mobilityDiagonal, mobilityProducts;  // of the inverse of its inertia
};

/// Where a spot is now.
template <class V>
struct PlaceRows {
  V point;
  double depth;
  V normal;
  double unused;
};

/// What the contact of a patch remembers.
template <class V>
struct PatchRows {
  V shear;                                                   // its part along `facing` is the twist
  double stiffness = 0;                                      // 0 while it does not touch
  V facing;                                                  // the normal, in the world
  double spread = 1;                                         // the mean arm of its friction over that of its spots
  double offset = 0, softness = 0, breakaway = 0, peak = 0;  // see ContactBlock and GripBlock
  V arm;                                                     // from A's centre to its own
  double twistArm = 0;                                       // below 0 if neither is known
  V roll;
  double radius = 0;                                               // the effective one
  double overlap = 0, approach = 0, inverseMass = 0, damping = 0;  // as of the last cycle
};

/// The loads with which a pair's overlap pushed in the last cycle, as if its stiffness were 1, and the work that it has
/// been paid for with.
template <class V>
struct BudgetRows {
  V force;
  double energy = 0;
  V momentOnA, momentOnB;
  double unused[2]{};
};

/// A patch that touches, in one cycle.
template <class V>
struct PressureRows {
  V point;
  double depth;
  V normal;
  double spots;       // that touch
  V scatterDiagonal;  // of those about the point
  double share;       // of the pair's stiffness
  V scatterProducts;
  double scale;  // of the depth, that counts
  V drift;       // of A's skin over B's, besides the bodies' motion
  double size;

  // From `movePatches`.
  V velocity;  // A's against B's
  double approach;
  V turnA;  // the moment of a unit push on each
  double inverseMass;
  V turnB;
  double lastPower;  // of the budget's loads, at the present speeds

  // From `pressPatches`.
  V force;  // on A
  double energy;
  V momentOnA;
  double credit;  // for the budget
  V momentOnB;
  double lost;
  double shearEnergy, unused[3];
};

/// The records of one spot or one pressure. Each points to the first number of one.
struct SpotLinks {
  const double *spot, *a, *b;
};

struct PressureLinks {
  double *pressure, *patch;
  const double *a, *b, *budget;
  const LawConstants* law;
};

}  // namespace pawl
