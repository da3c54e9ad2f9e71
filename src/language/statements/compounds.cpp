// CREATE OBJECT (name, COMPOUND, ...): several bodies become one.

#include <algorithm>

#include "language/statements/families.hpp"
#include "language/statements/fittings.hpp"
#include "language/statements/solids.hpp"

namespace pawl {
namespace {

bool collides(const Traits& traits) { return traits.hasSurface() && traits.mode != InteractionMode::None; }

/// What a member has that would mean something else for the whole; empty if nothing.
std::string_view ownFeatureOf(const Traits& traits) {
  if (traits.isForced) return "a forced motion";
  if (traits.force != Vec3{}) return "FORCE_EXT";
  if (traits.lockedCount() > 0 && traits.shape != Shape::PointMass) return "ROTATION_LOCKED";
  if (traits.surfaceVelocity != Vec3{} || traits.surfaceSpin != Vec3{}) return "a moving surface";
  return {};
}

/// By rising id.
std::vector<BodyId> membersOf(const Model& model, const Arguments& given) {
  std::set<BodyId> members;
  for (const Argument& named : std::span(given.positional).subspan(2)) {
    model.forEachBody(named.item(), [&](BodyId id) {
      const Traits& traits = model.traitsOf(id);
      if (traits.shape == Shape::Plane)
        throw Error(named.place(), "{} is a plane, which is endless; use a CUBOID in its place", model.nameOf(id));
      if (const std::string_view feature = ownFeatureOf(traits); !feature.empty()) {
        throw Error(named.place(), "{} has {}, which a member cannot keep; give that to the compound instead",
                    model.nameOf(id), feature);
      }
      members.insert(id);
    });
  }
  return {members.begin(), members.end()};
}

/// These would pass from one member to all of them.
void refuseMentions(const Model& model, const std::vector<BodyId>& members) {
  const auto isMember = [&](Item item) {
    return item.kind == ItemKind::Body && std::ranges::binary_search(members, item.id);
  };
  const auto refuse = [&](Item item, std::string_view by) {
    if (!isMember(item)) return;
    throw Error("{} names {}, which would be gone; move that below this line, and name the compound", by,
                model.nameOf(item));
  };
  for (const auto& [pair, rule] : model.contact.pairs) {
    const auto [a, b] = pair;
    if (isMember(a) != isMember(b) && model.exists(a) && model.exists(b)) refuse(isMember(a) ? a : b, "a contact rule");
  }
  for (const Item source : model.gravitation.sources) refuse(source, "SET GRAVITATION");
  for (const Flow& flow : model.flows) {
    if (flow.supply && !flow.isDeleted) refuse({ItemKind::Body, flow.supply->container}, flow.name);
  }
  for (const Force& force : model.forces) {
    if (force.isDeleted || (force.at.body != kNone && force.control == kNone)) continue;
    refuse(force.on, force.control != kNone ? model.controls[force.control].name : force.name);
  }
}

/// The members' mass properties and momentum, about their common centre.
struct Whole {
  Whole(const Snapshot& now, const std::vector<BodyId>& members) {
    const Model& model = now.model;
    for (const BodyId id : members) mass += model.mass(id);
    const Vec3 origin = now.position(members[0]);
    for (const BodyId id : members) {
      const double share = mass > 0 ? model.mass(id) / mass : 1 / static_cast<double>(members.size());
      centre += (now.position(id) - origin) * share, velocity += now.velocity(id) * share;
    }
    centre += origin;
    for (const BodyId id : members) {
      const Vec3 arm = now.position(id) - centre;
      inertia = inertia + now.inertia(id) + Tensor::ofPoint(arm) * model.mass(id);
      swirl += now.inertia(id) * now.spin(id) + cross(arm, now.velocity(id) - velocity) * model.mass(id);
    }
  }

  double mass = 0;
  Vec3 centre, velocity, swirl;  // the last is the angular momentum
  Tensor inertia;
};

/// If no member collides, the compound's own mode says so, and can be changed later.
std::vector<Lump> lumpsOf(const Session& session, const std::vector<BodyId>& members, Vec3 centre, bool anyCollides) {
  std::vector<Lump> lumps;
  for (const BodyId id : members) {
    const Traits& traits = session.model.traitsOf(id);
    if (!traits.hasSurface()) continue;
    Pose pose = poseOf(session.state, id);
    pose.position -= centre;
    for (Lump lump : traits.solid ? traits.solid->lumps() : std::vector{sphereOf(session.model.bodies[id].radius)}) {
      lump.pose = pose * lump.pose;
      lump.collides = lump.collides && (collides(traits) || !anyCollides);
      lumps.push_back(std::move(lump));
    }
  }
  return lumps;
}

Traits traitsOf(const Session& session, const std::vector<BodyId>& members, const Whole& whole) {
  const Model& model = session.model;
  Traits traits = model.traitsOf(*std::ranges::max_element(members, {}, [&](BodyId id) {
    return std::pair(collides(model.traitsOf(id)), model.traitsOf(id).hasSurface());
  }));
  traits.cluster = kNone, traits.lockedAxes = {}, traits.moment = {};
  for (const BodyId id : members) {
    const Traits& member = model.traitsOf(id);
    traits.isFixed |= member.isFixed, traits.moment += member.moment;
    if (member.group != traits.group) traits.group = kNone;
    if (member.supergroup != traits.supergroup) traits.supergroup = kNone;
  }
  std::vector<Lump> lumps = lumpsOf(session, members, whole.centre, collides(traits));
  traits.shape = lumps.empty() ? Shape::Rigid : Shape::Solid;
  traits.solid = {lumps.empty() ? nullptr : std::make_shared<const Solid>(std::move(lumps))};
  traits.inertia = whole.inertia;
  if (whole.mass > 0) traits.mass = whole.mass;
  if (traits.solid && !traits.isMassless()) traits.density = whole.mass / traits.solid->volume();
  return traits;
}

void createCompound(Session& session, const Arguments& given) {
  Model& model = session.model;
  State& state = session.state;
  const std::vector<BodyId> members = membersOf(model, given);
  if (members.empty() && session.doubt != Doubt::None) {  // they may be particles that only the real run makes
    session.doubt = Doubt::Names, session.evaluator.distrustsIndexed = true;
    return;
  }
  if (members.empty()) throw Error(given[2].place(), "there are no bodies in this; name some");
  refuseMentions(model, members);
  const Whole whole({model, state}, members);
  const Traits traits = traitsOf(session, members, whole);
  const Vec3 moments = whole.inertia.principal();
  const bool canTurn = moments.x > 1e-14 * moments.z;
  if (!canTurn && !traits.isMassless() && session.doubt == Doubt::None)
    throw Error("all the mass lies on one line, so there is no inertia about that; add a member off it, or a RIGID");

  const BodyId id = addObject(session, given, traits, traits.solid ? traits.solid->radius() : 0, {whole.centre});
  std::map<BodyId, Fate> fates;
  for (const BodyId member : members) fates[member] = {id, poseOf(state, member)};
  state.turning[id];
  carryFittings(session, kGround, fates);
  for (const BodyId member : members) removeBody(session, member);
  session.declare(given[0], {ItemKind::Body, id});  // only now, so that it may take a member's name

  BodyState& body = state.bodies[id];
  if (given.option("VELOCITY") == nullptr) body.velocity = whole.velocity;
  if (given.option("ANGULAR_VELOCITY") == nullptr && canTurn)
    body.spin = whole.inertia.inverseWithout({}) * whole.swirl;
  session.conform(id);
}

}  // namespace

void addCompoundStatement(std::vector<Statement>& table) {
  table.push_back(solidStatement(
      "COMPOUND", {parameter::item("member", kBodies, "A body, or several. They are gone afterwards.").repeated()}, {},
      createCompound,
      "Joins bodies into one rigid body, with their mass, inertia, momentum, markers and springs. It has the surface "
      "properties of the oldest member that collides, and is fixed if any member is."));
}

}  // namespace pawl
