// Bodies, markers and sets.

#include "state/connection.hpp"
#include "state/field_energy.hpp"
#include "state/measures.hpp"

namespace pawl {
namespace {

/// In the order of the bodies' ids, so that threads have no say in the rounding.
template <class Term>
Vec3 sum(const Snapshot& now, Item item, Term term) {
  if (item.kind == ItemKind::Body) return now.model.exists(item.id) ? Vec3{term(item.id)} : kUndefinedVector;
  Vec3 total;
  now.model.forEachBody(item, [&](BodyId id) { total += Vec3{term(id)}; });
  return total;
}

/// Weighted by mass, or evenly where nothing has any.
template <class Term>
Vec3 mean(const Snapshot& now, Item item, Term term) {
  if (item.kind == ItemKind::Body) return now.model.exists(item.id) ? Vec3{term(item.id)} : kUndefinedVector;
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
  if (item.kind == ItemKind::Body && now.model.exists(item.id)) return term(item.id, nullptr);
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

/// The constant load on each body, and that of each control system. `first` is 0 for forces and 3 for moments.
Vec3 external(const Snapshot& now, Item item, size_t first) {
  std::vector<bool> isAsked;
  Vec3 total = sum(
      now, item, [&](BodyId id) { return first == 0 ? now.model.traitsOf(id).force : now.model.traitsOf(id).moment; });
  for (const Force& force : now.model.forces) {
    if (force.control == kNone || force.isDeleted) continue;
    if (isAsked.empty()) {
      isAsked.resize(now.model.bodies.size());
      now.model.forEachBody(item, [&](BodyId id) { isAsked[id] = true; });
    }
    Reading law = readingOf(force, now);
    forEachLoad(force, bodiesUnder(force, now.model), now, law, [&](BodyId id, const Load& load) {
      if (isAsked[id]) total += first == 0 ? load.force : load.moment;
    });
  }
  return total;
}

}  // namespace

namespace measure {

Vec3 position(const Snapshot& now, const QuantityItems& of) { return positionOf(now, of[0]); }

Vec3 velocity(const Snapshot& now, const QuantityItems& of) {
  const Vec3 slide = of[0].kind == ItemKind::Marker ? now.slideOf(now.model.markers[of[0].id]) : Vec3{};
  return atPoint(now, of[0], slide, [&](BodyId id, const Vec3* arm) {
    return arm != nullptr ? now.velocity(id) + cross(now.spin(id), *arm) + slide : now.velocity(id);
  });
}

Vec3 acceleration(const Snapshot& now, const QuantityItems& of) {
  return atPoint(now, of[0], {}, [&](BodyId id, const Vec3* arm) {
    if (arm == nullptr) return now.acceleration(id);
    return now.acceleration(id) + cross(now.spinRate(id), *arm) + cross(now.spin(id), cross(now.spin(id), *arm));
  });
}

Vec3 distance(const Snapshot& now, const QuantityItems& of) {
  return {norm(positionOf(now, of[0]) - positionOf(now, of[1]))};
}

Vec3 angularVelocity(const Snapshot& now, const QuantityItems& of) {
  return mean(now, of[0], [&](BodyId id) { return now.spin(id); });
}

Vec3 angularAcceleration(const Snapshot& now, const QuantityItems& of) {
  return mean(now, of[0], [&](BodyId id) { return now.spinRate(id); });
}

Vec3 angle(const Snapshot& now, const QuantityItems& of) {
  return mean(now, of[0],
              [&](BodyId id) { return now.lead == 0 ? now.state.angles[id] : now.state.angles[id] + now.turn(id); });
}

Vec3 mass(const Snapshot& now, const QuantityItems& of) {
  return {of[0].kind == ItemKind::Flow ? now.model.flows[of[0].id].mass : totalMass(now, of[0])};
}

Vec3 volume(const Snapshot& now, const QuantityItems& of) {
  return sum(now, of[0], [&](BodyId id) { return volumeOf(now.model.traitsOf(id), now.model.bodies[id].radius); });
}

Vec3 radius(const Snapshot& now, const QuantityItems& of) {
  return sum(now, of[0], [&](BodyId id) { return now.model.bodies[id].radius; });
}

Vec3 count(const Snapshot& now, const QuantityItems& of) {
  if (of[0].kind == ItemKind::Flow) return {now.model.flows[of[0].id].count};
  return sum(now, of[0], [](BodyId) { return 1.0; });
}

Vec3 inertia(const Snapshot& now, const QuantityItems& of) {
  if (of[0].kind != ItemKind::Body) return totalInertia(now, of[0]).principal();
  return sum(now, of[0], [&](BodyId id) { return now.model.inertia(id).principal(); });
}

Vec3 contactForce(const Snapshot& now, const QuantityItems& of) {
  return sum(now, of[0], [&](BodyId id) { return now.state.bodies[id].contactForce; });
}

Vec3 externalForce(const Snapshot& now, const QuantityItems& of) { return external(now, of[0], 0); }

Vec3 externalMoment(const Snapshot& now, const QuantityItems& of) { return external(now, of[0], 3); }

Vec3 kinetic(const Snapshot& now, const QuantityItems& of) {
  return sum(now, of[0], [&](BodyId id) { return kineticEnergy(now, id); });
}

Vec3 energy(const Snapshot& now, const QuantityItems& /*none*/) { return {energiesOf(now).total()}; }

Vec3 momentum(const Snapshot& now, const QuantityItems& of) {
  return sum(now, of[0], [&](BodyId id) { return now.velocity(id) * now.model.mass(id); });
}

Vec3 angularMomentum(const Snapshot& now, const QuantityItems& of) {
  return sum(now, of[0], [&](BodyId id) {
    return cross(now.position(id), now.velocity(id)) * now.model.mass(id) + now.inertia(id) * now.spin(id);
  });
}

Vec3 maxOverlap(const Snapshot& now, const QuantityItems& /*none*/) { return {now.state.maxOverlap}; }

}  // namespace measure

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

Energies energiesOf(const Snapshot& now) {
  const Vec3 parts = sum(now, kEverything, [&](BodyId id) {
    const double weight = now.model.traitsOf(id).isFixed ? 0 : now.model.mass(id);
    return Vec3{kineticEnergy(now, id), -weight * dot(now.model.gravity, now.position(id)),
                now.state.bodies[id].contactEnergy};
  });
  return {parts.x, parts.y + gravitationEnergy(now), parts.z + storedEnergy(now)};
}

}  // namespace pawl
