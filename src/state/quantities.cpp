#include "state/quantities.hpp"

namespace pawl {
namespace {

using namespace dimension;

/// In the order of the bodies' ids, so that threads have no say in the rounding.
template <class Term>
Vec3 sum(const Snapshot& now, Item item, Term term) {
  if (item.kind == ItemKind::Body && !now.model.exists(item.id)) return kUndefinedVector;
  Vec3 total;
  now.model.forEachBody(item, [&](BodyId id) { total += Vec3{term(id)}; });
  return total;
}

/// Weighted by mass, or evenly where nothing has any.
template <class Term>
Vec3 mean(const Snapshot& now, Item item, Term term) {
  if (item.kind == ItemKind::Body) return sum(now, item, term);
  double mass = 0;
  const Vec3 moment = sum(now, item, [&](BodyId id) {
    mass += now.model.mass(id);
    return term(id) * now.model.mass(id);
  });
  return mass > 0 ? moment / mass : sum(now, item, term) / sum(now, item, [](BodyId) { return 1.0; }).x;
}

/// term(body, arm) for the point `arm` away from the centre of mass: a marker, or the centre itself.
template <class Term>
Vec3 atPoint(const Snapshot& now, Item item, Vec3 ifFixed, Term term) {
  if (item.kind == ItemKind::Ground) return {};
  if (item.kind != ItemKind::Marker) return mean(now, item, [&](BodyId id) { return term(id, nullptr); });
  const Marker& marker = now.model.markers[item.id];
  if (marker.body == kNone) return ifFixed;
  if (!now.model.exists(marker.body)) return kUndefinedVector;
  const Vec3 arm = now.attitude(marker.body) * marker.pointInBody;
  return term(marker.body, &arm);
}

[[gnu::always_inline]] inline double kineticEnergy(const Snapshot& now, BodyId id) {
  const BodyState& body = now.state.bodies[id];
  const Traits& traits = now.model.traitsOf(id);
  const double radius = now.model.bodies[id].radius, mass = massOf(traits, radius);
  if (now.lead == 0 && !traits.inertia) {  // the common case, which a TRACK asks of every body in every cycle
    return mass * (dot(body.velocity, body.velocity) + 0.4 * radius * radius * dot(body.spin, body.spin)) / 2;
  }
  const Vec3 velocity = now.velocity(id), spin = now.spin(id);
  return (mass * dot(velocity, velocity) + dot(spin, now.inertia(id) * spin)) / 2;
}

Vec3 position(const Snapshot& now, QuantityItems of) { return positionOf(now, of[0]); }

Vec3 velocity(const Snapshot& now, QuantityItems of) {
  return atPoint(now, of[0], {}, [&](BodyId id, const Vec3* arm) {
    return arm != nullptr ? now.velocity(id) + cross(now.spin(id), *arm) : now.velocity(id);
  });
}

Vec3 acceleration(const Snapshot& now, QuantityItems of) {
  return atPoint(now, of[0], {}, [&](BodyId id, const Vec3* arm) {
    if (arm == nullptr) return now.acceleration(id);
    return now.acceleration(id) + cross(now.spinRate(id), *arm) + cross(now.spin(id), cross(now.spin(id), *arm));
  });
}

Vec3 distance(const Snapshot& now, QuantityItems of) { return {norm(positionOf(now, of[0]) - positionOf(now, of[1]))}; }

Vec3 angularVelocity(const Snapshot& now, QuantityItems of) {
  return mean(now, of[0], [&](BodyId id) { return now.spin(id); });
}

Vec3 angle(const Snapshot& now, QuantityItems of) {
  return mean(now, of[0], [&](BodyId id) { return now.state.angles[id] + now.turn(id); });
}

Vec3 mass(const Snapshot& now, QuantityItems of) { return {totalMass(now, of[0])}; }

Vec3 volume(const Snapshot& now, QuantityItems of) {
  return sum(now, of[0], [&](BodyId id) { return sphereVolume(now.model.bodies[id].radius); });
}

Vec3 radius(const Snapshot& now, QuantityItems of) {
  return sum(now, of[0], [&](BodyId id) { return now.model.bodies[id].radius; });
}

Vec3 count(const Snapshot& now, QuantityItems of) {
  return sum(now, of[0], [](BodyId) { return 1.0; });
}

Vec3 inertia(const Snapshot& now, QuantityItems of) {
  if (of[0].kind != ItemKind::Body) return totalInertia(now, of[0]).principal();
  return sum(now, of[0], [&](BodyId id) { return now.model.inertia(id).principal(); });
}

Vec3 contactForce(const Snapshot& now, QuantityItems of) {
  return sum(now, of[0], [&](BodyId id) { return now.state.bodies[id].contactForce; });
}

Vec3 externalForce(const Snapshot& now, QuantityItems of) {
  return sum(now, of[0], [&](BodyId id) { return now.model.traitsOf(id).force; });
}

Vec3 externalMoment(const Snapshot& now, QuantityItems of) {
  return sum(now, of[0], [&](BodyId id) { return now.model.traitsOf(id).moment; });
}

Vec3 kinetic(const Snapshot& now, QuantityItems of) {
  return sum(now, of[0], [&](BodyId id) { return kineticEnergy(now, id); });
}

Vec3 energy(const Snapshot& now, QuantityItems of) { return {energiesOf(now, of[0]).total()}; }

Vec3 momentum(const Snapshot& now, QuantityItems of) {
  return sum(now, of[0], [&](BodyId id) { return now.velocity(id) * now.model.mass(id); });
}

Vec3 angularMomentum(const Snapshot& now, QuantityItems of) {
  return sum(now, of[0], [&](BodyId id) {
    return cross(now.position(id), now.velocity(id)) * now.model.mass(id) + now.inertia(id) * now.spin(id);
  });
}

Vec3 maxOverlap(const Snapshot& now, QuantityItems /*none*/) { return {now.state.maxOverlap}; }

constexpr bool kVector = true, kNumber = false;

// clang-format off
constexpr auto kQuantities = std::to_array<Quantity>({
    {"POSITION", kLength, kVector, 1, 1, kPoints, Reads::Motion, position,
     "Where a marker or a centre of mass is. For a plane, the point that it was made with."},
    {"VELOCITY", kSpeed, kVector, 1, 1, kPoints, Reads::Motion, velocity, "The velocity of a marker or a centre of mass."},
    {"ACCELERATION", kAcceleration, kVector, 1, 1, kPoints, Reads::Contacts, acceleration,
     "The acceleration of a marker or a centre of mass."},
    {"DISTANCE", kLength, kNumber, 2, 2, kPoints, Reads::Motion, distance, "The distance between two POSITIONs."},
    {"ANGULAR_VELOCITY", kSpin, kVector, 1, 1, kBodies, Reads::Motion, angularVelocity,
     "In world axes. Of several bodies, the mean weighted by mass."},
    {"ANGLE", kAngle, kVector, 1, 1, kBodies, Reads::Angles, angle,
     "The integral of ANGULAR_VELOCITY over time from 0, so it counts on past a full turn."},
    {"MASS", kMass, kNumber, 1, 1, kBodies, Reads::Motion, mass, "The total mass. A plane has none."},
    {"VOLUME", kVolume, kNumber, 1, 1, kBodies, Reads::Motion, volume, "The total volume. A plane has none."},
    {"RADIUS", kLength, kNumber, 1, 1, anyOf(ItemKind::Body), Reads::Motion, radius, "A sphere's radius."},
    {"COUNT", kRatio, kNumber, 1, 1, kBodies, Reads::Motion, count, "How many bodies there are, not counting deleted ones."},
    {"INERTIA", kInertia, kVector, 1, 1, kBodies, Reads::Motion, inertia,
     "The principal moments about the centre of mass, ascending."},
    {"CONTACT_FORCE", kForce, kVector, 1, 1, kBodies, Reads::Contacts, contactForce, "The sum of the contact forces on it."},
    {"FORCE_EXT", kForce, kVector, 1, 1, kBodies, Reads::Motion, externalForce, "The sum of the constant forces on it."},
    {"MOMENT_FORCE_EXT", kMoment, kVector, 1, 1, kBodies, Reads::Motion, externalMoment,
     "The sum of the constant moments on it."},
    {"KINETIC_ENERGY", kEnergy, kNumber, 0, 1, kBodies, Reads::Motion, kinetic, "Of translation and rotation."},
    {"ENERGY", kEnergy, kNumber, 0, 0, kBodies, Reads::Contacts, energy,
     "Kinetic, gravitational (zero at the origin) and elastic energy of the whole model."},
    {"MOMENTUM", kMomentum, kVector, 0, 1, kBodies, Reads::Motion, momentum, "The total linear momentum."},
    {"ANGULAR_MOMENTUM", kAngularMomentum, kVector, 0, 1, kBodies, Reads::Motion, angularMomentum, "About the origin."},
    {"MAX_OVERLAP", kLength, kNumber, 0, 0, kBodies, Reads::Overlap, maxOverlap, "The deepest overlap of any contact, now."},
});
// clang-format on

}  // namespace

std::span<const Quantity> quantities() { return kQuantities; }

double totalMass(const Snapshot& now, Item item) {
  return sum(now, item, [&](BodyId id) { return now.model.mass(id); }).x;
}

Vec3 positionOf(const Snapshot& now, Item item) {
  const Vec3 fixed = item.kind == ItemKind::Marker ? now.model.markers[item.id].pointInBody : Vec3{};
  return atPoint(now, item, fixed, [&](BodyId id, const Vec3* arm) {
    return arm != nullptr ? now.position(id) + *arm : now.position(id);
  });
}

Tensor totalInertia(const Snapshot& now, Item item) {
  const Vec3 centre = positionOf(now, item);
  Tensor total;
  now.model.forEachBody(item, [&](BodyId id) {
    total = total + now.inertia(id) + Tensor::ofPoint(now.position(id) - centre) * now.model.mass(id);
  });
  return total;
}

Energies energiesOf(const Snapshot& now, Item item) {
  const Vec3 parts = sum(now, item, [&](BodyId id) {
    const double weight = now.model.traitsOf(id).isFixed ? 0 : now.model.mass(id);
    return Vec3{kineticEnergy(now, id), -weight * dot(now.model.gravity, now.position(id)),
                now.state.bodies[id].contactEnergy};
  });
  return {parts.x, parts.y, parts.z};
}

}  // namespace pawl
