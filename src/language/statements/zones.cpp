#include "language/statements/zones.hpp"

#include <algorithm>
#include <cmath>

namespace pawl {
namespace {

using namespace dimension;

Vec3 sizesOf(Vec3 v) { return {std::abs(v.x), std::abs(v.y), std::abs(v.z)}; }

/// From how far a point is beyond each pair of faces.
double distanceFrom(Vec3 beyond) {
  const double most = std::max({beyond.x, beyond.y, beyond.z});
  return most <= 0 ? most : norm(beyond + sizesOf(beyond)) / 2;
}

}  // namespace

std::array<std::vector<Parameter>, 2> zoneForms(const std::vector<Parameter>& before,
                                                const std::vector<Parameter>& after) {
  using namespace parameter;
  std::array<std::vector<Parameter>, 2> forms{
      {{keyword("BOX"), triple("p1", kLength, "One corner."), triple("p2", kLength, "The opposite corner.")},
       {keyword("CYLINDER"), triple("p1", kLength, "The centre of one end."),
        triple("p2", kLength, "The centre of the other end."),
        number("r", kLength, kPositive, "The cylinder's radius.")}}};
  for (std::vector<Parameter>& form : forms) {
    form.insert(form.begin(), before.begin(), before.end());
    form.insert(form.end(), after.begin(), after.end());
  }
  return forms;
}

std::vector<Parameter> radiusParameters() {
  return {parameter::number("r_min", kLength, kPositive, "The smallest radius."),
          parameter::number("r_max", kLength, kPositive, "The largest radius. Radii are uniform between the two.")};
}

Parameter containerOption() {
  return parameter::item("INSIDE", anyOf(ItemKind::Body),
                         "A solid or a mesh. Particles go only where it walls them in, on both sides along two of its "
                         "own axes.")
      .otherwise("anywhere in the region");
}

Zone zoneOf(const Arguments& given, size_t keyword) {
  return {given[keyword + 1].vector(), given[keyword + 2].vector(),
          given[keyword].parameter->name == "CYLINDER" ? given[keyword + 3].number() : 0};
}

std::pair<double, double> radiiOf(const Arguments& given) {
  const Argument &smallest = given.positional.end()[-2], &largest = given.positional.back();
  if (smallest.number() > largest.number())
    throw Error(largest.place(), "the largest radius is below the smallest; swap them");
  return {smallest.number(), largest.number()};
}

BodyId containerOf(const Session& session, const Arguments& given) {
  const Argument* container = given.option("INSIDE");
  if (container == nullptr) return kNone;
  if (session.model.traitsOf(container->item().id).solid) return container->item().id;
  throw Error(container->place(), "{} has no inside; name a solid or a mesh, or join several in a COMPOUND",
              session.model.nameOf(container->item()));
}

std::variant<Box, Cylinder> regionOf(const Zone& zone) {
  if (zone.radius > 0) return Cylinder{zone.p1, zone.p2, zone.radius};
  return Box{zone.p1, zone.p2};
}

double distanceTo(const Zone& zone, Vec3 point) {
  const Vec3 offset = point - (zone.p1 + zone.p2) / 2, half = (zone.p2 - zone.p1) / 2;
  if (zone.radius == 0) return distanceFrom(sizesOf(offset) - sizesOf(half));
  const Vec3 axis = unit(half);
  return distanceFrom(
      {std::abs(dot(offset, axis)) - norm(half), norm(cross(offset, axis)) - zone.radius, -zone.radius});
}

double depthOf(const Zone& zone, Vec3 direction) {
  const Vec3 span = zone.p2 - zone.p1;
  return zone.radius > 0 ? std::abs(dot(span, direction)) + 2 * zone.radius * norm(cross(unit(span), direction))
                         : dot(sizesOf(span), sizesOf(direction));
}

double leastDepthOf(const Zone& zone) {
  const Vec3 span = sizesOf(zone.p2 - zone.p1);
  return zone.radius > 0 ? std::min(norm(span), 2 * zone.radius) : std::min({span.x, span.y, span.z});
}

void moveZone(Flow& flow, const std::function<Vec3(Vec3)>& placeOf) {
  Zone& zone = flow.zone;
  const Vec3 p1 = placeOf(zone.p1), p2 = placeOf(zone.p2);
  for (int axis = 0; axis < 3 && zone.radius == 0; ++axis) {
    Vec3 corner = zone.p1;
    corner[axis] = zone.p2[axis];
    const Vec3 edge = sizesOf(placeOf(corner) - p1);
    if (std::max({edge.x, edge.y, edge.z}) < norm(edge) * (1 - 1e-9))
      throw Error("the BOX of {} would no longer lie along the world's axes; give it a CYLINDER instead", flow.name);
  }
  zone.p1 = p1, zone.p2 = p2;
}

Obstacles::Obstacles(const Session& session, const Zone& zone, BodyId container) {
  const Model& model = session.model;
  model.forEachBody(kEverything, [&](BodyId id) {
    const Traits& traits = model.traitsOf(id);
    const Ball bound{session.state.bodies[id].position, model.bodies[id].radius};
    const bool isNear = traits.shape == Shape::Plane || distanceTo(zone, bound.centre) < bound.radius;
    if (id != container && (!isNear || traits.mode == InteractionMode::None || !traits.hasSurface())) return;
    if (traits.shape == Shape::Plane) {
      walls.push_back({bound.centre, session.state.attitudeOf(id) * traits.normal});
    } else if (traits.solid) {
      solids.push_back({traits.solid.get(), {bound.centre, session.state.attitudeOf(id)}, id == container});
    } else {
      balls.push_back(bound);
    }
  });
}

void addParticle(Session& session, const Traits& traits, Ball ball, Vec3 velocity, Vec3 spin) {
  const BodyId id = session.addBody(ball.centre, ball.radius, traits);
  session.state.bodies[id].velocity = velocity;
  session.state.bodies[id].spin = spin;
  session.conform(id);
}

}  // namespace pawl
