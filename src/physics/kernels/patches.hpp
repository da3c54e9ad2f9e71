#pragma once

// The contact of solids: following spots, and taking patches through the law. A last packet that is not full repeats
// its last record, which does no harm as nothing here is added up.

#include <cstddef>

#include "physics/kernels/contact_law.hpp"
#include "physics/kernels/patch_records.hpp"

namespace pawl::PAWL_TARGET {

/// One field of a packet of links, as rows of the records that it points to.
template <class Links, class Pointer>
struct Records {
  const Links* links;
  uint32_t last;
  Pointer Links::* field;

  PAWL_INLINE Pointer at(uint32_t l) const { return links[l < last ? l : last].*field; }
  /// The four numbers from this byte on.
  PAWL_INLINE QuadPack operator[](size_t offset) const {
    return gather([&](uint32_t l) {
      Row row;
      __builtin_memcpy(&row, reinterpret_cast<const char*>(at(l)) + offset, sizeof row);
      return row;
    });
  }
  PAWL_INLINE void write(size_t offset, Vec v, Pack w) const {
    scatter({v, w},
            [&](uint32_t l, Row row) { __builtin_memcpy(reinterpret_cast<char*>(at(l)) + offset, &row, sizeof row); });
  }
};

template <class Links, class Pointer>
PAWL_INLINE Records<Links, Pointer> recordsOf(const Links* links, uint32_t begin, uint32_t count,
                                              Pointer Links::* field) {
  return {links + begin, count - 1 - begin, field};
}

using MoverAt = MoverRows<Triple>;
using PatchAt = PatchRows<Triple>;
using PressureAt = PressureRows<Triple>;
constexpr size_t kRow = sizeof(Row);
constexpr Vec kZero{Pack{}, Pack{}, Pack{}};

PAWL_INLINE Vec select(Mask mask, Vec a, Vec b) { return {mask ? a.x : b.x, mask ? a.y : b.y, mask ? a.z : b.z}; }

struct PoseLanes {
  Vec origin, x, y, z;

  explicit PAWL_INLINE PoseLanes(const auto& mover) {
    const QuadPack a = mover[0], b = mover[kRow], c = mover[2 * kRow];
    origin = a.v, x = {a.w, b.v.x, b.v.y}, y = {b.v.z, b.w, c.v.x}, z = {c.v.y, c.v.z, c.w};
  }
  PAWL_INLINE Vec turn(Vec v) const { return mulAdd(x, v.x, mulAdd(y, v.y, z * v.z)); }
};

struct TensorLanes {
  Vec diagonal, products;

  PAWL_INLINE Vec operator*(Vec v) const {
    return {dot({diagonal.x, products.x, products.y}, v), dot({products.x, diagonal.y, products.z}, v),
            dot({products.y, products.z, diagonal.z}, v)};
  }
  /// Of a scatter S in a plane: the part of `v` along which it has some extent, S (S + e)^-1 v for a small e.
  PAWL_INLINE Vec within(Vec v) const {
    const Pack trace = diagonal.x + diagonal.y + diagonal.z, small = 1e-3 * trace;
    const Pack determinant = max(0.5 * (trace * trace - dot(diagonal, diagonal)) - dot(products, products), Pack{});
    return mulAdd(v, determinant, *this * v * small) * (1 / mulAdd(small, trace + small, determinant));
  }
};

/// How fast a moment turns a body about itself, times its size.
PAWL_INLINE Pack turningOf(const auto& mover, Vec moment) {
  const TensorLanes mobility{mover[offsetof(MoverAt, mobilityDiagonal)].v,
                             mover[offsetof(MoverAt, mobilityProducts)].v};
  return dot(moment, mobility * moment);
}

/// See Spot for its rows.
inline void locateSpots(const SpotLinks* links, uint32_t count, double* places) {
  for (uint32_t k = 0; k < count; k += kLanes) {
    const auto spot = recordsOf(links, k, count, &SpotLinks::spot);
    const PoseLanes a(recordsOf(links, k, count, &SpotLinks::a)), b(recordsOf(links, k, count, &SpotLinks::b));
    const auto [inA, radii] = spot[0];
    const auto [inB, arm] = spot[kRow];
    const auto [direction, sense] = spot[2 * kRow];
    const auto [lineOfA, owner] = spot[3 * kRow];
    const Mask isOfA = owner == 1, areLines = owner == 2, isPlane = sense == 0;
    const Vec coreA = a.origin + a.turn(inA), coreB = b.origin + b.turn(inB), apart = coreA - coreB;
    const Vec held = select(isOfA, a.turn(direction), b.turn(direction)), line = a.turn(lineOfA);
    const Vec joining = select(areLines, cross(line, held), mulAdd(held, -dot(apart, held), apart));
    const Vec normal = select(isPlane, held, joining * (sense / root(dot(joining, joining) + 1e-300)));
    const Pack depth = radii - dot(apart, normal), reach = mulAdd(depth, splat(-0.5), arm);
    Vec core = select(isOfA, coreB, coreA);
    if (below(splat(1), owner) != 0) {  // the point of A's line that is nearest to B's
      const Vec aside = cross(normal, held);
      core = select(areLines, mulAdd(line, -dot(apart, aside) / dot(line, aside), coreA), core);
    }
    Row* out = reinterpret_cast<Row*>(places) + size_t{2} * k;
    scatter({mulAdd(normal, isOfA ? reach : -reach, core), depth}, [&](size_t l, Row row) { out[2 * l] = row; });
    scatter({normal, Pack{}}, [&](size_t l, Row row) { out[2 * l + 1] = row; });
  }
}

inline void movePatches(const PressureLinks* links, uint32_t count) {
  for (uint32_t k = 0; k < count; k += kLanes) {
    const auto p = recordsOf(links, k, count, &PressureLinks::pressure);
    const auto a = recordsOf(links, k, count, &PressureLinks::a), b = recordsOf(links, k, count, &PressureLinks::b);
    const auto budget = recordsOf(links, k, count, &PressureLinks::budget);
    const Vec point = p[offsetof(PressureAt, point)].v, normal = p[offsetof(PressureAt, normal)].v;
    const Vec armA = point - a[0].v, armB = point - b[0].v, turnA = cross(armA, normal), turnB = cross(armB, normal);
    const QuadPack ofA = a[offsetof(MoverAt, velocity)], ofB = b[offsetof(MoverAt, velocity)];
    const Vec spinA = a[offsetof(MoverAt, spin)].v, spinB = b[offsetof(MoverAt, spin)].v;
    const Vec centres = ofA.v - ofB.v + p[offsetof(PressureAt, drift)].v,
              velocity = centres + cross(spinA, armA) - cross(spinB, armB);
    p.write(offsetof(PressureAt, velocity), velocity, -dot(velocity, normal));
    p.write(offsetof(PressureAt, turnA), turnA, ofA.w + ofB.w + turningOf(a, turnA) + turningOf(b, turnB));
    p.write(offsetof(PressureAt, turnB), turnB,
            dot(budget[0].v, centres) + dot(budget[offsetof(BudgetRows<Triple>, momentOnA)].v, spinA) +
                dot(budget[offsetof(BudgetRows<Triple>, momentOnB)].v, spinB));
  }
}

/// The spheres' law, with twisting and rocking added.
class PatchPress {
 public:
  PAWL_INLINE PatchPress(const PressureLinks* links, uint32_t count, const CycleConstants& cycle)
      : links_(links), count_(count), cycle_(cycle) {}

  /// True if an automatic stiffness has proved too soft.
  PAWL_INLINE bool run() {
    constexpr uint32_t kTogether = 4;  // packets, whose chains of roots and divisions then overlap
    Rub batch[kTogether];
    for (uint32_t begin = 0; begin < count_; begin += kTogether * kLanes) {
      const uint32_t end = count_ - begin < kTogether * kLanes ? count_ : begin + kTogether * kLanes;
      for (uint32_t k = begin; k < end; k += kLanes) prepare(batch[(k - begin) / kLanes], k);
      for (uint32_t k = begin; k < end; k += kLanes) resist(batch[(k - begin) / kLanes], k);
      for (uint32_t k = begin; k < end; k += kLanes) apply(batch[(k - begin) / kLanes], k);
    }
    return isStrained_;
  }

 private:
  struct Rub : Touch {
    Law law;
    Vec facing, spin;
    TensorLanes scatter;
    Pack arm, twistArm;  // the spots' root-mean-square distance from the point, and friction's
    Pack ownStiffness, spread, part, dampingScale, damping, dented;
  };

  template <class Pointer>
  PAWL_INLINE auto at(uint32_t k, Pointer PressureLinks::* field) const {
    return recordsOf(links_, k, count_, field);
  }

  /// Twisting counts as slip along the normal, so that one limit of friction covers both. The law is therefore given no
  /// normal, and the spring is turned into the new one here.
  PAWL_INLINE void prepare(Rub& t, uint32_t k) const {
    const auto p = at(k, &PressureLinks::pressure), patch = at(k, &PressureLinks::patch);
    const Vec normal = p[offsetof(PressureAt, normal)].v;
    const auto [velocity, approach] = p[offsetof(PressureAt, velocity)];
    const QuadPack diagonal = p[offsetof(PressureAt, scatterDiagonal)],
                   products = p[offsetof(PressureAt, scatterProducts)];
    const auto [shear, stiffness] = patch[offsetof(PatchAt, shear)];
    const auto [facing, spread] = patch[offsetof(PatchAt, facing)];
    t.normal = kZero, t.facing = normal, t.scatter = {diagonal.v, products.v}, t.part = diagonal.w;
    t.overlap = t.depth = p[offsetof(PressureAt, point)].w * products.w, t.approach = approach;
    t.inverseMass = p[offsetof(PressureAt, turnA)].w, t.ownStiffness = stiffness, t.spread = spread;
    const Vec spinA = at(k, &PressureLinks::a)[offsetof(MoverAt, spin)].v;
    t.spin = spinA - at(k, &PressureLinks::b)[offsetof(MoverAt, spin)].v;
    t.arm = root(max(diagonal.v.x + diagonal.v.y + diagonal.v.z, Pack{})), t.twistArm = t.arm * spread;
    t.slip = mulAdd(normal, mulAdd(dot(t.spin, normal), t.twistArm, approach), velocity);
    const Pack twist = dot(shear, facing);
    const Vec sideways = mulAdd(facing, -twist, shear);
    const Vec arm = p[offsetof(PressureAt, point)].v - at(k, &PressureLinks::a)[0].v;
    const auto [lastArm, lastTwistArm] = patch[offsetof(PatchAt, arm)];
    patch.write(offsetof(PatchAt, arm), arm, t.twistArm);
    t.spring = mulAdd(normal, -dot(sideways, normal), sideways);
    if (below(Pack{}, t.arm) != 0) {
      // What sticks stays where it is as the centre of pressure moves, or rocking would drive twisting. Neither that
      // nor a change of the arm may add to the spring's energy.
      const Vec shift = t.scatter.within(arm - mulAdd(cross(spinA, lastArm), splat(cycle_.elapsed), lastArm));
      const Pack moved = (twist * min(lastTwistArm, t.twistArm) - dot(normal, cross(shift, sideways))) / t.twistArm;
      const Vec twisted = mulAdd(normal, lastTwistArm > 0 ? moved : lastTwistArm < 0 ? twist : Pack{}, t.spring);
      t.spring = select(t.arm > 0, twisted * shareWithin(root(dot(shear, shear)), twisted), t.spring);
    }
    t.size = p[offsetof(PressureAt, drift)].w;
    const auto laws = at(k, &PressureLinks::law);
    t.law = lawOf(laws[0], laws[kRow], laws[2 * kRow]), t.dampingScale = laws[3 * kRow].w;
    t.damping = t.dampingScale * root(stiffness / t.inverseMass);
  }

  PAWL_INLINE void resist(Rub& t, uint32_t k) {
    const auto patch = at(k, &PressureLinks::patch);
    const Pack perStep = splat(1 / cycle_.step), damping = t.damping * t.part;
    patch.write(offsetof(PatchAt, overlap), {t.overlap, t.approach, t.inverseMass}, t.damping);
    t.stiffness = t.ownStiffness, t.dented = Pack{};
    QuadPack history{};
    if (cycle_.hasAutomatic || cycle_.hasGrips) history = patch[offsetof(PatchAt, offset)];
    if (cycle_.hasAutomatic) isStrained_ |= discountOffset(t, t.law, history.v.x, history.v.y);
    t.stiffness *= t.part;
    if (!cycle_.hasGrips) {
      pressNormally(t, t.law, damping, cycle_, perStep);
      rub(t, t.spring, t.law, cycle_);
      return;
    }
    t.dented = resistFully(t, t.law, damping, t.spring, history.v.z, history.w, cycle_, perStep,
                           [&](uint32_t l) { return at(k, &PressureLinks::law).at(l)->frictionCurve; });
    patch.write(offsetof(PatchAt, offset), history.v, history.w);
  }

  /// The dashpots of the spots also damp rocking, each in proportion to its share, but never so that one would pull.
  PAWL_INLINE Vec rockingMoment(const Rub& t, uint32_t k) const {
    if (below(Pack{}, t.arm) == 0) return kZero;
    const Vec tilting = cross(t.facing, t.spin), moment = cross(t.scatter * tilting, t.facing);
    const Pack power = dot(moment, t.spin),
               turning = turningOf(at(k, &PressureLinks::a), moment) + turningOf(at(k, &PressureLinks::b), moment);
    const Pack squared = min(t.dampingScale * t.dampingScale * t.stiffness * t.part * power / turning,
                             (t.push * t.arm) * (t.push * t.arm) / dot(moment, moment));
    // A strip that is narrow against the body is a round one's, cut into facets, and it rolls freely.
    const Pack breadth = power / mulAdd(dot(tilting, tilting), 0.002 * t.size * t.size, power);
    return select((t.arm > 0) & (power > 0) & (turning > 0), moment * (root(squared) * breadth), kZero);
  }

  PAWL_INLINE void apply(const Rub& t, uint32_t k) const {
    const auto p = at(k, &PressureLinks::pressure), patch = at(k, &PressureLinks::patch);
    const Vec shear = t.trial * t.share, gain = (shear - t.spring) * t.relaxation, spring = t.spring + gain;
    patch.write(offsetof(PatchAt, shear), spring, t.ownStiffness),
        patch.write(offsetof(PatchAt, facing), t.facing, t.spread);
    const Pack twisting = dot(shear, t.facing);
    const Vec force = mulAdd(t.facing, t.push + twisting, -shear), rocking = rockingMoment(t, k);
    Vec couple = mulAdd(t.facing, twisting * t.twistArm, rocking);  // against A's spin
    Pack lost = mulAdd(lostPower(t, shear, gain, cycle_) + dot(rocking, t.spin), splat(cycle_.elapsed), t.dented);
    // Work on the shear spring is not lost, and only half of what is goes to the pair's credit, so that motion dies.
    const Pack heat = mulAdd(lost, t.shearStiffness, -dot(mulAdd(gain, splat(0.5), t.spring), gain));
    const Pack credit = max(heat, Pack{}) * (0.5 * t.part) / max(t.stiffness * t.shearStiffness, splat(kTiny));
    Pack springs = dot(spring, spring), energy{};
    if (cycle_.hasGrips) {
      const auto [before, radius] = patch[offsetof(PatchAt, roll)];
      Vec rolled = before;
      const Vec torque = roll(t, rolled, t.spin, radius, t.law, cycle_);
      patch.write(offsetof(PatchAt, roll), rolled, radius);
      couple = couple + torque, springs += dot(rolled, rolled) / (radius * radius);
      lost += dot(mulAdd(rolled - before, splat(-0.5), torque), t.spin) * cycle_.elapsed;
    }
    if (cycle_.isMeasured) {
      const Pack shearEnergy = springs / max(t.shearStiffness + t.shearStiffness, splat(kTiny));
      const Vec history = patch[offsetof(PatchAt, offset)].v;
      energy = normalEnergy(t, t.law, history.x, history.y) + shearEnergy;
      p.write(offsetof(PressureAt, shearEnergy), {shearEnergy, Pack{}, Pack{}}, Pack{});
    }
    const Vec point = p[offsetof(PressureAt, point)].v;
    p.write(offsetof(PressureAt, force), force, energy);
    p.write(offsetof(PressureAt, momentOnA), cross(point - at(k, &PressureLinks::a)[0].v, force) - couple, credit);
    p.write(offsetof(PressureAt, momentOnB), couple - cross(point - at(k, &PressureLinks::b)[0].v, force), lost);
  }

  const PressureLinks* links_;
  uint32_t count_;
  CycleConstants cycle_;
  bool isStrained_ = false;
};

inline bool pressPatches(const PressureLinks* links, uint32_t count, const CycleConstants& cycle) {
  return PatchPress(links, count, cycle).run();
}

}  // namespace pawl::PAWL_TARGET
