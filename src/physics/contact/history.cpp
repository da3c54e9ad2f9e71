// Contacts between runs: to and from the State, and the overlaps that the macro made meanwhile.

#include <algorithm>
#include <numeric>

#include "physics/contact/contact_system.hpp"
#include "physics/contact/tuning.hpp"
#include "physics/solids/solid_contacts.hpp"

namespace pawl {
namespace {

/// Puts a contact between two ids at `place`, or before those of the same first body that belong after it.
void insert(State& state, size_t place, const Contact& c, double overlap, bool isAutomatic) {
  const auto belongsAfter = [&](const ContactHistory& other) {
    return other.first == c.first && other.second > c.second;
  };
  for (; place > 0 && belongsAfter(state.contacts[place - 1]); --place) {
    state.contacts[place] = state.contacts[place - 1];
    if (!state.grips.empty()) state.grips[place] = state.grips[place - 1];
  }
  // Adding zero makes -0 into 0, which would otherwise tell which body a list had called the first.
  state.contacts[place] = {c.first,      c.second,   overlap,         isAutomatic ? c.stiffness : 0,
                           c.offset + 0, c.softness, c.shear + Vec3{}};
  if (!state.grips.empty()) state.grips[place] = {c.grip.roll + Vec3{}, c.grip.breakaway, c.grip.peak};
}

}  // namespace

Error refusalOf(const Placement& placement, const Model& model) {
  const auto [a, b] = placement.deepest.pair;
  return Error(
      "{} and {} start with an overlap of {:.3g}% of the smaller one's size, and the limit is {:g}%{}; move them "
      "apart, "
      "or let them pass through each other with SET INTERACTION",
      model.nameOf(a), model.nameOf(b), 100 * placement.deepest.value, 100 * kPlacedOverlap,
      placement.tooDeep > 1 ? " (other pairs are past it too)" : "");
}

void Placement::note(double share, BodyPair pair, const Model& model) {
  constexpr double kRounding = 1e-9;
  constexpr uint64_t kHopeless = 1000;  // the search would take quadratic time if all lay in one spot
  if (share <= kRounding) return;
  ++count;
  deepest.offer({share, pair});
  if (share > kPlacedOverlap + kRounding && ++tooDeep > kHopeless) throw refusalOf(*this, model);
}

void ContactSystem::notePlaced(Part& part, uint32_t a, uint32_t b) const {
  const PairGeometry geometry = slots_.geometry(a, b);
  part.placement.note(geometry.overlap / geometry.size, idsOf(a, b), model_);
}

void ContactSystem::loadHistory(State& state) {
  if (state.contacts.empty()) return;
  const std::vector<uint32_t> slotOf = slots_.byId(model_.bodies.size());

  for (Part& part : parts_) {
    part.expectedContacts =
        static_cast<uint32_t>(state.contacts.size() * std::min(kChunk, slots_.spheres) / (slots_.spheres + 1));
  }

  // In slices, each freed when it is done, so that no contact is held twice for long.
  constexpr size_t kSlice = size_t{1} << 16U;
  while (!state.contacts.empty()) {
    const size_t end = state.contacts.size(), begin = end - std::min(end, kSlice);
    team_.each([&](int p) {
      for (size_t k = begin; k < end; ++k) {
        const ContactHistory& past = state.contacts[k];
        const GripHistory grip = state.grips.empty() ? GripHistory{} : state.grips[k];
        const uint32_t a = slotOf[past.first], b = slotOf[past.second];
        if (a != kNone && b != kNone && parts_[p].owns(std::min(a, b))) resume(parts_[p], past, grip, a, b);
      }
    });
    truncate(state.contacts, begin);
    if (!state.grips.empty()) truncate(state.grips, begin);
  }
}

/// Lists a contact of the last run, between slots `first` and `second`, if the two still touch.
void ContactSystem::resume(Part& part, const ContactHistory& past, const GripHistory& grip, uint32_t first,
                           uint32_t second) {
  const auto [a, b] = std::minmax(first, second);
  const PairGeometry now = slots_.geometry(a, b);
  if (!(now.overlap > 0) || part.laws.indexOf(rules_, past.first, past.second) == kNone) return;

  Contact contact = admit(part, a, b);
  const ContactLaw& law = part.laws[contact.law];
  if (now.overlap > past.overlap + 1e-6 * now.size) notePlaced(part, a, b);
  if (law.isAutomatic() && past.stiffness > 0) {
    tune(contact, law, past.stiffness, slots_.inverseMass(a) + slots_.inverseMass(b));
    contact.offset = past.offset, contact.softness = past.softness;
  }
  contact.first = first, contact.second = second, contact.shear = past.shear, contact.grip = grip;
  if (first > second) contact.mirror();
  house(part, contact);
}

void ContactSystem::storeHistory(State& state) {
  if (solids_) solids_->storeHistory(state);
  // A counting sort by the first body puts each contact nearly in its place, with no second copy.
  discard(slots_.motion);
  dropWatched();
  std::vector<uint32_t> next(model_.bodies.size() + 1);
  for (Part& part : parts_) {
    part.forEachList([&](PairList& list) {
      for (uint32_t k = 0; k < list.touching.size(); ++k) {
        ++next[idsOf(list.slotAt(list.touching.first(k)), list.slotAt(list.touching.second(k))).first + 1];
      }
    });
  }
  std::partial_sum(next.begin(), next.end(), next.begin());
  state.contacts.assign(next.back(), {kNone});
  state.grips.assign(rules_.hasGrips ? next.back() : 0, {});

  for (Part& part : parts_) {
    part.forEachList([&](PairList& list) {
      for (uint32_t k = 0; k < list.touching.size(); ++k) {
        Contact c = list.touching.get(k);
        const uint32_t a = list.slotAt(c.first), b = list.slotAt(c.second);
        c.first = slots_.ids[a], c.second = slots_.ids[b];
        if (c.first > c.second) c.mirror();
        insert(state, next[c.first]++, c, slots_.geometry(a, b).overlap, part.laws[c.law].isAutomatic());
      }
    });
  }
}

}  // namespace pawl
