#include "language/statements/fittings.hpp"

#include <algorithm>

#include "expression/formula_builder.hpp"
#include "language/statements/zones.hpp"
#include "state/connection.hpp"

namespace pawl {
namespace {

class Carrier {
 public:
  Carrier(Session& session, Item what, const std::map<BodyId, Fate>& fates)
      : model_(session.model), state_(session.state), fates_(fates), own_(session.subsystems.fittingsOf(what)) {
    std::ranges::sort(own_);
  }

  void carryAll() {
    for (uint32_t k = 0; k < model_.connectors.size(); ++k) {  // before the markers that their ends may be on
      if (model_.acts(model_.connectors[k])) carry(model_.connectors[k], connectorItem(model_, k));
    }
    for (uint32_t k = 0; k < model_.markers.size(); ++k) {
      Marker& marker = model_.markers[k];
      if (const Fate* fate = fateOf(marker.body, {ItemKind::Marker, k}))
        marker.body = fate->heir, marker.pointInBody = point(*fate, marker.pointInBody);
    }
    for (Force& force : model_.forces) {
      if (!force.isDeleted && fates_.contains(force.at.body) && force.at.body != kNone) carry(force);
    }
    for (ForcedMotion& motion : model_.motions) {
      for (auto& [id, offset] : motion.members) offset = fates_.contains(id) ? arm(fates_.at(id), offset) : offset;
    }
    for (const Item item : own_) {
      if (item.kind == ItemKind::Flow && model_.exists(item)) carry(model_.flows[item.id], fates_.at(kNone).map);
    }
    forgetContacts();
  }

 private:
  /// Null if this end of the fitting stays as it is.
  const Fate* fateOf(BodyId id, Item fitting) const {
    const auto found = fates_.find(id);
    return found != fates_.end() && (id != kNone || std::ranges::binary_search(own_, fitting)) ? &found->second
                                                                                               : nullptr;
  }

  // These three go from a body's own axes to its heir's.
  Vec3 point(const Fate& fate, Vec3 own) const {
    return arm(fate, own) + state_.attitudeOf(fate.heir).inverse() *
                                (fate.map.point(fate.before.position) - poseOf(state_, fate.heir).position);
  }
  Vec3 arm(const Fate& fate, Vec3 own) const { return direction(fate, own) * fate.map.scale; }
  Vec3 direction(const Fate& fate, Vec3 own) const {
    return state_.attitudeOf(fate.heir).inverse() * fate.map.direction(fate.before.attitude * own);
  }

  void carry(Anchor& anchor, const Fate& fate) const {
    anchor.body = fate.heir;
    anchor.offset = anchor.marker != kNone ? arm(fate, anchor.offset) : point(fate, anchor.offset);
  }

  void carry(Connector& connector, Item item) const {
    const Fate *ofA = fateOf(connector.a.body, item), *ofB = fateOf(connector.b.body, item);
    if (ofA == nullptr && ofB == nullptr) return;
    const auto orStaying = [&](const Fate* fate, BodyId id) {
      return fate != nullptr ? *fate : Fate{id, poseOf(state_, id)};
    };
    const Fate a = orStaying(ofA, connector.a.body), b = orStaying(ofB, connector.b.body);
    if (a.heir == b.heir) {
      throw Error("{} joins two members, so it would move nothing; remove it with DELETE FORCE first", connector.name);
    }
    if (connector.isRotary) keepTwist(connector, a, b);
    if (!connector.isRotary && a.map.scale != 1 && b.map.scale != 1) keepStretch(connector, item.id, a, b);
    if (ofA != nullptr) carry(connector.a, a);
    if (ofB != nullptr) carry(connector.b, b);
  }

  void keepTwist(Connector& spring, const Fate& a, const Fate& b) const {
    const Rotation twist = a.map.turn(a.before.attitude * (b.before.attitude * spring.unturned).inverse());
    spring.axisInA = direction(a, spring.axisInA) * (a.map.mirrors() ? -1 : 1);
    spring.unturned = state_.attitudeOf(b.heir).inverse() * twist.inverse() * state_.attitudeOf(a.heir);
  }

  /// Its law is shifted by what its length gains.
  void keepStretch(Connector& spring, uint32_t id, const Fate& a, const Fate& b) const {
    const Vec3 onA = a.before * offsetOf(spring.a, model_), onB = b.before * offsetOf(spring.b, model_);
    const double gain = norm(a.map.point(onA) - b.map.point(onB)) - norm(onA - onB);
    if (gain == 0) return;
    if (std::ranges::any_of(model_.rates, [&](const auto& entry) { return entry.second.connector == id; }))
      throw Error("the stroke of {} cannot be resized; make it after the RESIZE", spring.name);
    for (Formula* law : {&spring.effort, &spring.energy}) {
      FormulaBuilder builder;
      builder.place = spring.place;
      *law = builder.finish(builder.splice(*law, std::array{builder.argument(0) - gain, builder.argument(1)}));
    }
  }

  void carry(Force& force) const {
    const Fate& fate = fates_.at(force.at.body);
    carry(force.at, fate);
    force.on.id = fate.heir;
    if (!force.isInBodyAxes) return;
    FormulaBuilder builder;
    builder.place = force.place;
    const std::vector<Term> before = builder.splice(force.law, std::span<const Term>());
    std::array<Term, 6> after{};
    for (int from = 0; from < 3; ++from) {
      Vec3 along;
      along[from] = 1;
      const Vec3 push = direction(fate, along), turn = fate.map.mirrors() ? -push : push;
      for (int to = 0; to < 3; ++to)
        after[to] = after[to] + before[from] * push[to], after[to + 3] = after[to + 3] + before[from + 3] * turn[to];
    }
    force.law = builder.finish(after);
  }

  static void carry(Flow& flow, const Similarity& map) {
    moveZone(flow, [&](Vec3 at) { return map.point(at); });
    flow.zone.radius *= map.scale;
    if (!flow.supply) return;
    Supply& supply = *flow.supply;
    supply.smallest *= map.scale, supply.largest *= map.scale, supply.nextRadius *= map.scale;
    if (supply.velocity) supply.velocity = map.direction(*supply.velocity);
    if (supply.spin) supply.spin = map.axis(*supply.spin);
  }

  void forgetContacts() const {
    const auto isStale = [&](const ContactHistory& one) {
      return fates_.contains(one.first) || fates_.contains(one.second);
    };
    std::erase_if(state_.patches, [&](const PatchHistory& patch) { return isStale(patch.contact); });
    size_t kept = 0;
    for (size_t k = 0; k < state_.contacts.size(); ++k) {
      if (isStale(state_.contacts[k])) continue;
      if (!state_.grips.empty()) state_.grips[kept] = state_.grips[k];
      state_.contacts[kept++] = state_.contacts[k];
    }
    state_.contacts.resize(kept);
    if (!state_.grips.empty()) state_.grips.resize(kept);
  }

  Model& model_;
  State& state_;
  const std::map<BodyId, Fate>& fates_;
  std::vector<Item> own_;  // the subsystem's fittings
};

}  // namespace

void carryFittings(Session& session, Item what, const std::map<BodyId, Fate>& fates) {
  Carrier(session, what, fates).carryAll();
}

Item connectorItem(const Model& model, uint32_t id) {
  const Connector& connector = model.connectors[id];
  return {connector.isRotary             ? ItemKind::RotarySpring
          : connector.pressures != kNone ? ItemKind::Cylinder
                                         : ItemKind::Spring,
          id};
}

}  // namespace pawl
