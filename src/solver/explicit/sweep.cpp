#include "solver/explicit/sweep.hpp"

#include <algorithm>
#include <limits>

#include "physics/solids/solid_contacts.hpp"

namespace pawl {
namespace {

constexpr double kSwing = 2.02;  // two solids may turn towards each other, and tumbling may speed them up a little

void include(VelocityBounds& all, const VelocityBounds& more) {
  all.low = {std::min(all.low.x, more.low.x), std::min(all.low.y, more.low.y), std::min(all.low.z, more.low.z), 0};
  all.high = {std::max(all.high.x, more.high.x), std::max(all.high.y, more.high.y), std::max(all.high.z, more.high.z),
              0};
  all.sum = quadOf(vectorOf(all.sum) + vectorOf(more.sum), 0);
}

/// With the planes alone, which the kernel does not move.
void restart(VelocityBounds& bounds, const Slots& slots) {
  const double edge = slots.ids.empty() ? 0 : std::numeric_limits<double>::infinity();
  bounds = {{edge, edge, edge, 0}, {-edge, -edge, -edge, 0}, {}};
  for (uint32_t slot = slots.spheres; slot < slots.ids.size(); ++slot) {
    const Quad& velocity = slots.motion[slot].linear;
    include(bounds, {velocity, velocity, {}});
  }
}

double spreadOf(const VelocityBounds& bounds) {
  if (!isFinite(vectorOf(bounds.sum))) return std::numeric_limits<double>::infinity();
  return norm(vectorOf(bounds.high) - vectorOf(bounds.low));
}

}  // namespace

double speedSpreadOf(const Slots& slots) {
  VelocityBounds all;
  restart(all, slots);
  double tip = 0;
  for (uint32_t slot = 0; slot < slots.spheres; ++slot) {
    const Quad& velocity = slots.motion[slot].linear;
    include(all, {velocity, velocity, velocity});
    if ((slots.roles[slot] & kSolid) != 0) tip = std::max(tip, norm(vectorOf(slots.motion[slot].angular)));
  }
  return spreadOf(all) + tip;
}

SweepFindings Sweep::run(double elapsed, double next, double nominal, Attention attention) {
  elapsed_ = elapsed, next_ = next, attention_ = attention;
  if (SolidContacts* solids = contacts_.solids()) {  // their contacts depend on how they have turned
    team_.eachRange(solids->movers(), [&](int, uint32_t begin, uint32_t end) { turn(*solids, begin, end); });
  }
  contacts_.prepare(elapsed, nominal, attention.contacts, attention.listsContacts);
  team_.each([&](int p) { contacts_.pressSides(contacts_.parts()[p]); });
  team_.each([&](int p) { sweep(contacts_.parts()[p], shares_[p]); });

  Share& all = shares_[0];
  for (const Share& share : std::span(shares_).subspan(1)) {
    include(all.bounds, share.bounds);
    all.steering.work += share.steering.work;
    all.steering.dissipated += share.steering.dissipated;
    all.steering.fastestTip = std::max(all.steering.fastestTip, share.steering.fastestTip);
    if (share.steering.fastestTumble > all.steering.fastestTumble) {
      all.steering.fastestTumble = share.steering.fastestTumble, all.steering.tumbler = share.steering.tumbler;
    }
  }
  const double spread = spreadOf(all.bounds), swing = kSwing * all.steering.fastestTip;
  const SweepFindings found{.contact = contacts_.conclude(spread * next, swing * next),
                            .steering = all.steering,
                            .speedSpread = spread + all.steering.fastestTip};
  if (attention.contacts) {
    state_.maxOverlap = found.contact.maxOverlap;
    for (uint32_t plane = 0; plane < slots_.planes; ++plane) {
      state_.bodies[slots_.ids[slots_.spheres + plane]].contactForce = contacts_.forceOnPlane(plane);
    }
  }
  return found;
}

void Sweep::turn(SolidContacts& solids, uint32_t begin, uint32_t end) {
  for (uint32_t first = begin; first < end; first += Steering::kBatch) {
    const uint32_t last = std::min(end, first + Steering::kBatch);
    std::array<uint32_t, Steering::kBatch> slots;
    size_t count = 0;
    for (uint32_t k = first; k < last; ++k) {
      slots[count] = solids.slotOfMover(k);
      count += (slots_.roles[slots[count]] & (kWired | kSolid)) == kSolid ? 1 : 0;
    }
    steering_.turnAll(std::span(slots).first(count), elapsed_);
    solids.follow(first, last);
  }
}

void Sweep::sweep(Part& part, Share& share) {
  restart(share.bounds, slots_);
  share.steering = {};
  for (uint32_t chunk = 0; chunk < part.chunks.size(); ++chunk) {
    const Twin* loads = contacts_.pressChunk(part, chunk);
    const uint32_t begin = part.chunkBegin(chunk), end = part.chunkEnd(chunk);
    const uint8_t roles = part.chunks[chunk].roles;
    for (uint32_t slot = begin; slot < end && (!state_.angles.empty() || (roles & kTurning) != 0); ++slot) {
      if ((slots_.roles[slot] & (kWired | kSolid)) == 0) steering_.turn(slot, elapsed_);  // the others have turned
    }
    // Showing a whole chunk costs less than picking out what is watched.
    const bool isShown = attention_.bodies == Attention::Bodies::All ||
                         (attention_.bodies == Attention::Bodies::Watched && (roles & kWatched) != 0);
    if (isShown) {
      static_assert(sizeof(BodyState) == Showcase::kStride * sizeof(double));
      kernels_.show(slots_.records(roles), begin, end, loads, elapsed_ / 2,
                    {&state_.bodies[0].position.x, slots_.ids.data()});
    }
    for (uint32_t slot = begin; slot < end && (roles & kSteered) != 0; ++slot) {
      if ((slots_.roles[slot] & kSteered) != 0) steer(slot, loads[slot - begin], isShown, share);
    }
    kernels_.advance(slots_.records(roles), begin, end, loads, (elapsed_ + next_) / 2, next_, share.bounds);
  }
}

void Sweep::steer(uint32_t slot, const Twin& load, bool isShown, Share& share) {
  const Vec3 bias = Vec3{1, 1, 1} * slots_.bias[slot];
  const Load contact{vectorOf(load.linear) - bias, (vectorOf(load.angular) - bias) * slots_.radius(slot)};
  steering_.advance(slot, contact, elapsed_, next_, isShown ? &state_.bodies[slots_.ids[slot]] : nullptr,
                    share.steering);
}

}  // namespace pawl
