// The solids that a few numbers describe.

#include "language/statements/solids.hpp"

#include <algorithm>

#include "language/statements/families.hpp"

namespace pawl {
namespace {

using namespace dimension;

/// A round shape's own axes, and its length along their Z.
struct Axis {
  Pose pose;
  double length;
};

Axis axisOf(const Arguments& given) {
  const Vec3 along = given[3].vector() - given[2].vector();
  if (!(norm(along) > 0)) throw Error(given[3].place(), "the two ends are the same point; give the axis a length");
  return {{given[2].vector(), turnOfZTo(unit(along))}, norm(along)};
}

double angleOf(const Arguments& given, size_t index) {
  return sweepOf(index < given.positional.size() ? &given[index] : nullptr);
}

/// Between an inner radius and an outer one that may change along the axis.
void createRound(Session& session, const Arguments& given, double first, double last, double inner = 0) {
  const auto [pose, length] = axisOf(given);
  std::vector<Vec2> corners{{0, inner}, {length, inner}, {length, last}, {0, first}};
  std::erase_if(corners, [seen = std::vector<Vec2>()](Vec2 corner) mutable {
    seen.push_back(corner);
    return std::ranges::count(seen, corner) > 1;
  });
  createSolid(session, given, {Revolved{{{polygonOf(corners)}}, angleOf(given, 6)}, pose});
}

void createCuboid(Session& session, const Arguments& given) {
  const Vec3 span = given[3].vector() - given[2].vector();
  const Vec3 half = Vec3{std::abs(span.x), std::abs(span.y), std::abs(span.z)} / 2;
  for (int axis = 0; axis < 3; ++axis) {
    if (half[axis] == 0)
      throw Error(given[3].place(), "both corners have the same {}; give two opposite corners", "xyz"[axis]);
  }
  const Loop section = polygonOf({{-half.x, -half.y}, {half.x, -half.y}, {half.x, half.y}, {-half.x, half.y}});
  createSolid(session, given, {Prism{{{section}}, 2 * half.z}, {given[2].vector() + span / 2 - Vec3{0, 0, half.z}}});
}

void createCapsule(Session& session, const Arguments& given) {
  const auto [pose, length] = axisOf(given);
  const double r = given[4].number(), quarter = std::tan(kFullTurn / 16);
  Loop section = polygonOf({{-r, 0}, {length + r, 0}, {length, r}, {0, r}});
  section[1].bulge = section[3].bulge = quarter;
  createSolid(session, given, {Revolved{{{section}}}, pose});
}

void createFrustum(Session& session, const Arguments& given) {
  if (given[4].number() + given[5].number() == 0) throw Error(given[5].place(), "both radii are 0; raise one of them");
  createRound(session, given, given[4].number(), given[5].number());
}

void createTube(Session& session, const Arguments& given) {
  if (given[5].number() >= given[4].number())
    throw Error(given[5].place(), "the inner radius is not below the outer one; give the outer one first");
  createRound(session, given, given[4].number(), given[4].number(), given[5].number());
}

void createTorus(Session& session, const Arguments& given) {
  if (given[4].number() >= given[3].number())
    throw Error(given[4].place(), "the tube's radius is not below the ring's; give the ring's first");
  const Region section{{circleOf({0, given[3].number()}, given[4].number())}};
  createSolid(session, given, {Revolved{section, angleOf(given, 5)}, {given[2].vector()}});
}

}  // namespace

double sweepOf(const Argument* given) {
  constexpr double kRounding = 1e-4;
  if (given == nullptr) return kFullTurn;
  const double angle = given->number();
  if (angle > kFullTurn + kRounding)
    throw Error(given->place(), "{:g} is more than a full turn; give radians, or write {:g}[deg]", angle, angle);
  return angle > kFullTurn - kRounding ? kFullTurn : angle;
}

BodyId createSolid(Session& session, const Arguments& given, Lump lump) {
  const Pose pose = std::exchange(lump.pose, {});
  const Bulk bulk = bulkOf(lump);
  lump.pose.position = -bulk.centre;
  Traits traits = session.model.defaultTraits();
  traits.shape = Shape::Solid, traits.inertia = bulk.inertia * traits.density;
  traits.solid = {std::make_shared<const Solid>(std::vector{std::move(lump)})};
  traits.isFixed = traits.isMassless();
  return createBody(session, given, traits, traits.solid->radius(), {pose * bulk.centre, pose.attitude});
}

Statement solidStatement(std::string_view shape, std::vector<Parameter> positional, std::vector<Parameter> options,
                         std::function<void(Session&, const Arguments&)> create, std::string_view help) {
  positional.insert(positional.begin(), {parameter::newItem("Its name."), parameter::keyword(shape)});
  std::ranges::copy(propertyOptions(Property::Needs::Size), std::back_inserter(options));
  return {"CREATE OBJECT",    Statement::Effect::Builds, std::move(positional),
          std::move(options), std::move(create),         help};
}

void addSolidStatements(std::vector<Statement>& table) {
  using namespace parameter;
  const auto add = [&](Text shape, std::vector<Parameter> positional, void (*create)(Session&, const Arguments&),
                       Text help) { table.push_back(solidStatement(shape, std::move(positional), {}, create, help)); };
  const auto length = [](Text name, Text help) { return number(name, kLength, kPositive, help); };
  const Parameter centre = triple("c", kLength, "The centre."), r = length("r", "The radius."),
                  p1 = triple("p1", kLength, "One end of the axis."),
                  p2 = triple("p2", kLength, "The other. The body's own Z points to it."),
                  outer = length("r_outer", "The outer radius."),
                  inner = number("r_inner", kLength, kNotNegative, "The inner radius."),
                  ring = length("R", "The ring's radius."), tube = length("r", "The tube's radius."),
                  angle = number("angle", kAngle, kPositive, "From its own +X towards its +Y.");

  add("CUBOID", {triple("p1", kLength, "A corner."), triple("p2", kLength, "The opposite one.")}, createCuboid,
      "Makes a block along the world's axes.");
  add(
      "CYLINDER", {p1, p2, r},
      [](Session& session, const Arguments& given) {
        createRound(session, given, given[4].number(), given[4].number());
      },
      "Makes a solid cylinder.");
  add("CAPSULE", {p1, p2, r}, createCapsule, "Makes a cylinder with half a sphere beyond each end.");
  add(
      "CONE", {triple("base", kLength, "The centre of the base."), triple("tip", kLength, "The tip."), r},
      [](Session& session, const Arguments& given) { createRound(session, given, given[4].number(), 0); },
      "Makes a cone.");
  add("FRUSTUM",
      {p1, p2, number("r1", kLength, kNotNegative, "The radius at p1."),
       number("r2", kLength, kNotNegative, "The radius at p2.")},
      createFrustum, "Makes a cone without its tip.");
  add("TUBE", {p1, p2, outer, inner}, createTube, "Makes a hollow cylinder.");
  add("TUBE_SEGMENT", {p1, p2, outer, inner, angle}, createTube, "Makes part of a hollow cylinder.");
  add("TORUS", {centre, ring, tube}, createTorus, "Makes a ring about Z.");
  add("TORUS_SEGMENT", {centre, ring, tube, angle}, createTorus, "Makes part of a ring about Z.");
  add(
      "ELLIPSOID", {centre, triple("radii", kLength, "The half axes, along X, Y and Z.", kPositive)},
      [](Session& session, const Arguments& given) {
        createSolid(session, given, {Ellipsoid{given[3].vector()}, {given[2].vector()}});
      },
      "Makes an ellipsoid.");
}

}  // namespace pawl
