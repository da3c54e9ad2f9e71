#pragma once

#include "state/snapshot.hpp"

namespace pawl {

/// The axes that go with a body, a marker's body, or the ground, and how they turn. All is NaN for anything else, and
/// for a deleted body. The axes alone are NaN for a particle, which has none until something needs them.
struct Frame {
  Frame(const Snapshot& now, Item item);

  Rotation axes;
  Vec3 spin, spinRate;
};

/// The angles about X, Y and Z that give a rotation when they are taken about the world's Y, then X, then Z.
Vec3 anglesOf(const Rotation& rotation);
/// Along the axis, and as long as the angle, which is at most half a turn.
Vec3 rotationVectorOf(const Rotation& rotation);
/// Of q and -q, which are the same rotation, the one whose w is not negative.
inline Rotation shortWay(const Rotation& q) { return q.w < 0 ? Rotation{-q.w, -q.v} : q; }

}  // namespace pawl
