// The cycle: waking pairs, admitting new contacts, and gathering the loads.

#include "physics/contact/contact_system.hpp"

#include <cmath>
#include <limits>

#include "base/archive.hpp"
#include "physics/contact/tuning.hpp"
#include "physics/solids/solid_contacts.hpp"

namespace pawl {
namespace {

/// Moves what stands above the bias in `from` to `to`. Both are multiples of one quantum, so nothing is rounded.
void transfer(Quad& from, Quad& to, double bias, double lastBias) {
  to = {to.x + (from.x - bias), to.y + (from.y - bias), to.z + (from.z - bias), to.w + (from.w - lastBias)};
  from = {bias, bias, bias, lastBias};
}

}  // namespace

ContactSystem::ContactSystem(const Model& model, const PairRules& rules, State& state, Slots& slots, Team& team,
                             const Kernels& kernels, const AutomaticDesign& design, Arrival arrival, Archive* saved)
    : model_(model),
      rules_(rules),
      slots_(slots),
      team_(team),
      kernels_(kernels),
      cells_(slots),
      parts_(team.parts()),
      design_(design) {
  constexpr double kFirstSkin = 0.4;  // radii
  skin_ = cells_.levels().empty() ? std::numeric_limits<double>::max() : kFirstSkin * cells_.levels()[0].radius;
  if (saved != nullptr) saved->within("contact", [&] { keepSettings(*saved); });
  setBiases();
  adoptBiases();
  cells_.sort(slots_, skin_, team_);
  repartition(balancedEdges());
  saved != nullptr ? saved->within("contacts", [&] { keepContacts(*saved); }) : loadHistory(state);
  if (slots.solids > 0) {
    solids_ = std::make_unique<SolidContacts>(model, rules, state, slots, team);
    saved != nullptr ? void((*saved)("solids", *solids_)) : solids_->start(state, arrival, parts_);
  }
  state.patches.clear();
  findPairs();
  for (const Part& part : parts_) {
    placement_.count += part.placement.count;
    placement_.tooDeep += part.placement.tooDeep;
    placement_.deepest.offer(part.placement.deepest);
  }
}

ContactSystem::~ContactSystem() = default;

void ContactSystem::prepare(double elapsed, double step, bool isMeasured, bool isListed) {
  cycle_ = {elapsed,
            step,
            rules_.hasHertz,
            rules_.hasAutomatic,
            rules_.hasGrips,
            rules_.hasHysteresis,
            rules_.hasFrictionCurves,
            isMeasured || isListed};
  isListed_ = isListed;
  const bool isRelisted = solids_ && solids_->relistIfDue();
  if (travel_ >= skin_ && cells_.touchable() > 0) {
    rebuild();
  } else if (isRelisted) {
    connect();
  }
}

void ContactSystem::pressSides(Part& part) {
  part.tally = {.deepest = deepest_};
  part.found = {};
  part.listed.clear();
  for (SideList& side : part.sides) {
    if (cycle_.isMeasured) side.forceOnWall.fill(ExactSum(planeForceBound_));
    if (side.loads.empty()) continue;
    press(part, side.pairs, side.isWall, side.loads.data(), UINT32_MAX);
    if (!side.isWall || !cycle_.isMeasured) continue;
    for (size_t k = 0; k + 1 < side.loads.size(); ++k) {  // the last is the plane itself
      const double bias = slots_.bias[side.pairs.slots[k]];
      const Vec3 force = Vec3{bias, bias, bias} - vectorOf(side.loads[k].linear);
      for (int axis = 0; axis < 3; ++axis) side.forceOnWall[axis].add(force[axis]);
    }
  }
  if (solids_) solids_->press(part, &part - parts_.data(), {kernels_, cycle_, design_, isStarting_, isListed_});
  part.cleared = part.begin;
  for (Inflow& inflow : part.inflows) inflow.next = inflow.begin;
}

const Twin* ContactSystem::pressChunk(Part& part, uint32_t chunk) {
  const auto mask = static_cast<uint32_t>(part.ring.size() - 1);
  const uint32_t reach = std::max(part.cleared, part.chunks[chunk].reach), end = part.chunkEnd(chunk);
  kernels_.clear(slots_.records(), std::exchange(part.cleared, reach), reach, part.ring.data(), mask);
  press(part, part.chunks[chunk].pairs, false, part.ring.data(), mask);

  for (Inflow& inflow : part.inflows) {
    const uint32_t* slots = inflow.list->pairs.slots.data();
    uint32_t k = inflow.next;
    for (; k < inflow.end && slots[k] < end; ++k) {
      const double bias = slots_.bias[slots[k]];
      Twin &from = inflow.list->loads[k], &to = part.ring[slots[k] & mask];
      transfer(from.linear, to.linear, bias, bias * slots_.energyScale);
      transfer(from.angular, to.angular, bias, bias);
    }
    inflow.next = k;
  }
  return &part.ring[part.chunkBegin(chunk) & mask];
}

void ContactSystem::press(Part& part, PairList& list, bool isWall, Twin* loads, uint32_t loadMask) {
  const PairAddressing addressing{list.slots.empty() ? nullptr : list.slots.data(), isWall};
  const size_t room = list.watched.size() + list.touching.size() + 2 * kBlock;
  if (part.scratch.size() < room) part.scratch.resize(room);
  uint32_t* changed = part.scratch.data();

  if (list.watched.size() > 0) {
    for (uint32_t n = kernels_.wake(list.watched.span(addressing), slots_.position.data(), travel_, skin_, changed);
         n-- > 0;) {
      const uint32_t a = list.watched.first(changed[n]), b = list.watched.second(changed[n]);
      Contact contact = admit(part, list.slotAt(a), list.slotAt(b));
      contact.first = a, contact.second = b;
      list.touching.add(contact);
      list.watched.remove(changed[n]);
    }
  }
  if (list.touching.size() == 0) return;

  ContactTally& tally = part.tally;
  tally.deepestPair = kNone;
  ContactSpan span = list.touching.span(addressing, loads, loadMask, part.laws.constants());
  std::vector<Quad> forces(isListed_ ? span.count + kBlock : 0);
  span.forces = forces.data();
  uint32_t parted = kernels_.press(span, slots_.records(), cycle_, tally, changed);
  if (isListed_) record(part, list, forces);
  if (const uint32_t k = tally.deepestPair; k != kNone) {
    part.found.deepest = {tally.deepest,
                          idsOf(list.slotAt(list.touching.first(k)), list.slotAt(list.touching.second(k)))};
  }
  while (parted-- > 0) {
    list.watched.add(list.touching.first(changed[parted]), list.touching.second(changed[parted]));
    list.touching.remove(changed[parted]);
  }
  part.found.contacts += list.touching.size();
}

void ContactSystem::record(Part& part, const PairList& list, std::span<const Quad> forces) const {
  for (uint32_t k = 0; k < list.touching.size(); ++k) {
    const uint32_t a = list.slotAt(list.touching.first(k)), b = list.slotAt(list.touching.second(k));
    const PairGeometry geometry = slots_.geometry(a, b);
    if (((slots_.roles[a] | slots_.roles[b]) & kWatched) == 0 || !(geometry.overlap > 0)) continue;
    // From the body with the lower id, so that the layout has no say in the last bit.
    const uint32_t from = slots_.isPlane(b) || slots_.ids[a] < slots_.ids[b] ? a : b;
    const double arm = slots_.radius(from) * (1 - geometry.overlap / (slots_.radius(a) + slots_.radius(b)));
    part.record({{slots_.ids[a], slots_.ids[b]},
                 vectorOf(slots_.position[from]) - geometry.normal * (from == a ? arm : -arm),
                 geometry.normal,
                 vectorOf(forces[k]),
                 geometry.overlap});
  }
}

std::vector<ContactRecord> ContactSystem::listed() const {
  std::vector<ContactRecord> all;
  for (const Part& part : parts_) all.insert(all.end(), part.listed.begin(), part.listed.end());
  std::ranges::stable_sort(all, {}, &ContactRecord::pair);
  return all;
}

/// Whether two bodies meet too obliquely for this friction to have held them.
bool ContactSystem::isSkidding(uint32_t a, uint32_t b, double friction) const {
  const PairGeometry geometry = slots_.geometry(a, b);
  const Vec3 spin = vectorOf(slots_.motion[a].angular) + vectorOf(slots_.motion[b].angular);
  const Vec3 velocity = slots_.velocity(a) - slots_.velocity(b) + cross(geometry.normal, spin);
  return norm(cross(velocity, geometry.normal)) > friction * approachOf(a, b, geometry);
}

Contact ContactSystem::admit(Part& part, uint32_t a, uint32_t b) {
  Contact contact{a, b, part.laws.indexOf(rules_, slots_.ids[a], slots_.ids[b])};
  const ContactLaw& law = part.laws[contact.law];
  const double inverseMass = slots_.inverseMass(a) + slots_.inverseMass(b);
  tune(contact, law, law.stiffnessOf(slots_.radius(a), slots_.radius(b), inverseMass, design_), inverseMass);

  const PairGeometry geometry = slots_.geometry(a, b);
  const double rateSquared = contact.stiffness * inverseMass;
  noteImpact(part.found.haste, law, rateSquared, rateSquared, approachOf(a, b, geometry), idsOf(a, b));
  if (isStarting_) excusePlacement(contact, law, geometry.overlap, geometry.size);
  if (law.terms.staticFriction > law.terms.friction && isSkidding(a, b, law.terms.staticFriction))
    contact.grip.breakaway = 1;
  return contact;
}

void ContactSystem::addTravel(double distance) {
  travel_ += distance, lastTravel_ += distance;
  if (solids_) solids_->addTravel(distance);
}

CycleFindings ContactSystem::conclude(double travel, double swing) {
  if (solids_) solids_->addTravel(travel + swing);
  isStarting_ = false;
  lastTravel_ = travel + 0x1p-50 * (cells_.extent() + travel_);  // positions are rounded as they move
  travel_ += lastTravel_;
  CycleFindings all;
  for (const Part& part : parts_) {
    all.contacts += part.found.contacts;
    all.dissipated += part.tally.dissipated, all.work += part.found.work;
    all.shearEnergy += part.tally.shearEnergy;
    all.maxOverlap = std::max(all.maxOverlap, part.tally.maxOverlap);
    all.deepest.offer(part.found.deepest);
    all.haste.accurate.offer(part.found.haste.accurate);
    all.haste.stable.offer(part.found.haste.stable);
    all.isStrained |= part.tally.isStrained;
  }
  deepest_ = std::max(deepest_, all.deepest.value);
  return all;
}

Vec3 ContactSystem::forceOnPlane(uint32_t plane) const {
  Vec3 force;
  for (int axis = 0; axis < 3; ++axis) {
    ExactSum sum(planeForceBound_);
    for (const Part& part : parts_) sum.add(part.sides[1 + plane].forceOnWall[axis]);
    force[axis] = sum.value();
  }
  return force;
}

}  // namespace pawl
