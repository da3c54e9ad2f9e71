#include "language/statements/moves.hpp"

#include <algorithm>

#include "language/statements/zones.hpp"

namespace pawl {
namespace {

using namespace dimension;

template <class Move>
void moveFlow(Flow& flow, const Rotation& turn, Move move) {
  moveZone(flow, [&](Vec3 point) { return move(point), point; });
  if (!flow.supply) return;
  Supply& supply = *flow.supply;
  if (supply.velocity) supply.velocity = turn * *supply.velocity;
  if (supply.spin) supply.spin = turn * *supply.spin;
}

/// A subsystem takes its fixpoints, sources and sinks along, and the ends of its elements on the ground.
template <class Move>
void moveGrounding(Session& session, Item what, const Rotation& turn, Move move) {
  Model& model = session.model;
  for (const Item item : session.subsystems.fittingsOf(what)) {
    if (item.kind == ItemKind::Marker && model.markers[item.id].body == kNone) move(model.markers[item.id].pointInBody);
    if (item.kind == ItemKind::Flow && model.exists(item)) moveFlow(model.flows[item.id], turn, move);
    if (!item.isConnector()) continue;
    Connector& connector = model.connectors[item.id];
    for (Anchor* end : {&connector.a, &connector.b}) {
      if (end->body == kNone && end->marker == kNone) move(end->offset);
      if (end->body == kNone && end->marker != kNone) end->offset = turn * end->offset;
    }
    if (connector.a.body == kNone) {
      connector.axisInA = turn * connector.axisInA, connector.unturned = connector.unturned * turn.inverse();
    }
    if (connector.b.body == kNone) connector.unturned = turn * connector.unturned;
  }
}

/// An attitude does not tell whole turns, so rotary springs are told of those about their axes.
void windSprings(Session& session, Item what, Vec3 angles, const Rotation& turn) {
  const Model& model = session.model;
  if (std::ranges::none_of(model.connectors, &Connector::isRotary)) return;
  const std::vector<BodyId> turned = model.bodiesOf(what);
  const std::vector<Item> fittings = session.subsystems.fittingsOf(what);
  for (uint32_t k = 0; k < model.connectors.size(); ++k) {
    const Connector& spring = model.connectors[k];
    if (!spring.isRotary || !model.acts(spring)) continue;
    const auto share = [&](BodyId id) {
      const bool isTurned = id != kNone ? std::ranges::binary_search(turned, id)
                                        : std::ranges::count(fittings, Item{ItemKind::RotarySpring, k}) > 0;
      return isTurned ? 1 : 0;
    };
    const Vec3 axis = session.state.attitudeOf(spring.a.body) * spring.axisInA;
    if (norm(turn * axis - axis) < 1e-6)
      session.state.cells[spring.turns] += (share(spring.a.body) - share(spring.b.body)) * dot(angles, axis);
  }
}

void shift(Session& session, Item what, const Arguments& given) {
  const bool isAbsolute = given[1].choice() == 0;
  translate(session, what, isAbsolute ? positionOf({session.model, session.state}, what) : Vec3{}, given[2].vector());
}

/// Friction within what is turned as a whole turns with it.
void turnContacts(Session& session, Item what, const Rotation& turn) {
  State& state = session.state;
  if (what.kind == ItemKind::Body || (state.contacts.empty() && state.patches.empty())) return;
  std::vector<bool> isTurned(state.bodies.size());
  session.model.forEachBody(what, [&](BodyId id) { isTurned[id] = true; });
  for (size_t k = 0; k < state.contacts.size(); ++k) {
    ContactHistory& contact = state.contacts[k];
    if (!isTurned[contact.first] || !isTurned[contact.second]) continue;
    contact.shear = turn * contact.shear;
    if (!state.grips.empty()) state.grips[k].roll = turn * state.grips[k].roll;
  }
  for (PatchHistory& patch : state.patches) {
    if (!isTurned[patch.contact.first] || !isTurned[patch.contact.second]) continue;
    patch.contact.shear = turn * patch.contact.shear, patch.grip.roll = turn * patch.grip.roll;
  }
}

void rotate(Session& session, Item what, const Arguments& given) {
  const Vec3 centre = given[1].vector();
  const Rotation turn = turnInOrder({given[2].number(), given[3].number(), given[4].number()});
  State& state = session.state;
  const auto move = [&](Vec3& point) { point = centre + turn * (point - centre); };
  windSprings(session, what, {given[2].number(), given[3].number(), given[4].number()}, turn);
  moveGrounding(session, what, turn, move);
  session.model.forEachBody(what, [&](BodyId id) {
    move(state.bodies[id].position);
    if (!hasAxes(session, id)) return;
    state.turning[id].attitude = turn * state.attitudeOf(id);
    session.conform(id);
  });
  turnContacts(session, what, turn);
}

void stopMovement(Session& session, const Arguments& given) {
  session.model.forEachBody(given[0].item(), [&](BodyId id) {
    if (!session.model.traitsOf(id).isForced) session.state.bodies[id].velocity = session.state.bodies[id].spin = {};
  });
}

}  // namespace

void translate(Session& session, Item what, Vec3 from, Vec3 to) {
  const auto move = [&](Vec3& point) { point = point - from + to; };
  session.model.forEachBody(what, [&](BodyId id) { move(session.state.bodies[id].position); });
  moveGrounding(session, what, {}, move);
}

bool hasAxes(const Session& session, BodyId id) {
  const Traits& traits = session.model.traitsOf(id);
  return traits.cluster == kNone || traits.inertia || traits.lockedCount() % 3 != 0 ||
         session.state.turning.contains(id);
}

void addMoveStatements(std::vector<Statement>& table) {
  using namespace parameter;
  using enum Statement::Effect;
  constexpr LevelNames kTranslating{"TRANSLATE OBJECT", "TRANSLATE OBJECTGROUP", "TRANSLATE OBJECTSUPERGROUP"},
      kRotating{"ROTATE OBJECT", "ROTATE OBJECTGROUP", "ROTATE OBJECTSUPERGROUP"};
  for (size_t k = 0; k < kLevels.size(); ++k) {
    const Parameter what = kLevels[k].what();
    table.push_back({kTranslating[k],
                     Changes,
                     {what, choice("how", {"ABSOLUTE", "RELATIVE"}, "ABSOLUTE places the centre of mass."),
                      triple("d", kLength, "The place, or the shift.")},
                     {},
                     kLevels[k].applying(shift),
                     "Moves bodies."});
    table.push_back(
        {kRotating[k],
         Changes,
         {what, triple("c", kLength, "The centre of the turn."), number("wx", kAngle, {}, "The turn about X."),
          number("wy", kAngle, {}, "The turn about Y."), number("wz", kAngle, {}, "The turn about Z.")},
         {},
         kLevels[k].applying(rotate),
         "Turns bodies about the world's Y, then X, then Z. Velocities and loads keep their directions."});
  }
  table.push_back({"STOP MOVEMENT",
                   Changes,
                   {item("what", kBodies, "The bodies to stop.")},
                   {},
                   stopMovement,
                   "Sets velocity and spin to zero, once."});
}

}  // namespace pawl
