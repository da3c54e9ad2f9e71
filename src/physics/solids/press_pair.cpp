// A group of spots acts as one contact at its centre of pressure, where each spot bears in proportion to its depth.
// So a pair has its stiffness however many spots touch, and a face still resists tilting.

#define PAWL_TARGET single
#define PAWL_LANES 1

#include "physics/contact/tuning.hpp"
#include "physics/kernels/contact_law.hpp"
#include "physics/solids/mobility.hpp"
#include "physics/solids/solid_pair.hpp"

namespace pawl {
namespace {

/// A patch that touches.
struct Pressure {
  Patch* patch;
  const SpotGroup* group;
  Vec3 point, normal;
  double depth;
  Tensor scatter;  // of the spots that touch, about the point
  uint32_t spots;
  Vec3 armA, armB, velocity;  // the last is A's against B's
  double share = 1, inverseMass = 0;
};

double mobilityOf(const Mover& a, const Mover& b, Vec3 force, Vec3 momentA, Vec3 momentB) {
  return (a.inverseMass + b.inverseMass) * dot(force, force) + dot(momentA, a.mobility * momentA) +
         dot(momentB, b.mobility * momentB);
}

Vec3 beltOf(const Mover& body, Vec3 arm) {
  if (body.belt == nullptr) return {};
  return body.frame.axes * body.belt->surfaceVelocity + cross(body.frame.axes * body.belt->surfaceSpin, arm);
}

class PairPress {
 public:
  PairPress(SolidPair& pair, const Mover& a, const Mover& b, const ContactLaw& law, const SolidCycle& cycle, Part& part)
      : pair_(pair), a_(a), b_(b), law_(law), cycle_(cycle), part_(part) {}

  PairLoads run(bool isListed) {
    constexpr size_t kFew = 4;
    const std::span<const SpotGroup> groups = pair_.manifold.groups();
    alignas(Pressure) std::byte few[kFew * sizeof(Pressure)];  // not cleared, which would cost as much as filling it
    std::vector<Pressure> many(groups.size() > kFew ? groups.size() : 0);
    Pressure* const first = many.empty() ? reinterpret_cast<Pressure*>(few) : many.data();
    size_t count = 0;
    loads_.gap = std::numeric_limits<double>::infinity();
    for (size_t k = 0; k < groups.size(); ++k) {
      const uint32_t begin = k > 0 ? groups[k - 1].end : 0;
      Patch& patch = pair_.patches[k];
      if (!patch.isMuted && gather(pair_.manifold.spots().subspan(begin, groups[k].end - begin), first[count])) {
        first[count].patch = &patch, first[count++].group = &groups[k];
      } else {
        patch.contact.stiffness = 0;
      }
    }
    if (count == 0) {
      pair_.budget = {};
      return loads_;
    }
    const std::span touching(first, count);
    share(touching);
    const double scale = afford(touching);
    for (const Pressure& pressure : touching) press(pressure, scale, isListed);
    part_.found.contacts += count, loads_.gap = 0;
    return loads_;
  }

 private:
  [[gnu::always_inline]] bool gather(std::span<const Spot> spots, Pressure& p) {
    double total = 0, depth = 0;
    Vec3 origin, offset, normal;
    Tensor scatter;
    uint32_t count = 0;
    for (const Spot& spot : spots) {
      const Spot::Place place = spot.locate(a_.frame, b_.frame);
      loads_.gap = std::min(loads_.gap, -place.depth);
      if (!(place.depth > 0)) continue;
      const double weight = spot.weight * place.depth;
      total += weight, depth += weight * place.depth, normal += place.normal * weight;
      if (count++ == 0) {
        origin = place.point;
      } else {
        offset += (place.point - origin) * weight, scatter = scatter + Tensor::outer(place.point - origin) * weight;
      }
    }
    if (count == 0) return false;
    const double perTotal = 1 / total;
    offset = offset * perTotal;
    p.point = origin + offset, p.depth = depth * perTotal, p.spots = count, p.share = 1;
    p.normal = normal * (count > 1 ? 1 / norm(normal) : perTotal);
    if (count > 1) p.scatter = scatter * perTotal + Tensor::outer(offset) * -1;
    p.armA = p.point - a_.frame.origin, p.armB = p.point - b_.frame.origin;
    p.velocity = a_.velocity - b_.velocity + cross(a_.spin, p.armA) - cross(b_.spin, p.armB);
    return true;
  }

  /// Patches that face much the same way share the stiffness by their depths, as spots do, and strike the mass that
  /// they move together.
  [[gnu::always_inline]] void share(std::span<Pressure> all) const {
    if (all.size() == 1) {
      Pressure& p = all[0];
      p.inverseMass = mobilityOf(a_, b_, p.normal, cross(p.armA, p.normal), cross(p.armB, p.normal));
      return;
    }
    for (Pressure& p : all) {
      double total = 0;
      Vec3 force, momentA, momentB;
      for (const Pressure& other : all) {
        const double weight = square(std::max(dot(p.normal, other.normal), 0.0)) * other.depth;
        const Vec3 push = other.normal * weight;
        total += weight, force += push, momentA += cross(other.armA, push), momentB += cross(other.armB, push);
      }
      p.share = p.depth / total, p.inverseMass = mobilityOf(a_, b_, force, momentA, momentB) / square(total);
    }
  }

  /// Sharing by depth is not the gradient of a potential, and new spots may be a little deeper than the old. So the
  /// overlap counts only as far as work has paid for it, with what the pair has dissipated: it never creates energy.
  /// Returns the share that counts. The work is taken by the trapezoidal rule, as the integrator takes it.
  [[gnu::always_inline]] double afford(std::span<const Pressure> all) {
    Budget& budget = pair_.budget;
    const double half = cycle_.constants.elapsed / 2;
    const auto workOf = [&](const Budget& loads) {
      return -half * (dot(loads.onA.force, a_.velocity - b_.velocity) + dot(loads.onA.moment, a_.spin) +
                      dot(loads.momentOnB, b_.spin));
    };
    const double saved = budget.energy + workOf(budget);
    Budget wanted;
    for (const Pressure& p : all) {
      const Vec3 push = p.normal * (p.share * p.depth);
      wanted.energy += p.share * square(p.depth) / 2;
      wanted.onA += {push, cross(p.armA, push)}, wanted.momentOnB -= cross(p.armB, push);
    }
    const double work = workOf(wanted), needed = wanted.energy;
    if (cycle_.isStarting || needed <= saved + work) {
      budget = wanted, budget.energy = cycle_.isStarting ? needed : std::min(saved + work, 4 * needed);
      return 1;
    }
    const double scale =
        std::clamp((work + std::sqrt(work * work + 4 * needed * std::max(saved, 0.0))) / (2 * needed), 0.0, 1.0);
    budget = {needed * scale * scale, wanted.onA * scale, wanted.momentOnB * scale};
    return scale;
  }

  double effectiveRadius(const Pressure& p) const {
    const double size = pair_.couple.size, curvature = p.group->curvature;
    return curvature == 0 ? size / 2 : 1 / std::max(curvature, 0.1 / size);
  }

  void admit(const Pressure& p, double overlap, double approach, Vec3 slip) const {
    Contact& contact = p.patch->contact;
    const double headOn = a_.inverseMass + b_.inverseMass;
    const bool isNew = !std::exchange(p.patch->isStale, false) || !p.patch->isTouching();
    if (isNew) contact = {};
    contact.offset = contact.softness = 0;
    contact.stiffness =
        law_.stiffnessOf(law_.isHertz() ? effectiveRadius(p) : pair_.couple.size / 2, 0, headOn, cycle_.design);
    noteImpact(part_.found.haste, law_, contact.stiffness * ringingMobility(headOn, p.inverseMass),
               contact.stiffness * p.inverseMass, std::max(approach, 0.0), pair_.ids());
    if (cycle_.isStarting) excusePlacement(contact, law_, overlap, pair_.couple.size);
    if (isNew && law_.terms.staticFriction > law_.terms.friction &&
        norm(slip) > law_.terms.staticFriction * std::max(approach, 0.0))
      contact.grip.breakaway = 1;
  }

  /// Spots lie on a patch's rim. Where the surfaces touch within it too, friction has a shorter arm: 1/2 of theirs for
  /// a line, 0.54 for a square and 2/3 for a disc.
  double spreadOf(const Pressure& p) const {
    const auto holds = [&](const Surface* surface, const Mover& body) {
      const double range = 2 * p.depth + 1e-3 * pair_.couple.size;
      return surface == nullptr || surface->isConvex() || surface->isWithin(body.frame.locate(p.point), range);
    };
    return !holds(pair_.couple.a, a_) || !holds(pair_.couple.b, b_) ? 1
           : p.spots == 2                                           ? 0.5
           : p.spots <= 4                                           ? 0.54
                                                                    : 2.0 / 3;
  }

  /// The dashpots of the spots also damp rocking, each in proportion to its share, but never so that one would pull.
  Vec3 rockingMoment(const Pressure& p, const single::Touch& t, Vec3 spin, double arm) const {
    const Vec3 moment = cross(p.scatter * cross(p.normal, spin), p.normal);
    const double power = dot(moment, spin), turning = mobilityOf(a_, b_, {}, moment, moment);
    if (!(power > 0 && turning > 0)) return {};
    const double damping = law_.dampingScale * std::sqrt(t.stiffness * p.share * power / turning);
    return moment * std::min(damping, t.push * arm / norm(moment));
  }

  [[gnu::always_inline]] void press(const Pressure& p, double scale, bool isListed) {
    using namespace single;
    const CycleConstants& cycle = cycle_.constants;
    const Law& law = law_.terms;
    Patch& patch = *p.patch;
    Contact& contact = patch.contact;
    const Vec3 normal = p.normal, spin = a_.spin - b_.spin;
    Vec3 belt;
    if (a_.belt != nullptr || b_.belt != nullptr)
      belt = cross(normal, cross(beltOf(a_, p.armA) - beltOf(b_, p.armB), normal));
    Touch t;
    t.overlap = t.depth = p.depth * scale, t.size = pair_.couple.size, t.inverseMass = p.inverseMass;
    t.approach = -dot(p.velocity, normal), t.slip = p.velocity + normal * t.approach + belt;
    if (!patch.isTouching() || patch.isStale) admit(p, t.overlap, t.approach, t.slip);
    patch.overlap = t.overlap, patch.approach = t.approach, patch.inverseMass = p.inverseMass, patch.share = p.share;

    // Twisting counts as slip along the normal, so that one limit of friction covers both.
    double arm = 0, twistArm = 0;
    if (p.spots > 1) {
      if (std::exchange(patch.spots, p.spots) != p.spots) patch.spread = spreadOf(p);
      arm = root(max(p.scatter.diagonal.x + p.scatter.diagonal.y + p.scatter.diagonal.z, 0)),
      twistArm = arm * patch.spread;
      t.slip += normal * (dot(spin, normal) * twistArm);
    }
    const double twist = dot(contact.shear, patch.facing);
    const Vec3 sideways = contact.shear - patch.facing * twist;
    const Vec3 before = sideways + normal * ((p.spots > 1 ? twist : 0) - dot(sideways, normal));
    t.normal = {}, patch.facing = normal;

    t.stiffness = contact.stiffness;
    if (cycle.hasAutomatic) part_.tally.isStrained |= discountOffset(t, law, contact.offset, contact.softness);
    const double damping = law_.dampingScale * root(contact.stiffness / p.inverseMass);
    contact.damping = static_cast<float>(damping), t.stiffness *= p.share;
    double lost = 0;
    if (cycle_.hasGrips) {
      lost = resistFully(t, law, damping * p.share, before, contact.grip.breakaway, contact.grip.peak, cycle,
                         cycle_.perStep, [&](uint32_t) { return law_.terms.frictionCurve; });
    } else {
      pressNormally(t, law, damping * p.share, cycle, cycle_.perStep);
      rub(t, before, law, cycle);
    }
    const Vec3 shear = t.trial * t.share, gain = (shear - t.spring) * t.relaxation;
    contact.shear = t.spring + gain;

    const double twisting = dot(shear, normal);
    const Vec3 force = normal * (t.push + twisting) - shear;
    Vec3 couple = normal * (twisting * twistArm);  // against A's spin
    double power = lostPower(t, shear, gain, cycle), springs = dot(contact.shear, contact.shear);
    if (p.spots > 1) {
      const Vec3 rocking = rockingMoment(p, t, spin, arm);
      couple += rocking, power += dot(rocking, spin);
    }
    if (law.rollingFriction > 0) {
      const double radius = effectiveRadius(p);
      const Vec3 spring = contact.grip.roll, torque = roll(t, contact.grip.roll, spin, radius, law, cycle);
      couple += torque, power += dot(torque - (contact.grip.roll - spring) / 2, spin);
      springs += dot(contact.grip.roll, contact.grip.roll) / square(radius);
    }
    loads_.onA += {force, cross(p.armA, force) - couple}, loads_.momentOnB += couple - cross(p.armB, force);
    lost += power * cycle.elapsed;
    part_.tally.dissipated += lost, part_.found.work -= dot(force, belt) * cycle.elapsed;
    if (lost > 0) pair_.budget.energy += lost * p.share / max(t.stiffness, kTiny);
    if (p.depth > part_.tally.deepest * t.size) {
      part_.tally.deepest = p.depth / t.size, part_.found.deepest = {part_.tally.deepest, pair_.ids()};
    }
    if (!cycle.isMeasured) return;
    const double shearEnergy = springs / max(2 * t.shearStiffness, kTiny);
    loads_.energy += normalEnergy(t, law, contact.offset, contact.softness) + shearEnergy;
    part_.tally.shearEnergy += shearEnergy, part_.tally.maxOverlap = max(part_.tally.maxOverlap, -loads_.gap);
    if (isListed) part_.record({{pair_.a, pair_.b}, p.point, normal, force, p.depth});
  }

  SolidPair& pair_;
  const Mover &a_, &b_;
  const ContactLaw& law_;
  const SolidCycle& cycle_;
  Part& part_;
  PairLoads loads_;
};

}  // namespace

PairLoads pressPair(SolidPair& pair, const Mover& a, const Mover& b, const ContactLaw& law, const SolidCycle& cycle,
                    bool isListed, Part& part) {
  return PairPress(pair, a, b, law, cycle, part).run(isListed);
}

}  // namespace pawl
