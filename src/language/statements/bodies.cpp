#include "language/statements/families.hpp"
#include "language/statements/solids.hpp"

namespace pawl {
namespace {

using namespace dimension;

void createSphere(Session& session, const Arguments& given) {
  createBody(session, given, session.model.defaultTraits(), given[3].number(), {given[2].vector()});
}

void createPlane(Session& session, const Arguments& given) {
  const Vec3 normal = given[3].vector();
  const double length = std::hypot(normal.x, normal.y, normal.z);
  if (length == 0) throw Error(given[3].place(), "the normal is zero; give the direction that the plane faces");
  Traits traits = session.model.defaultTraits();
  traits.shape = Shape::Plane, traits.normal = normal / length, traits.isFixed = true;
  createBody(session, given, traits, 0, {given[2].vector()});
}

void createPointMass(Session& session, const Arguments& given) {
  Traits traits = session.model.defaultTraits();
  traits.shape = Shape::PointMass, traits.mass = given[3].number(), traits.lockedAxes = {true, true, true};
  createBody(session, given, traits, 0, {given[2].vector()});
}

void createRigid(Session& session, const Arguments& given) {
  if (given.option("MASS") == nullptr || given.option("INERTIA") == nullptr) {
    throw Error("a RIGID body has no shape to take them from, so it needs MASS = m and INERTIA = (Ixx, Iyy, Izz)");
  }
  Traits traits = session.model.defaultTraits();
  traits.shape = Shape::Rigid;
  createBody(session, given, traits, 0, {given[2].vector()});
}

void addMarker(Session& session, const Argument& name, BodyId body, Vec3 point) {
  session.declare(name, {ItemKind::Marker, static_cast<uint32_t>(session.model.markers.size())});
  if (body != kNone)
    point = session.state.turning[body].attitude.inverse() * (point - session.state.bodies[body].position);
  session.model.markers.push_back({session.spell(name), body, point});
}

void createMarker(Session& session, const Arguments& given) {
  BodyId body = kNone;
  session.model.forEachBody(given[1].item(), [&](BodyId id) { body = id; });
  addMarker(session, given[0], body, given[2].vector());
}

void createMaterial(Session& session, const Arguments& given) {
  if (const Argument* density = given.option("DENSITY")) checkDensity(session, *density);
  std::vector<Material>& materials = session.model.materials;
  session.declare(given[0], {ItemKind::Material, static_cast<uint32_t>(materials.size())});
  const Material steel = materials[0];
  materials.push_back({session.spell(given[0]), given.number("DENSITY").value_or(steel.density),
                       given.number("YOUNG_MODULUS").value_or(steel.youngModulus),
                       given.number("POISSON_RATIO").value_or(steel.poissonRatio), given.number("YIELD_STRESS"),
                       given.number("HARDENING_MODULUS"), given.number("BREAK_STRAIN")});
}

void deleteBodies(Session& session, const Arguments& given) {
  const Item what = given[0].item();
  Model& model = session.model;
  model.forEachBody(what, [&](BodyId id) { removeBody(session, id); });
  const bool isGone = what.isSet() && what.id != session.variables.context.merge;  // a merged file may delete ALL
  for (const Item item : isGone ? session.subsystems.fittingsOf(what) : std::vector<Item>()) retire(session, item);
  model.dropEndedLaws();
  if (!isGone) return;
  model.sets[what.id].isDeleted = true;
  for (uint32_t set = what.id; set < model.sets.size(); ++set)
    model.sets[set].isDeleted |= session.subsystems.holds(what, set);
}

}  // namespace

void removeBody(Session& session, BodyId id) {
  session.model.deleteBody(id);
  session.state.bodies[id] = {};
  session.state.turning.erase(id);
}

BodyId createBody(Session& session, const Arguments& given, Traits traits, double radius, const Pose& pose) {
  const BodyId id = addObject(session, given, std::move(traits), radius, pose);
  session.declare(given[0], {ItemKind::Body, id});
  return id;
}

BodyId addObject(Session& session, const Arguments& given, Traits traits, double radius, const Pose& pose) {
  session.joinOpenGroups(traits);
  Vec3 velocity, spin;
  PropertyTarget target{session.model, std::move(traits), velocity, spin, radius, pose.attitude};
  applyProperties(session, target, given.options);
  const BodyId id = session.addBody(pose.position, radius, target.traits, session.spell(given[0]));
  session.state.bodies[id].velocity = velocity;
  session.state.bodies[id].spin = spin;
  if (target.traits.solid) session.state.turning[id].attitude = pose.attitude;
  session.conform(id);
  return id;
}

void addBodyStatements(std::vector<Statement>& table) {
  using namespace parameter;
  using enum Statement::Effect;
  table.push_back({"CREATE OBJECT",
                   Builds,
                   {newItem("Its name."), keyword("SPHERE"), triple("c", kLength, "The centre."),
                    number("r", kLength, kPositive, "The radius.")},
                   propertyOptions(Property::Needs::Size),
                   createSphere,
                   "Makes a solid sphere."});
  table.push_back({"CREATE OBJECT",
                   Builds,
                   {newItem("Its name."), keyword("PLANE"), triple("p", kLength, "A point on it."),
                    triple("n", kBare, "The normal, of any length. The plane is solid behind it.")},
                   propertyOptions(Property::Needs::Nothing),
                   createPlane,
                   "Makes a fixed, endless plane."});
  table.push_back({"CREATE OBJECT",
                   Builds,
                   {newItem("Its name."), keyword("POINT_MASS"), triple("c", kLength, "Where it is."),
                    number("mass", kMass, kPositive, "Its mass.")},
                   propertyOptions(Property::Needs::Mass),
                   createPointMass,
                   "Makes a body that has no surface and does not turn."});
  table.push_back({"CREATE OBJECT",
                   Builds,
                   {newItem("Its name."), keyword("RIGID"), triple("c", kLength, "The centre of mass.")},
                   propertyOptions(Property::Needs::Size),
                   createRigid,
                   "Makes a body that has no surface. It needs MASS and INERTIA."});
  table.push_back({"CREATE MARKER",
                   Builds,
                   {newItem("Its name."),
                    item("body", anyOf(ItemKind::Body, ItemKind::Marker, ItemKind::Ground),
                         "What it is on; a marker stands for its body."),
                    triple("p", kLength, "Where it is now.")},
                   {},
                   createMarker,
                   "Makes a point that moves and turns with a body."});
  table.push_back(
      {"CREATE FIXPOINT",
       Builds,
       {newItem("Its name."), triple("p", kLength, "Where it is.")},
       {},
       [](Session& session, const Arguments& given) { addMarker(session, given[0], kNone, given[1].vector()); },
       "Makes a marker on the ground."});
  table.push_back({"CREATE MATERIAL",
                   Builds,
                   {newItem("Its name.")},
                   {number("DENSITY", kDensity, kPositive, "Gives a body its mass.").otherwise("steel's"),
                    number("YOUNG_MODULUS", kStress, kPositive, "For Hertz contact.").otherwise("steel's"),
                    number("POISSON_RATIO", kRatio, kPoissonRatios, "For Hertz contact.").otherwise("steel's"),
                    number("YIELD_STRESS", kStress, kPositive, "Contact does not use it.").otherwise("none"),
                    number("HARDENING_MODULUS", kStress, kNotNegative, "Contact does not use it.").otherwise("none"),
                    number("BREAK_STRAIN", kRatio, kPositive, "Contact does not use it.").otherwise("none")},
                   createMaterial,
                   "Makes a material."});
  table.push_back({"DELETE OBJECT",
                   Builds,
                   {item("what", kBodies, "Its bodies go, with their markers.")},
                   {},
                   deleteBodies,
                   "Removes bodies, and frees the name. Other particles keep their numbers, and a series of a deleted "
                   "body goes on as NaN."});
}

}  // namespace pawl
