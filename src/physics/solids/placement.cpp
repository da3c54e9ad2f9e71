// The contacts of solids between runs: to and from the State, and the overlaps that the macro made meanwhile.

#include "physics/solids/solid_contacts.hpp"

namespace pawl {
namespace {

BodyPair pairOf(const PatchHistory& past) { return {past.contact.first, past.contact.second}; }

}  // namespace

void SolidContacts::start(const State& state, Arrival arrival, std::vector<Part>& parts) {
  relist();
  share(parts);
  for (SolidPair& pair : pairs_) {
    const ContactLaw& law = laws_[pair.law];
    const double headOn = slots_.inverseMass(pair.slotA) + slots_.inverseMass(pair.slotB);
    for (const PatchHistory& past : std::ranges::equal_range(state.patches, BodyPair(pair.a, pair.b), {}, pairOf)) {
      const ContactHistory& c = past.contact;
      Patch patch;
      patch.point = past.point, patch.normal = past.normal,
      patch.facing = movers_[pair.moverB].frame().axes * past.normal;
      patch.twistArm = -1, patch.overlap = c.overlap, patch.inverseMass = headOn;
      // Unless pawl chose the stiffness then and does so now, the first cycle gives it the present law's.
      patch.isStale = !law.isAutomatic() || c.stiffness == 0;
      Contact contact{.offset = c.offset, .softness = c.softness, .shear = c.shear, .grip = past.grip};
      tune(contact, law, patch.isStale ? std::numeric_limits<double>::min() : c.stiffness, headOn);
      patch.adopt(contact);
      pair.patches.push_back(patch);
    }
  }
  team_.each([&](int p) {
    for (const uint32_t k : shares_[p].pairs) place(pairs_[k], arrival, parts[p].placement);
  });
  if (arrival == Arrival::InDoubt) checkSpheres(parts);
}

void SolidContacts::place(SolidPair& pair, Arrival arrival, Placement& placement) const {
  Mover sphere;
  if (pair.moverA == kNone) placeSphere(pair.slotA, sphere);
  const Mover &a = pair.moverA != kNone ? movers_[pair.moverA] : sphere, &b = movers_[pair.moverB];
  const Couple& couple = pair.couple;
  double left = 0;  // by the last run; a patch is a little shallower than its deepest spot
  for (const Patch& patch : pair.patches) left = std::max(left, 1.5 * patch.overlap + 1e-5 * couple.size);
  pair.manifold.expectDepth(left);
  pair.renew(a, b, state_.time, 0, 0, arrival == Arrival::Left ? 0 : 1.2 * kPlacedOverlap * couple.size);
  if (couple.b->isPermeable() || (couple.a != nullptr && couple.a->isPermeable())) return;

  double depth = 0;
  for (size_t k = 0; k < pair.patches.size(); ++k) {
    if (!pair.patches[k].isMuted) depth = std::max(depth, pair.manifold.groups()[k].depth);
  }
  if (arrival == Arrival::InDoubt && couple.a != nullptr && pair.direction == ContactDirection::Any) {
    const Transform aInB = Transform::of(pair.poseOf(a, b));
    if (members_[pair.moverB].isPlane) {
      depth = std::max(depth, couple.a->reachAlong(aInB.axes.partsOf({0, 0, -1})) - aInB.origin.z);
    } else if (left == 0 || depth == 0 || depth > left) {
      const double worthFinding = std::max(1.5 * depth, 0.1 * kPlacedOverlap * couple.size);
      if (intrusionOf(*couple.a, *couple.b, aInB, worthFinding) > worthFinding) {
        throw Error(
            "{} and {} start with an overlap so deep that their surfaces pass through each other; move them apart, or "
            "allow that with SET INTERACTION",
            model_.nameOf(pair.ids().first), model_.nameOf(pair.ids().second));
      }
    }
  }
  if (depth > left) placement.note(depth / couple.size, pair.ids(), model_);
}

/// For those that are so deep in a solid that no spot shows it.
void SolidContacts::checkSpheres(std::vector<Part>& parts) const {
  const auto found = treeOfSolids();
  team_.eachRange(slots_.spheres, [&](int p, uint32_t begin, uint32_t end) {
    for (uint32_t slot = begin; slot < end; ++slot) {
      if ((slots_.roles[slot] & kNeverTouches) != 0) continue;
      const Vec3 centre = vectorOf(slots_.position[slot]);
      const double radius = slots_.radius(slot);
      const BodyId id = slots_.ids[slot];
      found.first.forEachNear(centre, radius, [&](uint32_t item) {
        const Member& solid = members_[found.second[item]];
        const double range = solid.surface->hasSheets() ? radius : std::numeric_limits<double>::infinity();
        const double depth =
            radius - solid.surface->distanceTo(movers_[found.second[item]].frame().locate(centre), range);
        const double share = depth / contactSize(radius, model_.width(solid.id) / 2);
        if (share <= kPlacedOverlap || solid.surface->isPermeable()) return;
        const auto pair = std::ranges::lower_bound(pairs_, BodyPair(id, solid.id), {},
                                                   [](const SolidPair& one) { return BodyPair(one.a, one.b); });
        if (pair != pairs_.end() && pair->a == id && pair->b == solid.id && !pair->patches.empty()) return;
        const std::optional<ContactSettings> settings = rules_.settingsOf(id, solid.id);
        if (settings && settings->direction.value_or(ContactDirection::Any) == ContactDirection::Any)
          parts[p].placement.note(share, std::minmax(id, solid.id), model_);
      });
    }
  });
}

void SolidContacts::storeHistory(State& state) const {
  for (const SolidPair& pair : pairs_) {
    for (const Patch& patch : pair.patches) {
      if (!patch.isTouching()) continue;
      const Contact c = patch.contact();
      const ContactHistory contact{pair.a,   pair.b,     patch.overlap, laws_[pair.law].isAutomatic() ? c.stiffness : 0,
                                   c.offset, c.softness, c.shear};
      state.patches.push_back({contact, c.grip, patch.point, movers_[pair.moverB].frame().axes.partsOf(patch.facing)});
    }
  }
  std::ranges::stable_sort(state.patches, {}, pairOf);
}

}  // namespace pawl
