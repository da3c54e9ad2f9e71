#pragma once

#include <span>
#include <vector>

#include "language/session.hpp"

namespace pawl {

/// What a property is set on: a body, or what a cluster's next particle starts as.
struct PropertyTarget {
  const Model& model;
  Traits traits;
  Vec3 &velocity, &spin;
  double radius;
  Rotation attitude;
};

/// An inertia of the body's own keeps its shape when the mass changes.
template <class Change>
void changeMass(PropertyTarget& t, Change change) {
  const double before = massOf(t.traits, t.radius);
  if (t.traits.hasSurface()) t.traits.mass.reset();
  change();
  if (t.traits.inertia && before > 0) t.traits.inertia = *t.traits.inertia * (massOf(t.traits, t.radius) / before);
}

inline const char* masslessKind(const Traits& traits) { return traits.solid ? "an open surface" : "a plane"; }

/// One row of the table of body properties.
struct Property {
  enum class Needs : uint8_t { Nothing, Mass, Spin, Size };  // each needs those before it; Size: the radius known

  Parameter parameter;
  Needs needs;
  void (*apply)(PropertyTarget&, const Argument&);
};

/// In the order in which options are applied, so that DENSITY overrides MATERIAL wherever it stands.
const std::vector<Property>& properties();

/// The properties up to this need, as options.
std::vector<Parameter> propertyOptions(Property::Needs most);

/// Applies options that are properties.
void applyProperties(const Session& session, PropertyTarget& target, std::span<const Argument> options);

/// Warns of a density that no material has, which is nearly always one in the wrong units.
void checkDensity(const Session& session, const Argument& density);

constexpr Range kPoissonRatios{-1, 0.5, true};

}  // namespace pawl
