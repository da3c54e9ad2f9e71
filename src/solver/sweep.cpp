#include "solver/sweep.hpp"

#include <algorithm>
#include <limits>

namespace pawl {
namespace {

/// Planes stand still, so with any of them the range of velocities holds zero.
VelocityBounds emptyBounds(const Slots& slots) {
  const double edge = slots.planes > 0 || slots.spheres == 0 ? 0 : std::numeric_limits<double>::infinity();
  return {{edge, edge, edge, 0}, {-edge, -edge, -edge, 0}, {}};
}

void include(VelocityBounds& all, const VelocityBounds& more) {
  all.low = {std::min(all.low.x, more.low.x), std::min(all.low.y, more.low.y), std::min(all.low.z, more.low.z), 0};
  all.high = {std::max(all.high.x, more.high.x), std::max(all.high.y, more.high.y), std::max(all.high.z, more.high.z),
              0};
  all.sum = quadOf(vectorOf(all.sum) + vectorOf(more.sum), 0);
}

double spreadOf(const VelocityBounds& bounds) {
  if (!isFinite(vectorOf(bounds.sum))) return std::numeric_limits<double>::infinity();
  return norm(vectorOf(bounds.high) - vectorOf(bounds.low));
}

}  // namespace

double speedSpreadOf(const Slots& slots) {
  VelocityBounds all = emptyBounds(slots);
  for (uint32_t slot = 0; slot < slots.spheres; ++slot) {
    const Quad& velocity = slots.motion[slot].linear;
    include(all, {velocity, velocity, velocity});
  }
  return spreadOf(all);
}

SweepFindings Sweep::run(double elapsed, double next, double nominal, Attention attention) {
  elapsed_ = elapsed, next_ = next, attention_ = attention;
  contacts_.prepare(elapsed, nominal, attention.contacts);
  team_.each([&](int p) { contacts_.pressSides(contacts_.parts()[p]); });
  team_.each([&](int p) { sweep(contacts_.parts()[p], shares_[p]); });

  SweepFindings found;
  VelocityBounds bounds = emptyBounds(slots_);
  for (const Share& share : shares_) {
    include(bounds, share.bounds);
    SteeringTally& all = found.steering;
    all.work += share.steering.work;
    all.dissipated += share.steering.dissipated;
    if (share.steering.fastestTumble > all.fastestTumble) {
      all.fastestTumble = share.steering.fastestTumble, all.tumbler = share.steering.tumbler;
    }
  }
  found.speedSpread = spreadOf(bounds);
  found.contact = contacts_.conclude(found.speedSpread * next);
  if (attention.contacts) {
    state_.maxOverlap = found.contact.maxOverlap;
    for (uint32_t plane = 0; plane < slots_.planes; ++plane) {
      state_.bodies[slots_.ids[slots_.spheres + plane]].contactForce = contacts_.forceOnPlane(plane);
    }
  }
  return found;
}

void Sweep::sweep(Part& part, Share& share) {
  share = {emptyBounds(slots_), {}};
  const Quad gravity = quadOf(model_.gravity, 0);
  const bool isAllWanted = attention_.bodies == Attention::Bodies::All || !state_.angles.empty();
  const uint8_t wanted = attention_.bodies == Attention::Bodies::Watched ? kSteered | kWatched : kSteered;
  for (uint32_t chunk = 0; chunk < part.chunks.size(); ++chunk) {
    const Twin* loads = contacts_.pressChunk(part, chunk);
    const uint32_t begin = part.chunkBegin(chunk), end = part.chunkEnd(chunk);
    const uint8_t roles = part.chunks[chunk].roles;
    if (isAllWanted || (roles & wanted) != 0) {
      for (uint32_t slot = begin; slot < end; ++slot) {
        if (isAllWanted || (slots_.roles[slot] & wanted) != 0) attend(slot, loads[slot - begin], share);
      }
    }
    kernels_.advance(slots_.records(), begin, end, loads, (roles & kOwnMotion) != 0 ? slots_.roles.data() : nullptr,
                     gravity, (elapsed_ + next_) / 2, next_, share.bounds);
  }
}

/// Whatever one sphere needs beyond the kernel: its angle, its steering, and its place in the State.
inline void Sweep::attend(uint32_t slot, const Twin& load, Share& share) {
  const BodyId id = slots_.ids[slot];
  const uint8_t role = slots_.roles[slot];
  const Twin& motion = slots_.motion[slot];
  const double radius = motion.angular.w, perRadius = 1 / radius;
  if (!state_.angles.empty()) state_.angles[id] += vectorOf(motion.angular) * (perRadius * elapsed_);
  const bool isShown = attention_.bodies == Attention::Bodies::All ||
                       (attention_.bodies == Attention::Bodies::Watched && (role & kWatched) != 0);
  if (!isShown && (role & kSteered) == 0) return;

  const double bias = slots_.bias[slot];
  const Vec3 force = vectorOf(load.linear) - Vec3{bias, bias, bias},
             twist = vectorOf(load.angular) - Vec3{bias, bias, bias};
  BodyState now{vectorOf(slots_.position[slot]), {}, {}, force, load.linear.w - bias * slots_.energyScale};
  if ((role & kSteered) != 0) {
    steering_.advance(slot, {force, twist * radius}, elapsed_, next_, now, share.steering);
  } else if ((role & kFixed) == 0) {
    const double half = elapsed_ / 2, inverseMass = motion.linear.w;
    now.velocity = vectorOf(motion.linear) + (force * inverseMass + model_.gravity) * half;
    now.spin = (vectorOf(motion.angular) + twist * (2.5 * inverseMass * half)) * perRadius;
  }
  if (isShown) state_.bodies[id] = now;
}

}  // namespace pawl
