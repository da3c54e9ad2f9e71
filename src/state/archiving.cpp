#include "state/archiving.hpp"

namespace pawl {
inline namespace {

void keep(Archive& archive, FrictionCurve& curve) { archive("is_of_load", curve.isOfLoad)("values", curve.values); }

void keep(Archive& archive, ContactSettings& s) {
  archive("model", s.model)("stiffness", s.stiffness)("tangential_stiffness", s.tangentialStiffness);
  archive("overlap", s.overlap)("restitution", s.restitution)("friction", s.friction);
  archive("static_friction", s.staticFriction)("rolling_friction", s.rollingFriction)("interacts", s.interacts);
  archive("direction", s.direction)("friction_curve", s.frictionCurve);
}

void keep(Archive& archive, PairRule& rule) { archive("settings", rule.settings)("order", rule.order); }

void keep(Archive& archive, NameRule& rule) {
  archive("first", rule.first)("second", rule.second)("settings", rule.settings);
}

void keep(Archive& archive, ContactRules& rules) {
  archive("defaults", rules.defaults)("pairs", rules.pairs)("by_name", rules.byName)("statements", rules.statements);
}

void keep(Archive& archive, Material& m) {
  archive("name", m.name)("density", m.density)("young_modulus", m.youngModulus)("poisson_ratio", m.poissonRatio);
  archive("yield_stress", m.yieldStress)("hardening_modulus", m.hardeningModulus)("break_strain", m.breakStrain);
}

void keep(Archive& archive, Traits& t) {
  archive("shape", t.shape)("normal", t.normal)("cluster", t.cluster)("group", t.group)("supergroup", t.supergroup);
  archive("material", t.material)("density", t.density)("young_modulus", t.youngModulus);
  archive("poisson_ratio", t.poissonRatio)("mass", t.mass)("inertia", t.inertia)("color", t.color);
  archive("is_fixed", t.isFixed)("is_forced", t.isForced)("locked_axes", t.lockedAxes)("force", t.force);
  archive("moment", t.moment)("speed_limit", t.speedLimit)("spin_limit", t.spinLimit);
  archive("mode", t.mode)("contact", t.contact)("solid", t.solid);
  archive("surface_velocity", t.surfaceVelocity)("surface_spin", t.surfaceSpin);
}

void keep(Archive& archive, TraitsPool& pool) {
  pool.restate([&](auto& entries, std::vector<uint32_t>& unused) {
    entries.resize(archive.length(entries.size()));
    for (auto& entry : entries) archive("users", entry.users).here(entry.traits);
    archive("unused", unused);
  });
}

void keep(Archive& archive, Body& body) { archive("radius", body.radius)("traits", body.traits)("label", body.label); }

void keep(Archive& archive, BodySet& set) {
  archive("name", set.name)("members", set.members)("particle", set.particle)("velocity", set.velocity);
  archive("spin", set.spin)("is_deleted", set.isDeleted)("cohesion", set.stickiness.cohesion);
  archive("viscosity", set.stickiness.viscosity)("range", set.stickiness.range);
}

void keep(Archive& archive, Marker& m) {
  archive("name", m.name)("body", m.body)("point_in_body", m.pointInBody)("slide", m.slide);
}

void keep(Archive& archive, Gravitation& g) {
  archive("sources", g.sources)("constant", g.constant)("softening", g.softening);
}

void keep(Archive& archive, Anchor& a) { archive("body", a.body)("marker", a.marker)("offset", a.offset); }

void keep(Archive& archive, Connector& c) {
  archive("name", c.name)("place", c.place)("a", c.a)("b", c.b)("is_rotary", c.isRotary)("axis_in_a", c.axisInA);
  archive("unturned", c.unturned)("turns", c.turns)("effort", c.effort)("energy", c.energy);
  archive("sudden_stiffness", c.suddenStiffness)("sudden_damping", c.suddenDamping);
  archive("work", c.work)("pressures", c.pressures)("is_deleted", c.isDeleted);
}

void keep(Archive& archive, Force& f) {
  archive("name", f.name)("place", f.place)("on", f.on)("at", f.at)("law", f.law)("is_in_body_axes", f.isInBodyAxes);
  archive("control", f.control)("work", f.work)("is_deleted", f.isDeleted);
}

void keep(Archive& archive, ForcedMotion::Member& m) { archive("id", m.id)("offset_in_body", m.offsetInBody); }

void keep(Archive& archive, ForcedMotion& m) {
  archive("place", m.place)("members", m.members)("places_centre", m.placesCentre)("law", m.law)("rates", m.rates);
}

void keep(Archive& archive, Curve& c) {
  archive("name", c.name)("law", c.law)("abscissa", c.abscissa)("ordinate", c.ordinate);
}

void keep(Archive& archive, StateVariable& s) {
  archive("name", s.name)("cell", s.cell)("is_vector", s.isVector)("dimension", s.dimension);
}

void keep(Archive& archive, Rate& r) {
  archive("subject", r.subject)("place", r.place)("law", r.law)("bend", r.bend)("connector", r.connector);
}

void keep(Archive& archive, Action& a) {
  archive("kind", a.kind)("place", a.place)("formula", a.formula)("target", a.target)("jump", a.jump)("item", a.item);
}

void keep(Archive& archive, Control& c) {
  archive("name", c.name)("timing", c.timing)("interval", c.interval)("last_run", c.lastRun)("actions", c.actions);
  archive("slides", c.slides)("is_deleted", c.isDeleted);
}

void keep(Archive& archive, Supply& s) {
  archive("smallest", s.smallest)("largest", s.largest)("rate", s.rate)("is_rate_of_mass", s.isRateOfMass);
  archive("start", s.start)("end", s.end)("most_count", s.mostCount)("most_mass", s.mostMass);
  archive("velocity", s.velocity)("spin", s.spin)("container", s.container)("random", s.random);
  archive("next_radius", s.nextRadius)("last_batch", s.lastBatch)("has_lagged", s.hasLagged);
}

void keep(Archive& archive, Flow& f) {
  archive("name", f.name)("place", f.place)("particles", f.particles)("p1", f.zone.p1)("p2", f.zone.p2);
  archive("radius", f.zone.radius)("supply", f.supply)("takes_outside", f.takesOutside);
  archive("longest_wait", f.longestWait)("count", f.count)("mass", f.mass)("is_deleted", f.isDeleted);
}

void keep(Archive& archive, BodyState& b) {
  archive("position", b.position)("velocity", b.velocity)("spin", b.spin);
  archive("contact_force", b.contactForce)("contact_energy", b.contactEnergy);
}

void keep(Archive& archive, Turning& t) {
  archive("attitude", t.attitude)("rolled", t.rolled)("spin_rate", t.spinRate);
  archive("forced_acceleration", t.forcedAcceleration);
}

void keep(Archive& archive, ContactHistory& c) {
  archive("first", c.first)("second", c.second)("overlap", c.overlap)("stiffness", c.stiffness);
  archive("offset", c.offset)("softness", c.softness)("shear", c.shear);
}

void keep(Archive& archive, PatchHistory& p) {
  archive("contact", p.contact)("grip", p.grip)("point", p.point)("normal", p.normal);
}

}  // namespace

void keepBodies(Archive& archive, Model& m) {
  archive("materials", m.materials)("bodies", m.bodies)("traits", m.traits)("labels", m.labels)("sets", m.sets);
}

void keep(Archive& archive, Model& m) {
  keepBodies(archive, m);
  archive("gravity", m.gravity)("gravitation", m.gravitation)("contact", m.contact)("markers", m.markers);
  archive("connectors", m.connectors)("forces", m.forces)("motions", m.motions)("curves", m.curves);
  archive("states", m.states)("rates", m.rates)("retired", m.retired)("controls", m.controls)("flows", m.flows);
}

void keep(Archive& archive, Load& load) { archive("force", load.force)("moment", load.moment); }

void keep(Archive& archive, GripHistory& grip) {
  archive("roll", grip.roll)("breakaway", grip.breakaway)("peak", grip.peak);
}

void keep(Archive& archive, State& state) {
  State::forEachField(state, [&](const char* name, auto& field) { archive(name, field); });
}

void keep(Archive& archive, Energies& e) {
  archive("kinetic", e.kinetic)("gravitational", e.gravitational)("elastic", e.elastic);
}

}  // namespace pawl
