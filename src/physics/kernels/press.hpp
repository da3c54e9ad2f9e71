#pragma once

// The kernel that takes a list of contacts through the law.

#include "physics/kernels/contact_law.hpp"
#include "physics/kernels/separation.hpp"

namespace pawl::PAWL_TARGET {

/// Packets pass through each stage in batches. Short loops let the processor overlap the long chains of square roots
/// and divisions, which one loop over the whole law is too long for.
constexpr size_t kBatch = 8;

template <Reach kReach, bool kIsPlain>
class Press {
 public:
  PAWL_INLINE Press(const ContactSpan& list, const BodyRecords& bodies, const CycleConstants& cycle,
                    ContactTally& tally)
      : list_(list), bodies_(bodies), cycle_(cycle), tally_(tally), perStep_(splat(1 / cycle.step)) {
    if (kIsPlain) list_.grips = nullptr, list_.sharesLaw = true, cycle_.isMeasured = false;
    if (list_.sharesLaw) loadLaws([&](uint32_t) { return list.blocks->law[0]; });
  }

  PAWL_INLINE uint32_t run(uint32_t* parted) {
    uint32_t partedCount = 0;
    Touch batch[kBatch];
    for (size_t begin = 0; begin < list_.count; begin += kBatch * kLanes) {
      const size_t left = (list_.count - begin + kLanes - 1) / kLanes, size = left < kBatch ? left : kBatch;
      for (size_t p = 0; p < size; ++p) locate(batch[p], at(begin + p * kLanes));
      for (size_t p = 0; p < size; ++p) {
        const Packet packet = at(begin + p * kLanes);
        partedCount += findParted(batch[p], packet, parted + partedCount);
        compare(batch[p], packet);
      }
      for (size_t p = 0; p < size; ++p) resist(batch[p], at(begin + p * kLanes));
      for (size_t p = 0; p < size; ++p) apply(batch[p], at(begin + p * kLanes));
    }
    PAWL_UNROLL for (uint32_t l = 0; l < kLanes; ++l) {
      tally_.dissipated += dissipated_[l];
      tally_.shearEnergy += shearEnergy_[l];
      tally_.maxOverlap = max(splat(tally_.maxOverlap), maxOverlap_)[l];
    }
    return partedCount;
  }

 private:
  static constexpr bool kIsWall = kReach == Reach::Wall;

  struct Packet {
    ContactBlock& block;
    size_t index, lane;  // of its first pair, in the list and in the block
  };

  PAWL_INLINE Packet at(size_t index) const { return {list_.blocks[index / kBlock], index, index % kBlock}; }
  PAWL_INLINE uint32_t first(Packet p, uint32_t l) const {
    return slotAt<kReach>(list_.addressing, p.block.first[p.lane + l]);
  }
  PAWL_INLINE uint32_t second(Packet p, uint32_t l) const {
    return slotAt<kReach>(list_.addressing, p.block.second[p.lane + l]);
  }
  PAWL_INLINE Twin& loadAt(uint32_t index) const {
    return list_.loads[kReach == Reach::Near ? index & list_.loadMask : index];
  }

  static PAWL_INLINE Pack read(float (&field)[kBlock], size_t lane) {
    return widen(*reinterpret_cast<FloatPack*>(field + lane));
  }
  static PAWL_INLINE Vec read(double (&field)[3][kBlock], size_t lane) {
    return {packAt(field[0] + lane), packAt(field[1] + lane), packAt(field[2] + lane)};
  }
  static PAWL_INLINE void write(double (&field)[3][kBlock], size_t lane, Vec value) {
    packAt(field[0] + lane) = value.x, packAt(field[1] + lane) = value.y, packAt(field[2] + lane) = value.z;
  }

  template <class Index>
  PAWL_INLINE void loadLaws(Index index) {
    const auto terms = [&](int row) {
      return gather([&](uint32_t l) { return reinterpret_cast<const Row*>(list_.laws + index(l))[row]; });
    };
    law_ = lawOf(terms(0), terms(1), terms(2));
  }

  PAWL_INLINE void switchLaws(Packet p) {
    if (!list_.sharesLaw) loadLaws([&](uint32_t l) { return p.block.law[p.lane + l]; });
  }

  PAWL_INLINE void locate(Touch& t, Packet p) const {
    const Separation apart = separation<kReach>([&](uint32_t l) { return rowOf(bodies_.position[first(p, l)]); },
                                                [&](uint32_t l) { return rowOf(bodies_.position[second(p, l)]); });
    const Pack perBoth = 1 / (kIsWall ? apart.radii : apart.distance * apart.radii);
    t.normal = kIsWall ? apart.offset : apart.offset * (perBoth * apart.radii);
    t.perRadii = kIsWall ? perBoth : perBoth * apart.distance;
    t.radii = apart.radii;
    t.overlap = apart.radii - apart.distance;
    t.lever = apart.distance * t.perRadii;
  }

  /// Lanes past the end of the list repeat a real pair, and are given no overlap.
  PAWL_INLINE uint32_t findParted(Touch& t, Packet p, uint32_t* parted) const {
    unsigned real = (1U << kLanes) - 1;
    if (p.index + kLanes > list_.count) [[unlikely]] {
      real = (1U << (list_.count - p.index)) - 1;
      t.overlap =
          byLane([](uint32_t l) { return l; }) < splat(static_cast<double>(list_.count - p.index)) ? t.overlap : Pack{};
    }
    return appendLanes(parted, p.index, real & ~below(Pack{}, t.overlap));
  }

  PAWL_INLINE void compare(Touch& t, Packet p) {
    const auto both = [&](Quad Twin::* half, Row signs) {
      return gather([&](uint32_t l) {
        const Row own = rowOf(bodies_.motion[first(p, l)].*half);
        return kIsWall && half == &Twin::angular ? own : combine(own, signs, rowOf(bodies_.motion[second(p, l)].*half));
      });
    };
    const QuadPack linear = both(&Twin::linear, Row{-1, -1, -1, 1}), angular = both(&Twin::angular, Row{1, 1, 1, -1});
    t.inverseMass = linear.w;
    t.size = kIsWall ? t.radii + t.radii : t.radii - abs(angular.w);
    t.approach = -dot(linear.v, t.normal);
    t.slip = mulAdd(cross(t.normal, angular.v), t.lever, mulAdd(t.normal, t.approach, linear.v));
    if (below(t.size * (tally_.deepest * (1 - 0x1p-40)), t.overlap) != 0) [[unlikely]]
      noteDepth(t, p);
  }

  PAWL_INLINE void noteDepth(const Touch& t, Packet p) {
    for (uint32_t l = 0; l < kLanes; ++l) {
      const double share = t.overlap[l] / t.size[l];
      if (share > tally_.deepest) tally_.deepest = share, tally_.deepestPair = p.index + l;
    }
  }

  PAWL_INLINE void resist(Touch& t, Packet p) {
    switchLaws(p);
    t.stiffness = packAt(p.block.stiffness + p.lane);
    t.depth = t.overlap;
    if (cycle_.hasAutomatic)
      tally_.isStrained |= discountOffset(t, law_, read(p.block.offset, p.lane), read(p.block.softness, p.lane));
    if (list_.grips == nullptr) {
      pressNormally(t, law_, read(p.block.damping, p.lane), cycle_, perStep_);
      rub(t, read(p.block.shear, p.lane), law_, cycle_);
      return;
    }
    GripBlock& grip = list_.grips[p.index / kBlock];
    dissipated_ += resistFully(t, law_, read(p.block.damping, p.lane), read(p.block.shear, p.lane),
                               packAt(grip.breakaway + p.lane), packAt(grip.peak + p.lane), cycle_, perStep_,
                               [&](uint32_t l) { return list_.laws[p.block.law[p.lane + l]].frictionCurve; });
  }

  PAWL_INLINE void apply(const Touch& t, Packet p) {
    const Vec shear = t.trial * t.share, springGain = (shear - t.spring) * t.relaxation, spring = t.spring + springGain;
    dissipated_ = mulAdd(lostPower(t, shear, springGain, cycle_), splat(cycle_.elapsed), dissipated_);
    write(p.block.shear, p.lane, spring);

    const Vec torque = cross(t.normal, shear) * t.lever;
    Vec onFirst = torque, onSecond = torque;
    Pack springs = dot(spring, spring), energy{};
    if (list_.grips != nullptr || cycle_.isMeasured) switchLaws(p);
    if (list_.grips != nullptr) springs += resistRolling(t, p, onFirst, onSecond);
    if (cycle_.isMeasured) {
      const Pack shearEnergy = springs / max(t.shearStiffness + t.shearStiffness, splat(kTiny));
      energy =
          untied((normalEnergy(t, law_, read(p.block.offset, p.lane), read(p.block.softness, p.lane)) + shearEnergy) *
                 (kIsWall ? 1.0 : 0.5));
      shearEnergy_ += shearEnergy;
      maxOverlap_ = max(maxOverlap_, t.overlap);
    }

    const uint32_t *firsts = p.block.first + p.lane, *seconds = p.block.second + p.lane;
    Twin *a[kLanes], *b[kLanes];
    PAWL_UNROLL for (uint32_t l = 0; l < kLanes; ++l) a[l] = &loadAt(firsts[l]), b[l] = &loadAt(seconds[l]);
    scatter({untied(mulAdd(t.normal, t.push, -shear)), energy}, [&](uint32_t l, Row row) {
      rowOf(a[l]->linear) += row;
      if (cycle_.isMeasured && list_.forces != nullptr) rowOf(list_.forces[p.index + l]) = row;
      if (!kIsWall) rowOf(b[l]->linear) -= cycle_.isMeasured ? withLastNegated(row) : row;
    });
    scatter({untied(onFirst), Pack{}}, [&](uint32_t l, Row row) {
      rowOf(a[l]->angular) += row;
      if (!kIsWall && list_.grips == nullptr) rowOf(b[l]->angular) += row;
    });
    if (kIsWall || list_.grips == nullptr) return;
    scatter({untied(onSecond), Pack{}}, [&](uint32_t l, Row row) { rowOf(b[l]->angular) += row; });
  }

  /// Adds rolling friction to the torques, which are per radius. Returns its spring as a squared force.
  PAWL_INLINE Pack resistRolling(const Touch& t, Packet p, Vec& onFirst, Vec& onSecond) {
    const QuadPack a = gather([&](uint32_t l) { return rowOf(bodies_.motion[first(p, l)].angular); });
    const QuadPack b = gather([&](uint32_t l) { return rowOf(bodies_.motion[second(p, l)].angular); });
    const Pack perFirst = 1 / a.w, perSecond = kIsWall ? Pack{} : 1 / b.w, curvature = perFirst + perSecond;
    const Vec spin = a.v * perFirst - b.v * perSecond;
    auto& stored = list_.grips[p.index / kBlock].roll;
    const Vec before = read(stored, p.lane);
    Vec spring = before;
    const Vec torque = roll(t, spring, spin, kIsWall ? a.w : a.w * b.w * t.perRadii, law_, cycle_);
    write(stored, p.lane, spring);
    dissipated_ += dot(mulAdd(spring - before, splat(-0.5), torque), spin) * cycle_.elapsed;
    onFirst = onFirst - torque * perFirst;
    onSecond = onSecond + torque * perSecond;
    return dot(spring, spring) * curvature * curvature;
  }

  ContactSpan list_;
  BodyRecords bodies_;
  CycleConstants cycle_;
  ContactTally& tally_;
  Pack perStep_, dissipated_{}, shearEnergy_{}, maxOverlap_{};
  Law law_{};
};

inline uint32_t press(const ContactSpan& list, const BodyRecords& bodies, const CycleConstants& cycle,
                      ContactTally& tally, uint32_t* parted) {
  // The commonest case is compiled on its own, without the branches for the others.
  if (list.addressing.slots == nullptr && list.sharesLaw && list.grips == nullptr && !cycle.isMeasured) {
    return Press<Reach::Near, true>(list, bodies, cycle, tally).run(parted);
  }
  return withReach(list.addressing,
                   [&]<Reach kReach>() { return Press<kReach, false>(list, bodies, cycle, tally).run(parted); });
}

}  // namespace pawl::PAWL_TARGET
