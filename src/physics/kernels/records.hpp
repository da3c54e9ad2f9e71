#pragma once

// The memory layout that the kernels work on. It is plain data: kernels.cpp is compiled once for each instruction
// set, and any inline function that it shared with other files could reach them in the wrong one.

#include <cstdint>

namespace pawl {

/// A vector and one more number.
struct alignas(32) Quad {
  double x, y, z, w;
};

/// One cache line of one body.
///   as motion:  linear = (velocity, 1 / mass)            angular = (radius * spin, radius)
///   as load:    linear = (force, elastic energy)         angular = (torque / radius, unused)
struct alignas(64) Twin {
  Quad linear, angular;
};

/// How a sphere answers to its contacts, and what else drives it.
struct Drive {
  Quad force, gravity;
  double mobility;      // 1, or 0 if the kernel is not to accelerate it
  double spinMobility;  // m r^2 / I, or 0
};

/// A sphere's position is (centre, radius). A plane's is (normal, distance from the origin), and it has no spin.
struct BodyRecords {
  Quad* position;
  Twin* motion;
  /// Each body's loads are summed on top of its bias, 1.5 * 2^n, which is far above any of them. That rounds every
  /// term to the same quantum, so the sums are exact, and neither threads nor the order of pairs can change a bit.
  const float* bias;
  double energyScale;  // a power of two: the bias for energy is this length times that for force
  const Drive* drives;
  const uint32_t* driveOf;  // null if all have the first drive
};

constexpr uint32_t kBlock = 8;  // the widest packet; lists are padded to it

/// Eight pairs that touch.
struct alignas(64) ContactBlock {
  double stiffness[kBlock];  // force = stiffness * depth, times sqrt(depth) under Hertz's law
  double shear[3][kBlock];   // the tangential spring, as a force
  float damping[kBlock];
  /// depth = max(overlap - |offset|, softness^2 overlap). The first branch lets a contact be stiffened with no jump in
  /// force, and the second gives back the energy that it had taken up before. A negative offset marks overlap that the
  /// bodies were placed with, which does not count against the allowed overlap.
  float offset[kBlock], softness[kBlock];
  uint32_t first[kBlock], second[kBlock], law[kBlock];
};

/// More history, for models with rolling or static friction, friction curves or hysteresis.
struct alignas(64) GripBlock {
  double roll[3][kBlock];    // the rolling spring, as a torque
  double breakaway[kBlock];  // 0 while it sticks, rising as it slips; from 1 on it slides
  double peak[kBlock];       // the deepest that it has been
};

/// The constants of a contact law that do not depend on the size or the mass of the bodies.
template <class Number>
struct LawTerms {
  Number friction, shearRatio, shearDamping, dampingLead;
  Number isHertz, shearStiffness, staticFriction, rollingFriction;
  Number allowedShare, allowedLength;
  Number unloading;    // the stiffness on the way out over that on the way in; above 1 only with hysteresis
  Number followsLoad;  // the friction curve is of the normal force, and not of the speed
};

struct alignas(32) LawConstants : LawTerms<double> {
  const double* frictionCurve;  // null if there is none
  double unused[2], dampingScale;
};

/// A friction curve is tabulated at the numbers from 2^-60 to 2^60 whose last bits are 0, which are 64 to an octave.
constexpr uint64_t kCurveShift = 46, kFirstCurveNode = uint64_t{1023 - 60} * 64, kCurveNodes = uint64_t{120} * 64 + 1;

/// How a list's indices lead to bodies.
struct PairAddressing {
  const uint32_t* slots;  // null if an index is the slot itself
  bool isWall;            // the second of each pair is a plane
};

struct ContactSpan {
  PairAddressing addressing;
  ContactBlock* blocks;
  GripBlock* grips;  // null unless the model needs them
  uint32_t count;
  Twin* loads;  // of index i at i & loadMask
  uint32_t loadMask;
  const LawConstants* laws;
  bool sharesLaw;          // all pairs have the first one's
  Quad* forces = nullptr;  // if wanted in a measured cycle: on the first of each pair
};

/// Pairs that are near but apart. Each sleeps until the bodies' travel could have closed its gap.
struct WatchSpan {
  PairAddressing addressing;
  const uint32_t *first, *second;
  float* wake;  // the travel, in skins, at which to look again
  uint32_t count;
};

struct CycleConstants {
  double elapsed;  // since the last forces; 0 on the first cycle of a run
  double step;     // what damping is tuned for
  bool hasHertz, hasAutomatic, hasGrips, hasHysteresis, hasFrictionCurves;
  bool isMeasured;  // elastic energy and the largest overlap are wanted
};

/// What a thread has seen in one cycle.
struct ContactTally {
  double dissipated;
  double shearEnergy, maxOverlap;  // only if measured
  double deepest;                  // overlap / size; it starts at the level that is worth a report
  uint32_t deepestPair;            // its index in the list, if this call raised it
  bool isStrained;                 // an automatic stiffness in this list has proved too soft
};

/// The least and the greatest velocity along each axis, and a sum that is finite only if they all are.
struct VelocityBounds {
  Quad low, high, sum;
};

/// Where bodies are shown to observers: by id, as position, velocity, spin, contact force and elastic energy.
struct Showcase {
  static constexpr uint32_t kStride = 13;

  double* bodies;
  const uint32_t* ids;
};

/// Spheres sorted by the keys of their cells, which rise by 1 along a row.
struct CellRows {
  const Quad* position;
  const double* keys;  // padded with two blocks of infinity, as `position` is with anything
  double rowStride, layerStride;
  double skin, closeGap;
};

struct PairBuffer {
  uint32_t *first, *second;
  uint32_t count, capacity;
};

constexpr uint32_t kTile = 256;  // the most bodies in a MassTile; one tile's work then stays in the first cache

/// A vector for each body of a tile.
struct alignas(64) TileVectors {
  double x[kTile], y[kTile], z[kTile];
};

/// Bodies that attract. Distances must fit a float when squared. The last block is filled up with far, massless ones.
struct MassTile {
  TileVectors position;
  double mass[kTile];
  uint32_t count;
};

struct IndexPair {
  uint32_t first, second;
};

/// Pairs of sticky particles, and the run of particles whose forces are wanted.
struct StickySpan {
  const Twin* particles;   // linear = (velocity, unused), angular = (centre, radius)
  const IndexPair* pairs;  // padded to a block with pairs of a particle and itself
  uint64_t count;
  Quad* forces;  // of particles [begin, end), then a block that takes those of all others
  uint32_t begin, end;
};

struct StickyLaw {
  double cohesion;
  double drag;  // force / (speed * reduced radius)
  double range;
};

}  // namespace pawl
