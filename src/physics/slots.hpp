#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

#include "base/big_vector.hpp"
#include "base/keeper.hpp"
#include "base/team.hpp"
#include "model/model.hpp"
#include "physics/kernels/records.hpp"
#include "state/state.hpp"

namespace pawl {

inline Vec3 vectorOf(const Quad& quad) { return {quad.x, quad.y, quad.z}; }
inline Quad quadOf(Vec3 vector, double w) { return {vector.x, vector.y, vector.z, w}; }

/// What sets a sphere apart, one bit each.
constexpr uint8_t kDriven = 1, kSteered = 2, kWatched = 4, kNeverTouches = 8, kWired = 16, kTurning = 32, kSolid = 64;

/// Two bodies as one contact sees them.
struct PairGeometry {
  Vec3 normal;  // towards the first
  double overlap;
  double size;  // the smaller body's diameter
};

/// The bodies laid out for speed during a run: spheres in the order of their cells, then planes. A body without
/// a surface counts as a sphere that never touches, and so does a solid, whose contacts are found apart.
struct Slots {
  Slots(const Model& model, const State& state);

  uint32_t spheres = 0, planes = 0;
  uint32_t solids = 0;  // among the spheres
  BigVector<Quad> position;
  BigVector<Twin> motion;  // half a step behind the positions
  BigVector<float> bias;
  BigVector<BodyId> ids;
  BigVector<uint8_t> roles;
  BigVector<uint32_t> driveOf;  // empty if all have the first drive, which is that of a free solid sphere
  std::vector<Drive> drives;
  double energyScale = 1;

  /// For spheres whose roles are among these.
  BodyRecords records(uint8_t among = 0) {
    return {position.data(), motion.data(), bias.data(),
            energyScale,     drives.data(), (among & kDriven) != 0 ? driveOf.data() : nullptr};
  }
  bool isPlane(uint32_t slot) const { return slot >= spheres; }
  double radius(uint32_t slot) const { return motion[slot].angular.w; }
  double inverseMass(uint32_t slot) const { return motion[slot].linear.w; }
  Vec3 velocity(uint32_t slot) const { return vectorOf(motion[slot].linear); }

  /// Only `b` may be a plane.
  PairGeometry geometry(uint32_t a, uint32_t b) const {
    const Quad &first = position[a], &second = position[b];
    if (isPlane(b)) return {vectorOf(second), first.w + second.w - dot(vectorOf(first), vectorOf(second)), 2 * first.w};
    const Vec3 offset = vectorOf(first) - vectorOf(second);
    const double distance = norm(offset);
    return {offset / distance, first.w + second.w - distance, 2 * std::min(first.w, second.w)};
  }

  /// The slot of each of this many bodies; kNone for a deleted one.
  std::vector<uint32_t> byId(size_t bodies) const;
  void keep(Archive& archive);

  /// Moves the sphere in slot order[i] to slot i.
  void permute(std::span<const uint32_t> order, Team& team);
};

}  // namespace pawl
