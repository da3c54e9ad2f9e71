#pragma once

#include <cstdint>
#include <deque>
#include <map>
#include <numbers>
#include <set>
#include <string>
#include <vector>

#include "base/big_vector.hpp"
#include "base/item.hpp"
#include "base/units.hpp"
#include "model/contact_settings.hpp"
#include "model/controls.hpp"
#include "model/elements.hpp"
#include "model/fields.hpp"
#include "model/flows.hpp"
#include "model/material.hpp"
#include "model/traits.hpp"

namespace pawl {

struct Body {
  double radius;    // of a sphere, or of the one about its centre of mass that holds a solid; else 0
  uint32_t traits;  // in Model::traits; kNone once the body is deleted
  uint32_t label;   // a particle's number in its cluster, or else an index into Model::labels
};

/// A cluster, a group or a supergroup.
struct BodySet {
  std::string name;
  std::vector<BodyId> members;  // deleted ones too, so that particles keep their numbers
  Traits particle;              // what a cluster's next particle starts as
  Vec3 velocity, spin;
  Stickiness stickiness;
  bool isDeleted = false;
};

struct Marker {
  std::string name;
  BodyId body;  // kNone for a point fixed in the world
  Vec3 pointInBody;
  uint32_t slide = kNone;  // if a control system moves it: three cells with the rate of pointInBody
};

inline double sphereVolume(double radius) { return 4.0 / 3 * std::numbers::pi * radius * radius * radius; }

inline double volumeOf(const Traits& traits, double radius) {
  return traits.solid ? traits.solid->volume() : sphereVolume(radius);
}

inline double massOf(const Traits& traits, double radius) {
  return traits.mass ? *traits.mass : traits.density * volumeOf(traits, radius);
}

inline Tensor inertiaOf(const Traits& traits, double radius) {
  return traits.inertia ? *traits.inertia : Tensor::isotropic(0.4 * massOf(traits, radius) * radius * radius);
}

/// What the user described, in the macro's units. Where things are and how they move is in State.
struct Model {
  static constexpr size_t kMostBodies = 50'000'000;

  explicit Model(const UnitSystem& system) : units(system), materials(builtInMaterials(system)) {}

  UnitSystem units;
  Vec3 gravity;
  Gravitation gravitation;
  ContactRules contact;
  std::vector<Material> materials;
  BigVector<Body> bodies;
  TraitsPool traits;
  std::vector<std::string> labels;
  std::vector<BodySet> sets;
  std::vector<Marker> markers;
  bool followsAxes = false;  // of plain spheres too, for sensors

  std::vector<Connector> connectors;
  std::vector<Force> forces;
  std::vector<ForcedMotion> motions;
  std::vector<Curve> curves;
  std::vector<StateVariable> states;
  std::map<uint32_t, Rate> rates;  // by cell
  std::set<Item> retired;          // the markers, states, curves and materials of deleted subsystems
  std::deque<Control> controls;
  std::vector<Flow> flows;

  bool exists(BodyId id) const { return bodies[id].traits != kNone; }
  bool exists(Item item) const;
  /// It does unless it, or a body of its own, was deleted.
  bool acts(const Connector& c) const {
    return !c.isDeleted && (c.a.body == kNone || exists(c.a.body)) && (c.b.body == kNone || exists(c.b.body));
  }
  const Traits& traitsOf(BodyId id) const { return traits[bodies[id].traits]; }
  double mass(BodyId id) const { return massOf(traitsOf(id), bodies[id].radius); }
  /// The least width, which overlaps are measured against; 0 for a plane or an open surface.
  double width(BodyId id) const {
    return exists(id) && traitsOf(id).solid ? traitsOf(id).solid->width() : 2 * bodies[id].radius;
  }
  Tensor inertia(BodyId id) const { return inertiaOf(traitsOf(id), bodies[id].radius); }

  /// Adds a body to the model and to the sets that its traits name. A particle needs no name.
  BodyId addBody(double radius, const Traits& wanted, std::string name);
  void setTraits(BodyId id, const Traits& wanted);
  void deleteBody(BodyId id);
  /// Takes bodies that are no longer forced out of their motions. Drops motions and rates that have no subject left.
  void dropEndedLaws();
  /// Steel, and nothing else set.
  Traits defaultTraits() const;

  std::string nameOf(BodyId id) const;
  std::string nameOf(Item item) const;

  /// Calls visit(id) for each existing body that `item` stands for, or a connector joins. A set's come by rising id.
  template <class Visit>
  void forEachBody(Item item, Visit visit) const {
    const auto offer = [&](BodyId id) {
      if (id != kNone && exists(id)) visit(id);
    };
    if (item.kind == ItemKind::Body) offer(item.id);
    if (item.kind == ItemKind::Marker) offer(markers[item.id].body);
    if (item.isConnector()) offer(connectors[item.id].a.body), offer(connectors[item.id].b.body);
    if (item.isSet()) {
      for (const BodyId id : sets[item.id].members) offer(id);
    }
    if (item.kind == ItemKind::All) {
      for (BodyId id = 0; id < bodies.size(); ++id) offer(id);
    }
  }
  std::vector<BodyId> bodiesOf(Item item) const;
};

/// Gives `traits` the density and the elastic constants of one of the model's materials.
void adoptMaterial(Traits& traits, const Model& model, uint32_t material);

}  // namespace pawl
