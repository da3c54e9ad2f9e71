#include "language/statements/properties.hpp"

#include <algorithm>

#include "base/words.hpp"
#include "language/statements/families.hpp"

namespace pawl {
namespace {

using namespace dimension;
using namespace parameter;
using enum Property::Needs;
using Target = PropertyTarget;

void setInertia(Target& t, const Argument& given, Vec3 Tensor::* part) {
  Tensor inWorld = t.traits.inertia ? t.traits.inertia->turned(t.attitude) : inertiaOf(t.traits, t.radius);
  inWorld.*part = given.vector();
  if (!(inWorld.principal().x > 0)) {
    throw Error(
        given.place(),
        "no body has this inertia, as a principal moment is not above 0; check the products against the moments");
  }
  t.traits.inertia = inWorld == Tensor::isotropic(inWorld.diagonal.x) ? inWorld : inWorld.turned(t.attitude.inverse());
}

void setLocks(Target& t, const Argument& given) {
  for (int axis = 0; axis < 3; ++axis) {
    const double flag = given.vector()[axis];
    if (std::abs(flag - std::round(flag)) > 1e-9)
      throw Error(given.place(), "expected three flags for ROTATION_LOCKED, found {}; give 1 or 0 for each axis", flag);
    t.traits.lockedAxes[axis] = flag > 0.5;
  }
}

void setFixed(Target& t, const Argument& given) {
  t.traits.isFixed = given.flag() || t.traits.isMassless(), t.traits.isForced = false;
}

template <std::optional<double> ContactSettings::* kSetting>
void setContact(Target& t, const Argument& given) {
  t.traits.contact.*kSetting = given.number();
}

std::vector<Property> makeProperties() {
  return {
      {item("MATERIAL", anyOf(ItemKind::Material), "Gives the density and the elastic constants.").otherwise("STEEL"),
       Nothing,
       [](Target& t, const Argument& a) { changeMass(t, [&] { adoptMaterial(t.traits, t.model, a.item().id); }); }},
      {number("DENSITY", kDensity, kPositive, "Gives the mass and the inertia.").otherwise("the material's"), Nothing,
       [](Target& t, const Argument& a) { changeMass(t, [&] { t.traits.density = a.number(); }); }},
      {number("MASS", kMass, kPositive, "Of each body. It scales the inertia too.").otherwise("density times volume"),
       Mass, [](Target& t, const Argument& a) { changeMass(t, [&] { t.traits.mass = a.number(); }); }},
      {triple("INERTIA", kInertia, "Ixx, Iyy and Izz about the centre of mass, in world axes.", kPositive)
           .otherwise("a solid's"),
       Size, [](Target& t, const Argument& a) { setInertia(t, a, &Tensor::diagonal); }},
      {triple("INERTIA_PRODUCTS", kInertia, "The tensor's xy, xz and yz entries, in world axes.").otherwise("0"), Size,
       [](Target& t, const Argument& a) { setInertia(t, a, &Tensor::products); }},
      {number("YOUNG_MODULUS", kStress, kPositive, "For Hertz contact.").otherwise("the material's"), Nothing,
       [](Target& t, const Argument& a) { t.traits.youngModulus = a.number(); }},
      {number("POISSON_RATIO", kRatio, kPoissonRatios, "For Hertz contact.").otherwise("the material's"), Nothing,
       [](Target& t, const Argument& a) { t.traits.poissonRatio = a.number(); }},
      {triple("COLOR_RGB", kRatio, "Red, green and blue.", {0, 255}).otherwise("grey"), Nothing,
       [](Target& t, const Argument& a) { t.traits.color = a.vector(); }},
      {triple("VELOCITY", kSpeed, "Of the centre of mass.").otherwise("0"), Mass,
       [](Target& t, const Argument& a) { t.velocity = a.vector(); }},
      {triple("ANGULAR_VELOCITY", kSpin, "In world axes.").otherwise("0"), Spin,
       [](Target& t, const Argument& a) { t.spin = a.vector(); }},
      {flag("FIXED",
            "A fixed body stands still, and loses any motion that it is given. Setting it ends a forced motion.")
           .otherwise("FALSE"),
       Nothing, setFixed},
      {triple("ROTATION_LOCKED", kRatio, "1 for each of the body's own axes that it cannot turn about.", kShare)
           .otherwise("0"),
       Spin, setLocks},
      {triple("FORCE_EXT", kForce, "A constant force on each body's centre of mass, in world axes.").otherwise("0"),
       Mass, [](Target& t, const Argument& a) { t.traits.force = a.vector(); }},
      {triple("MOMENT_FORCE_EXT", kMoment, "A constant moment on each body, in world axes.").otherwise("0"), Spin,
       [](Target& t, const Argument& a) { t.traits.moment = a.vector(); }},
      {number("VELOCITY_LIMIT", kSpeed, kPositive, "The speed is held to this.").otherwise("none"), Mass,
       [](Target& t, const Argument& a) { t.traits.speedLimit = a.number(); }},
      {number("ANGULAR_VELOCITY_LIMIT", kSpin, kPositive, "The size of the spin is held to this.").otherwise("none"),
       Spin, [](Target& t, const Argument& a) { t.traits.spinLimit = a.number(); }},
      {triple("SURFACE_VELOCITY", kSpeed,
              "At which a solid's skin slides over it, as a belt's does. In world axes, as the body stands.")
           .otherwise("0"),
       Size, [](Target& t, const Argument& a) { t.traits.surfaceVelocity = t.attitude.inverse() * a.vector(); }},
      {triple("SURFACE_SPIN", kSpin, "The same, as a turn about its centre of mass.").otherwise("0"), Size,
       [](Target& t, const Argument& a) { t.traits.surfaceSpin = t.attitude.inverse() * a.vector(); }},
      {choice("INTERACTION_MODE", {"ACTIVE", "PASSIVE", "NO_INTERACTION"},
              "Two bodies touch if one is active and the other active or passive.")
           .otherwise("ACTIVE"),
       Nothing, [](Target& t, const Argument& a) { t.traits.mode = static_cast<InteractionMode>(a.choice()); }},
      {number("INTERACTION_CONST", kStiffness, kPositive,
              "Its stiffness in linear contact. A pair has the harmonic mean.")
           .otherwise("the default"),
       Nothing, setContact<&ContactSettings::stiffness>},
      {number("RESTITUTION", kRatio, kShare, "Its own. If both bodies have one, the lower counts.")
           .otherwise("the default"),
       Nothing, setContact<&ContactSettings::restitution>},
      {number("FRICTION", kRatio, kNotNegative, "Its own. If both bodies have one, the lower counts.")
           .otherwise("the default"),
       Nothing, setContact<&ContactSettings::friction>},
      {number("STATIC_FRICTION", kRatio, kNotNegative, "Its own. If both bodies have one, the lower counts.")
           .otherwise("its FRICTION"),
       Nothing, setContact<&ContactSettings::staticFriction>},
      {number("ROLLING_FRICTION", kRatio, kNotNegative, "Its own. If both bodies have one, the lower counts.")
           .otherwise("the default"),
       Nothing, setContact<&ContactSettings::rollingFriction>},
  };
}

std::string_view titleOf(const Property& row) { return row.parameter.name; }

const Property& propertyOf(const Argument& given) {
  return *std::ranges::find(properties(), given.parameter->name, titleOf);
}

bool suits(const Property& property, const Traits& traits) {
  const std::string_view name = property.parameter.name;
  if (name == "DENSITY") return traits.hasSurface();
  if (name.starts_with("SURFACE_")) return traits.solid != nullptr;
  return property.needs <= (traits.isMassless() ? Nothing : traits.shape == Shape::PointMass ? Mass : Size);
}

void checkSuits(const Property& property, const Traits& traits, const Argument& given, std::string_view body) {
  const std::string_view name = property.parameter.name;
  if (name.starts_with("SURFACE_") && !traits.solid) {
    throw Error(given.place(), "{} can have no {}; give it to a solid or a mesh, or move a plane with SET MOTION", body,
                name);
  }
  if (traits.isMassless() && (!suits(property, traits) || (name == "FIXED" && !given.flag()))) {
    throw Error(given.place(), "{} is {}, which is always fixed and has no mass; set {} on a solid body", body,
                masslessKind(traits), name);
  }
  if (!suits(property, traits)) {
    throw Error(given.place(), "{} has no {}", body,
                name == "DENSITY" ? "volume; give it a MASS instead" : "rotation; make it RIGID");
  }
}

/// Whether there are bodies, and each has the property already. A run knows the motion only of those that it reads.
bool hasProperty(const Session& session, Item what, const Argument& given) {
  bool isSame = !given.parameter->name.ends_with("VELOCITY"), isAny = false;
  session.model.forEachBody(what, [&](BodyId id) {
    Vec3 velocity, spin;
    isAny = true;
    Target target{session.model, session.model.traitsOf(id),      velocity,
                  spin,          session.model.bodies[id].radius, session.state.attitudeOf(id)};
    if (isSame && suits(propertyOf(given), target.traits)) propertyOf(given).apply(target, given);
    isSame = isSame && target.traits == session.model.traitsOf(id);
  });
  return isSame && isAny;
}

void setProperty(Session& session, Item what, const Argument& given) {
  const Property& property = propertyOf(given);
  const std::string_view name = property.parameter.name;
  Model& model = session.model;
  if (name == "DENSITY") checkDensity(session, given);
  if (what.kind == ItemKind::Body) {
    const Traits& traits = model.traitsOf(what.id);
    checkSuits(property, traits, given, model.nameOf(what));
    if (traits.isFixed && property.needs != Size && name.ends_with("VELOCITY") && given.vector() != Vec3{}) {
      session.warn(
          "fixed", given.place(),
          fmt::format("{} is fixed or forced, so this does nothing; set FIXED to FALSE first", model.nameOf(what)));
    }
  }
  model.forEachBody(what, [&](BodyId id) {
    if (!suits(property, model.traitsOf(id))) return;
    BodyState& body = session.state.bodies[id];
    Target target{model,     model.traitsOf(id),      body.velocity,
                  body.spin, model.bodies[id].radius, session.state.attitudeOf(id)};
    property.apply(target, given);
    model.setTraits(id, target.traits);
    session.conform(id);
  });
  model.dropEndedLaws();

  // Particles that are added later get it too.
  for (uint32_t k = 0; k < model.sets.size() && what.kind != ItemKind::Body && property.needs != Size; ++k) {
    BodySet& set = model.sets[k];
    const Traits& next = set.particle;
    const bool isWithin = what == kEverything || what.id == next.cluster || what.id == next.group ||
                          what.id == next.supergroup || session.subsystems.holds(what, k);
    if (next.cluster == kNone || !isWithin) continue;
    Target target{model, next, set.velocity, set.spin, 1, {}};
    property.apply(target, given);
    set.particle = target.traits;
  }
}

}  // namespace

const std::vector<Property>& properties() {
  static const std::vector<Property> kTable = makeProperties();
  return kTable;
}

std::vector<Parameter> propertyOptions(Property::Needs most) {
  std::vector<Parameter> options;
  for (const Property& row : properties()) {
    if (row.needs <= most) options.push_back(row.parameter);
  }
  return options;
}

void applyProperties(const Session& session, PropertyTarget& target, std::span<const Argument> options) {
  for (const Argument& option : options) {
    if (std::ranges::count(properties(), option.parameter->name, titleOf) == 0) continue;  // it is the shape's own
    checkSuits(propertyOf(option), target.traits, option, "this body");
    if (option.parameter->name == "DENSITY") checkDensity(session, option);
    propertyOf(option).apply(target, option);
  }
}

void checkDensity(const Session& session, const Argument& density) {
  constexpr double kLightestFoam = 10, kOsmium = 23'000;  // kg/m^3
  const UnitSystem& units = session.model.units;
  const double inSi = density.number() / units.fromSi(1, kDensity);
  if (inSi >= kLightestFoam && inSi <= kOsmium) return;
  session.warn(
      "density", density.place(),
      fmt::format("no material has a density of {}{}; steel's is {} here, or write it with a unit, as in 7850[kg/m^3]",
                  units.show(density.number(), kDensity),
                  units.name == "m_kg_s" ? "" : fmt::format(" ({:.3g} kg/m^3)", inSi),
                  units.show(session.model.materials[0].density, kDensity)));
}

void addPropertyStatements(std::vector<Statement>& table) {
  for (const Property& row : properties()) {
    Parameter value = row.parameter;
    value.isOptional = false;
    table.push_back(
        {"SET PROPERTY",
         Statement::Effect::Changes,
         {item("what", kBodies, "Each of its bodies gets the property."), keyword(value.name), value},
         {},
         [](Session& session, const Arguments& given) { setProperty(session, given[0].item(), given[2]); },
         "Sets a property. On a cluster it holds for particles that are added later too.",
         Statement::Syntax::Brackets,
         [](Session& session, const Arguments& given) { return hasProperty(session, given[0].item(), given[2]); }});
    table.push_back({"SET GROUP_PROPERTY",
                     Statement::Effect::Changes,
                     {item("what", kBodies, "A group, or any body in it."), keyword(value.name), value},
                     {},
                     [](Session& session, const Arguments& given) {
                       setProperty(session, setNamedBy(session, given[0], ItemKind::Group), given[2]);
                     },
                     "Sets a property on every body of a group.",
                     Statement::Syntax::Brackets,
                     [](Session& session, const Arguments& given) {
                       return hasProperty(session, setNamedBy(session, given[0], ItemKind::Group), given[2]);
                     }});
  }
}

}  // namespace pawl
