// Contacts and motion in the middle of a run, exactly. They are stored by the bodies' ids, so any layout can take them.

#include "state/archiving.hpp"
#include "physics/contact/contact_system.hpp"
#include "physics/solids/solid_contacts.hpp"

namespace pawl {
namespace {

void keepContact(Archive& archive, Contact& c) {
  archive("first", c.first)("second", c.second)("stiffness", c.stiffness)("damping", c.damping)("offset", c.offset);
  archive("softness", c.softness)("shear", c.shear);
}

void keepQuad(Archive& archive, const char* name, Quad& quad) {
  archive(name, quad.x)(name, quad.y)(name, quad.z)(name, quad.w);
}

}  // namespace

void SolidContacts::keep(Archive& archive) {
  archive("listed_at", listedAt_)("cycles", cycles_)("travel", odometers_.back());
  for (const uint32_t k : memberOf_) {
    if (k == kNone) continue;
    archive("odometer", odometers_[k])("last_position", movers_[k].origin)("last_attitude", movers_[k].attitude);
  }
  pairs_.resize(archive.length(pairs_.size()));
  for (SolidPair& pair : pairs_) {
    archive("a", pair.a)("b", pair.b)("manifold", pair.manifold)("renewed_at", pair.renewedAt);
    archive("budget", pair.budget.energy)("force", pair.budget.force);
    archive("moment_on_a", pair.budget.momentOnA)("moment_on_b", pair.budget.momentOnB);
    archive("due", pair.due)("spots_hold", pair.spotsHold);
    if (archive.isLoading()) introduce(pair);
    archive.within("patches", [&] {
      pair.patches.resize(archive.length(pair.patches.size()));
      for (Patch& p : pair.patches) {
        archive("shear", p.shear)("stiffness", p.stiffness)("facing", p.facing)("spread", p.spread)("offset", p.offset);
        archive("softness", p.softness)("breakaway", p.breakaway)("peak", p.peak)("roll", p.roll)("radius", p.radius);
        archive("overlap", p.overlap)("approach", p.approach)("inverse_mass", p.inverseMass)("damping", p.damping);
        archive("share", p.share)("spots", p.spots)("end", p.end)("is_muted", p.isMuted)("is_stale", p.isStale);
        archive("arm", p.arm)("twist_arm", p.twistArm)("wanted", p.wanted)("point", p.point)("normal", p.normal);
      }
    });
  }
}

void AutomaticDesign::keep(Archive& archive) { archive("rate", rate)("speed", speed)("gravity", gravity); }

void Slots::keep(Archive& archive) {
  for (const uint32_t slot : byId(ids.empty() ? 0 : std::ranges::max(ids) + 1)) {
    if (slot == kNone) continue;
    keepQuad(archive, "position", position[slot]);
    keepQuad(archive, "linear", motion[slot].linear), keepQuad(archive, "angular", motion[slot].angular);
    archive("bias", bias[slot]);
  }
}

void ContactSystem::keepSettings(Archive& archive) {
  archive("design", design_)("is_starting", isStarting_)("deepest", deepest_)("skin", skin_);
  archive("last_travel", lastTravel_)("rebuilds", rebuilds_)("rebuild_seconds", rebuildSeconds_);
}

void ContactSystem::keepContacts(Archive& archive) {
  const auto keepOne = [&](Contact& contact) {
    keepContact(archive, contact);
    if (rules_.hasGrips) archive("grip", contact.grip);
  };
  size_t count = 0;
  for (Part& part : parts_) part.forEachList([&](const PairList& list) { count += list.touching.size(); });
  count = archive.length(count);
  if (!archive.isLoading()) {
    for (Part& part : parts_) {
      part.forEachList([&](PairList& list) {
        for (uint32_t k = 0; k < list.touching.size(); ++k) {
          Contact contact = list.touching.get(k);
          contact.first = slots_.ids[list.slotAt(contact.first)];
          contact.second = slots_.ids[list.slotAt(contact.second)];
          keepOne(contact);
        }
      });
    }
    return;
  }
  const std::vector<uint32_t> slotOf = slots_.byId(model_.bodies.size());
  for (; count > 0; --count) {
    Contact contact{};
    keepOne(contact);
    contact.first = slotOf.at(contact.first), contact.second = slotOf.at(contact.second);
    if (contact.first > contact.second) contact.mirror();
    house(*std::ranges::find_if(parts_, [&](const Part& part) { return part.owns(contact.first); }), contact);
  }
}

void ContactSystem::save(Archive& archive) {
  archive.within("contact", [&] { keepSettings(archive); });
  archive.within("contacts", [&] { keepContacts(archive); });
  if (solids_) archive("solids", *solids_);
}

}  // namespace pawl
