// The contact law for patches. It is the spheres' own, with twisting and rocking added.

#define PAWL_TARGET single
#define PAWL_LANES 1

#include "physics/contact/tuning.hpp"
#include "physics/kernels/contact_law.hpp"
#include "physics/solids/mobility.hpp"
#include "physics/solids/pressure.hpp"

namespace pawl {
namespace {

using single::Touch;

/// A patch on its way through the law.
struct Rub : Touch {
  Vec3 belt;                     // how the skins slide over their bodies, against each other
  double arm = 0, twistArm = 0;  // the spots' root-mean-square distance from the point, and friction's
  double dented = 0;
};

Vec3 beltOf(const Mover& body, Vec3 arm) {
  if (body.belt == nullptr) return {};
  return body.frame.axes * body.belt->surfaceVelocity + cross(body.frame.axes * body.belt->surfaceSpin, arm);
}

double effectiveRadiusOf(const Pressure& p) {
  const SolidPair& pair = *p.job->pair;
  const double size = pair.couple.size, curvature = pair.manifold.groups()[p.patch - pair.patches.data()].curvature;
  return curvature == 0 ? size / 2 : 1 / std::max(curvature, 0.1 / size);
}

void admit(const Pressure& p, const Touch& t, const SolidCycle& cycle, Haste& haste) {
  const ContactLaw& law = *p.job->law;
  Contact& contact = p.patch->contact;
  const double headOn = p.job->a->inverseMass + p.job->b->inverseMass, approach = std::max(t.approach, 0.0);
  if (!std::exchange(p.patch->isStale, false) || !p.patch->isTouching()) {
    const bool skids =
        law.terms.staticFriction > law.terms.friction && norm(t.slip) > law.terms.staticFriction * approach;
    contact = {.grip = {.breakaway = skids ? 1.0 : 0.0}};
  }
  contact.offset = contact.softness = 0;
  contact.stiffness = law.stiffnessOf(law.isHertz() ? effectiveRadiusOf(p) : t.size / 2, 0, headOn, cycle.design);
  noteImpact(haste, law, contact.stiffness * ringingMobility(headOn, p.inverseMass), contact.stiffness * p.inverseMass,
             approach, p.job->pair->ids());
  if (cycle.isStarting) excusePlacement(contact, law, t.overlap, t.size);
}

/// Spots lie on a patch's rim. Where the surfaces touch within it too, friction has a shorter arm: 1/2 of theirs for a
/// line, 0.54 for a square and 2/3 for a disc.
double spreadOf(const Pressure& p) {
  const Couple& couple = p.job->pair->couple;
  const auto holds = [&](const Surface* surface, const Mover* body) {
    return surface == nullptr || surface->isConvex() ||
           surface->isWithin(body->frame.locate(p.point), 2 * p.depth + 1e-3 * couple.size);
  };
  return !holds(couple.a, p.job->a) || !holds(couple.b, p.job->b) ? 1
         : p.spots == 2                                           ? 0.5
         : p.spots <= 4                                           ? 0.54
                                                                  : 2.0 / 3;
}

/// The dashpots of the spots also damp rocking, each in proportion to its share, but never so that one would pull.
Vec3 rockingMoment(const Pressure& p, const Rub& t, Vec3 spin) {
  const Vec3 moment = cross(p.scatter * cross(p.normal, spin), p.normal);
  const double power = dot(moment, spin), turning = mobilityOf(*p.job->a, *p.job->b, 0, moment, moment);
  if (!(power > 0 && turning > 0)) return {};
  const double damping = p.job->law->dampingScale * std::sqrt(t.stiffness * p.share * power / turning);
  return moment * std::min(damping, t.push * t.arm / norm(moment));
}

/// Twisting counts as slip along the normal, so that one limit of friction covers both. The law is therefore given no
/// normal, and the spring is turned into the new one here.
[[gnu::always_inline]] inline void prepare(const Pressure& p, Rub& t, const SolidCycle& cycle, Haste& haste) {
  const Mover &a = *p.job->a, &b = *p.job->b;
  Patch& patch = *p.patch;
  t.overlap = t.depth = p.depth * p.scale, t.size = p.job->pair->couple.size, t.inverseMass = p.inverseMass;
  t.approach = -dot(p.velocity, p.normal), t.slip = p.velocity + p.normal * t.approach, t.belt = {};
  if (a.belt != nullptr || b.belt != nullptr)
    t.slip += t.belt = cross(p.normal, cross(beltOf(a, p.armA) - beltOf(b, p.armB), p.normal));
  if (!patch.isTouching() || patch.isStale) admit(p, t, cycle, haste);
  if (p.share < patch.share) {  // a spring that softens must give up force, or it would gain energy
    patch.contact.shear = patch.contact.shear * (p.share / patch.share),
    patch.contact.grip.roll = patch.contact.grip.roll * (p.share / patch.share);
  }
  patch.overlap = t.overlap, patch.approach = t.approach, patch.inverseMass = p.inverseMass, patch.share = p.share;

  const double twist = dot(patch.contact.shear, patch.facing);
  const Vec3 sideways = patch.contact.shear - patch.facing * twist;
  t.spring = sideways - p.normal * dot(sideways, p.normal), t.twistArm = 0, patch.facing = p.normal;
  if (p.spots > 1) {
    if (std::exchange(patch.spots, p.spots) != p.spots) patch.spread = spreadOf(p);
    t.arm = std::sqrt(std::max(p.scatter.diagonal.x + p.scatter.diagonal.y + p.scatter.diagonal.z, 0.0));
    t.twistArm = t.arm * patch.spread;
    t.slip += p.normal * (dot(a.spin - b.spin, p.normal) * t.twistArm), t.spring += p.normal * twist;
  }
  t.shearDamping = p.job->law->dampingScale * std::sqrt(patch.contact.stiffness / p.inverseMass);
}

[[gnu::always_inline]] inline void resist(const Pressure& p, Rub& t, const SolidCycle& cycle, ContactTally& tally) {
  const LawConstants& law = p.job->law->terms;
  Contact& contact = p.patch->contact;
  const double damping = t.shearDamping * p.share;
  contact.damping = static_cast<float>(t.shearDamping), t.stiffness = contact.stiffness;
  if (cycle.constants.hasAutomatic) tally.isStrained |= discountOffset(t, law, contact.offset, contact.softness);
  t.stiffness *= p.share;
  if (cycle.hasGrips) {
    t.dented = resistFully(t, law, damping, t.spring, contact.grip.breakaway, contact.grip.peak, cycle.constants,
                           cycle.perStep, [&](uint32_t) { return law.frictionCurve; });
  } else {
    pressNormally(t, law, damping, cycle.constants, cycle.perStep);
    rub(t, t.spring, law, cycle.constants);
    t.dented = 0;
  }
}

[[gnu::always_inline]] inline void apply(const Pressure& p, const Rub& t, const CycleConstants& cycle, Part& part) {
  PressBatch::Job& job = *p.job;
  const LawConstants& law = job.law->terms;
  Contact& contact = p.patch->contact;
  const Vec3 shear = t.trial * t.share, gain = (shear - t.spring) * t.relaxation, spin = job.a->spin - job.b->spin;
  contact.shear = t.spring + gain;

  const double twisting = dot(shear, p.normal);
  const Vec3 force = p.normal * (t.push + twisting) - shear;
  Vec3 couple = p.normal * (twisting * t.twistArm);  // against A's spin
  double power = lostPower(t, shear, gain, cycle), rolled = 0;
  if (p.spots > 1) {
    const Vec3 rocking = rockingMoment(p, t, spin);
    couple += rocking, power += dot(rocking, spin);
  }
  // Work on the shear spring is not lost, and only half of what is goes to the pair's credit, so that motion dies.
  const double perStiffness = 1 / std::max(t.stiffness * t.shearStiffness, single::kTiny);
  const double heat = (t.dented + power * cycle.elapsed) * t.shearStiffness - dot(t.spring + gain * 0.5, gain);
  job.pair->budget.energy += std::max(heat, 0.0) * (0.5 * p.share * perStiffness);
  if (law.rollingFriction > 0) {
    const double radius = effectiveRadiusOf(p);
    const Vec3 before = contact.grip.roll, torque = roll(t, contact.grip.roll, spin, radius, law, cycle);
    couple += torque, power += dot(torque - (contact.grip.roll - before) / 2, spin);
    rolled = dot(contact.grip.roll, contact.grip.roll) / square(radius);
  }
  job.onA += {force, cross(p.armA, force) - couple}, job.momentOnB += couple - cross(p.armB, force);

  const double lost = t.dented + power * cycle.elapsed;
  part.tally.dissipated += lost, part.found.work -= dot(force, t.belt + p.drift) * cycle.elapsed;
  if (p.depth > part.tally.deepest * t.size) {
    part.tally.deepest = p.depth / t.size, part.found.deepest = {part.tally.deepest, job.pair->ids()};
  }
  if (!cycle.isMeasured) return;
  const double shearEnergy =
      (dot(contact.shear, contact.shear) + rolled) / std::max(2 * t.shearStiffness, single::kTiny);
  job.energy += normalEnergy(t, law, contact.offset, contact.softness) + shearEnergy;
  part.tally.shearEnergy += shearEnergy, part.tally.maxOverlap = std::max(part.tally.maxOverlap, -job.gap);
  if (job.isListed) part.record({{job.pair->a, job.pair->b}, p.point, p.normal, force, p.depth});
}

}  // namespace

void PressBatch::press(const SolidCycle& cycle, Part& part) {
  struct Scratch {
    std::vector<Spot::Place> places;
    std::vector<Pressure> pressures;
    std::vector<Rub> rubs;
  };
  static thread_local Scratch scratch;
  const std::span jobs = std::span(jobs_).first(count_);
  size_t spots = 0;
  for (const Job& job : jobs) spots += job.pair->manifold.spots().size();
  if (scratch.places.size() < spots)
    scratch.places.resize(spots), scratch.pressures.resize(spots), scratch.rubs.resize(spots);
  Spot::Place* place = scratch.places.data();
  Pressure* const pressures = scratch.pressures.data();
  Rub* const rubs = scratch.rubs.data();

  for (Job& job : jobs) {
    double depth = -std::numeric_limits<double>::infinity();
    for (const Spot& spot : job.pair->manifold.spots())
      depth = std::max(depth, (*place++ = spot.locate(job.a->frame, job.b->frame)).depth);
    job.gap = -depth, job.onA = {}, job.momentOnB = {}, job.energy = 0;
  }
  place = scratch.places.data();
  uint32_t count = 0;
  for (Job& job : jobs) {
    const Manifold& manifold = job.pair->manifold;
    job.begin = count;
    uint32_t first = 0;
    for (size_t k = 0; k < job.pair->patches.size(); first = manifold.groups()[k++].end) {
      Pressure& p = pressures[count];
      p.job = &job, p.patch = &job.pair->patches[k];
      p.drift = manifold.groups()[k].drift == Vec3{} ? Vec3{} : job.b->frame.axes * manifold.groups()[k].drift;
      const bool touches = !p.patch->isMuted &&
                           gather(manifold.spots().subspan(first, manifold.groups()[k].end - first), place + first, p);
      touches ? void(++count) : void(p.patch->contact.stiffness = 0);
    }
    job.end = count, place += first;
  }
  for (uint32_t k = 0; k < count; ++k) setMoving(pressures[k]);
  for (const Job& job : jobs) {
    const std::span own(pressures + job.begin, pressures + job.end);
    if (own.size() > 1) shareStiffness(own);
    own.empty() ? void(job.pair->budget = {}) : afford(own, cycle);
  }
  for (uint32_t k = 0; k < count; ++k) prepare(pressures[k], rubs[k], cycle, part.found.haste);
  for (uint32_t k = 0; k < count; ++k) resist(pressures[k], rubs[k], cycle, part.tally);
  for (uint32_t k = 0; k < count; ++k) apply(pressures[k], rubs[k], cycle.constants, part);
  part.found.contacts += count;
}

}  // namespace pawl
