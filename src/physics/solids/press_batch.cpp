#include "physics/solids/press_batch.hpp"

#include "physics/contact/tuning.hpp"
#include "physics/solids/mobility.hpp"

namespace pawl {
namespace {

Vec3 beltOf(const Mover& body, Vec3 point) {
  if (body.belt == nullptr) return {};
  const Axes axes = body.frame().axes;
  return axes * body.belt->surfaceVelocity + cross(axes * body.belt->surfaceSpin, point - body.origin);
}

/// Spots lie on a patch's rim. Where the surfaces touch within it too, friction has a shorter arm: 1/2 of theirs for a
/// line, 0.54 for a square and 2/3 for a disc.
double spreadOf(const PressBatch::Job& job, const PressureRows<Vec3>& p) {
  const Couple& couple = job.pair->couple;
  const auto holds = [&](const Surface* surface, const Mover* body) {
    return surface == nullptr || surface->isConvex() ||
           surface->isWithin(body->frame().locate(p.point), 2 * p.depth + 1e-3 * couple.size);
  };
  if (!holds(couple.a, job.a) || !holds(couple.b, job.b)) return 1;
  return p.spots == 2 ? 0.5 : p.spots <= 4 ? 0.54 : 2.0 / 3;
}

void admit(const PressBatch::Job& job, const PressureRows<Vec3>& p, Patch& patch, const SolidCycle& cycle,
           Haste& haste) {
  const ContactLaw& law = *job.law;
  const double headOn = job.a->inverseMass + job.b->inverseMass, approach = std::max(p.approach, 0.0);
  Contact contact = patch.contact();
  if (!std::exchange(patch.isStale, false) || !patch.isTouching()) {
    const bool skids = law.terms.staticFriction > law.terms.friction &&
                       norm(p.velocity + p.normal * p.approach) > law.terms.staticFriction * approach;
    patch.twistArm = 0;
    contact = {.grip = {.breakaway = skids ? 1.0 : 0.0}};
  }
  contact.offset = contact.softness = 0, patch.wanted = 0;
  contact.stiffness = law.stiffnessOf(law.isHertz() ? patch.radius : p.size / 2, 0, headOn, cycle.design);
  noteImpact(haste, law, contact.stiffness * ringingMobility(headOn, p.inverseMass), contact.stiffness * p.inverseMass,
             approach, job.pair->ids());
  if (cycle.isStarting) excusePlacement(contact, law, p.depth, p.size);
  patch.adopt(contact);
}

}  // namespace

void PressBatch::locate(const Kernels& kernels) {
  const size_t room = std::exchange(spots_, 0) + kBlock;
  if (places_.size() < room)
    spotLinks_.resize(room), places_.resize(room), links_.resize(room), pressures_.resize(room), patches_.resize(room);
  SpotLinks* link = spotLinks_.data();
  for (const Job& job : std::span(jobs_).first(count_)) {
    for (const Spot& spot : job.pair->manifold.spots()) *link++ = {&spot.inA.x, &job.a->origin.x, &job.b->origin.x};
  }
  kernels.locateSpots(spotLinks_.data(), link - spotLinks_.data(), &places_[0].point.x);
}

/// False if none of them touches. It leaves the deepest one's depth as the scale.
[[gnu::always_inline]] inline bool PressBatch::gather(std::span<const Spot> spots, const Place* places, Pressure& p) {
  uint32_t count = 0;
  const Place* deepest = places;
  for (const Place& place : std::span(places, spots.size()))
    count += place.depth > 0 ? 1 : 0, deepest = place.depth > deepest->depth ? &place : deepest;
  p.point = deepest->point, p.depth = p.scale = deepest->depth, p.normal = deepest->normal, p.spots = count;
  p.scatterDiagonal = p.scatterProducts = {}, p.share = 1;
  if (count < 2) return count > 0;
  double total = 0, depth = 0;
  Vec3 offset, normal;
  Tensor scatter;
  for (size_t k = 0; k < spots.size(); ++k) {
    const double weight = spots[k].weight * std::max(places[k].depth, 0.0);
    const Vec3 away = places[k].point - p.point;
    total += weight, depth += weight * places[k].depth, normal += places[k].normal * weight;
    offset += away * weight, scatter = scatter + Tensor::outer(away) * weight;
  }
  const double perTotal = 1 / total;
  offset = offset * perTotal, scatter = scatter * perTotal + Tensor::outer(offset) * -1;
  p.point += offset, p.depth = depth * perTotal, p.normal = normal * (1 / norm(normal));
  p.scatterDiagonal = scatter.diagonal, p.scatterProducts = scatter.products;
  return true;
}

uint32_t PressBatch::gather() {
  const Place* places = places_.data();
  uint32_t count = 0;
  for (Job& job : std::span(jobs_).first(count_)) {
    SolidPair& pair = *job.pair;
    const Spot* spots = pair.manifold.spots().data();
    job.begin = count, job.gap = std::numeric_limits<double>::infinity();
    uint32_t first = 0;
    for (Patch& patch : pair.patches) {
      const uint32_t begin = std::exchange(first, patch.end);
      Pressure& p = pressures_[count];
      const bool touches = gather({spots + begin, spots + patch.end}, places + begin, p);
      if (!patch.isMuted) job.gap = std::min(job.gap, -p.scale);
      if (!touches || patch.isMuted) {
        patch.stiffness = 0;
        continue;
      }
      p.size = pair.couple.size, p.drift = {};
      if (pair.drifts) {
        p.drift = job.b->frame().axes * pair.manifold.groups()[&patch - pair.patches.data()].drift +
                  cross(p.normal, cross(beltOf(*job.a, p.point) - beltOf(*job.b, p.point), p.normal));
      }
      patches_[count] = &patch;
      links_[count++] = {&p.point.x,       &patch.shear.x,       &job.a->origin.x,
                         &job.b->origin.x, &pair.budget.force.x, &job.law->terms};
    }
    job.end = count, places += first;
  }
  return count;
}

/// Patches that face much the same way share the stiffness by their depths, as spots do, and strike the mass that they
/// move together.
void PressBatch::shareStiffness(const Job& job) {
  const std::span all = std::span(pressures_).subspan(job.begin, job.end - job.begin);
  for (Pressure& p : all) {
    double total = 0;
    Vec3 force, momentA, momentB;
    for (const Pressure& other : all) {
      const double weight = square(std::max(dot(p.normal, other.normal), 0.0)) * other.depth;
      total += weight, force += other.normal * weight, momentA += other.turnA * weight, momentB += other.turnB * weight;
    }
    p.share = p.depth / total;
    p.inverseMass = ((job.a->inverseMass + job.b->inverseMass) * dot(force, force) +
                     dot(momentA, job.a->mobility() * momentA) + dot(momentB, job.b->mobility() * momentB)) /
                    square(total);
  }
}

/// Sharing by depth is not the gradient of a potential, and new spots may be a little deeper than the old. So a pair's
/// overlap counts only as far as it has been paid for, by work or out of half of what the pair has dissipated: it never
/// creates energy. The work is taken by the trapezoidal rule, as the integrator takes it. Returns the share that
/// counts.
[[gnu::always_inline]] inline double PressBatch::afford(const Job& job, const SolidCycle& cycle) {
  constexpr double kMostCredit = 4;  // times what is stored; a spot that joins or leaves needs less
  const std::span all(&pressures_[job.begin], job.end - job.begin);
  Budget& budget = job.pair->budget;
  const double half = cycle.constants.elapsed / 2, saved = budget.energy - half * all[0].lastPower;
  double needed = 0, work = 0, scale = 1;
  for (const Pressure& p : all) needed += p.share * square(p.depth) / 2, work += half * p.share * p.depth * p.approach;
  if (cycle.isStarting || needed <= saved + work) {
    budget.energy = cycle.isStarting ? needed : std::min(saved + work, kMostCredit * needed);
  } else {
    scale = std::clamp((work + std::sqrt(work * work + 4 * needed * std::max(saved, 0.0))) / (2 * needed), 0.0, 1.0);
    budget.energy = needed * scale * scale;
  }
  const auto pushOf = [&](const Pressure& p) { return p.share * p.depth * scale; };
  budget.force = all[0].normal * pushOf(all[0]), budget.momentOnA = all[0].turnA * pushOf(all[0]),
  budget.momentOnB = all[0].turnB * -pushOf(all[0]);
  for (const Pressure& p : all.subspan(1))
    budget.force += p.normal * pushOf(p), budget.momentOnA += p.turnA * pushOf(p),
        budget.momentOnB -= p.turnB * pushOf(p);
  return scale;
}

[[gnu::always_inline]] inline void PressBatch::renewHistory(const Job& job, uint32_t k, const SolidCycle& cycle,
                                                            Haste& haste) {
  const Pressure& p = pressures_[k];
  Patch& patch = *patches_[k];
  if (!patch.isTouching() || patch.isStale) admit(job, p, patch, cycle, haste);
  if (patch.wanted > patch.stiffness) {
    Contact contact = patch.contact();
    stiffenTo(contact, *job.law, patch.wanted, p.depth * p.scale, p.inverseMass);
    patch.adopt(contact);
  }
  if (p.share < patch.share) {  // a spring that softens must give up force, or it would gain energy
    patch.shear = patch.shear * (p.share / patch.share), patch.roll = patch.roll * (p.share / patch.share);
  }
  patch.share = p.share;
  if (p.spots != patch.spots && p.spots > 1) patch.spots = p.spots, patch.spread = spreadOf(job, p);
}

[[gnu::always_inline]] inline void PressBatch::sumUp(Job& job, const CycleConstants& cycle, Part& part) {
  SolidPair& pair = *job.pair;
  const std::span all(&pressures_[job.begin], job.end - job.begin);
  job.onA = {all[0].force, all[0].momentOnA}, job.momentOnB = all[0].momentOnB, job.energy = all[0].energy;
  for (const Pressure& p : all.subspan(1))
    job.onA += {p.force, p.momentOnA}, job.momentOnB += p.momentOnB, job.energy += p.energy;
  for (const Pressure& p : all) {
    pair.budget.energy += p.credit, part.tally.dissipated += p.lost;
    if (pair.drifts) part.found.work -= dot(p.force, p.drift) * cycle.elapsed;
    if (p.depth > part.tally.deepest * p.size)
      part.tally.deepest = p.depth / p.size, part.found.deepest = {part.tally.deepest, pair.ids()};
    if (!cycle.isMeasured) continue;
    part.tally.shearEnergy += p.shearEnergy, part.tally.maxOverlap = std::max(part.tally.maxOverlap, -job.gap);
    if (job.isListed) part.record({{pair.a, pair.b}, p.point, p.normal, p.force, p.depth});
  }
}

void PressBatch::press(const SolidCycle& cycle, Part& part) {
  const std::span jobs = std::span(jobs_).first(count_);
  locate(cycle.kernels);
  const uint32_t count = gather();
  cycle.kernels.movePatches(links_.data(), count);
  for (const Job& job : jobs) {
    if (job.begin == job.end) {
      job.pair->budget = {};
      continue;
    }
    if (job.end - job.begin > 1) shareStiffness(job);
    const double scale = afford(job, cycle);
    for (uint32_t k = job.begin; k < job.end; ++k)
      pressures_[k].scale = scale, renewHistory(job, k, cycle, part.found.haste);
  }
  part.tally.isStrained |= cycle.kernels.pressPatches(links_.data(), count, cycle.constants);
  for (Job& job : jobs) {
    if (job.begin < job.end) sumUp(job, cycle.constants, part);
  }
  part.found.contacts += count;
}

}  // namespace pawl
