#include "language/statements/connectors.hpp"
#include "language/statements/families.hpp"

namespace pawl {
namespace {

using namespace dimension;

constexpr Dimension kGravitational = Dimension::of(3, -1, -2), kViscosity = Dimension::of(-1, 1, -1);

/// Declares it first, so that its law may read its own WORK.
Force& addForce(Session& session, const Arguments& given, Item on, const Anchor& at) {
  std::vector<Force>& forces = session.model.forces;
  session.declare(given[0], {ItemKind::Force, static_cast<uint32_t>(forces.size())});
  return forces.emplace_back(Force{
      .name = session.spell(given[0]), .place = given.place, .on = on, .at = at, .work = session.state.addCells(1)});
}

void finish(Force& force, LawWriter& law, const Terms& push, const Terms& turn) {
  force.law = law.builder.finish(std::array{push[0], push[1], push[2], turn[0], turn[1], turn[2]});
  const Item self{ItemKind::Force, static_cast<uint32_t>(law.session.model.forces.size() - 1)};
  refuseLoop(force.law, self, {"FORCE", "POWER"}, force.place, "filter it through a STATE");
}

void createForce(Session& session, const Arguments& given) {
  const Anchor at = anchorAt(session, given[1].item(), given[2].vector());
  if (at.body == kNone) throw Error(given[1].place(), "a force on the ground moves nothing; name a body");
  if (given.options.empty()) throw Error("this force has no size; give FORCE = (x, y, z), or MOMENT");
  if (given.option("MOMENT") != nullptr && session.model.traitsOf(at.body).shape == Shape::PointMass) {
    throw Error(given.option("MOMENT")->place(), "{} is a point mass, which does not turn; make it RIGID",
                session.model.nameOf(at.body));
  }
  Force& force = addForce(session, given, {ItemKind::Body, at.body}, at);
  force.isInBodyAxes = given.number("FRAME") == 1.0;
  if (force.isInBodyAxes) session.state.turning[at.body];  // so that ROTATE turns even a particle's axes
  LawWriter law(session, given);
  const Terms push = law.vector("FORCE");
  finish(force, law, push, law.vector("MOMENT"));
}

void createField(Session& session, const Arguments& given) {
  if (given.options.empty()) throw Error("this field has no size; give FORCE = (x, y, z), ACCELERATION or MOMENT");
  Force& force = addForce(session, given, given[1].item(), {});
  LawWriter law(session, given);
  law.knowsEach = true;
  Terms push = law.vector("FORCE");
  const Terms acceleration = law.vector("ACCELERATION");
  for (size_t axis = 0; axis < 3; ++axis)
    push[axis] = push[axis] + acceleration[axis] * law.measure("MASS", {ItemKind::Each, 0});
  finish(force, law, push, law.vector("MOMENT"));
}

void deleteElement(Session& session, const Arguments& given) {
  retire(session, given[0].item());
  session.model.dropEndedLaws();
}

void setGravitation(Session& session, const Arguments& given) {
  constexpr double kNewton = 6.6743e-11;  // m^3 / (kg s^2)
  Gravitation& gravitation = session.model.gravitation;
  const Gravitation before = gravitation;
  gravitation = {{},
                 given.number("G").value_or(session.model.units.fromSi(kNewton, kGravitational)),
                 given.number("SOFTENING").value_or(0)};
  if (session.variables.context.isMerged() && !before.sources.empty()) {
    const auto differs = [](double a, double b) { return std::abs(a - b) > 1e-9 * std::abs(b); };
    if (differs(gravitation.constant, before.constant) || differs(gravitation.softening, before.softening))
      throw Error("the model has gravitation with another G or SOFTENING already; give both files the same");
    gravitation = before;
  }
  for (const Argument& source : given.positional) {
    if (gravitation.constant > 0) gravitation.sources.push_back(source.item());
  }
}

template <double Stickiness::* kCoefficient>
void setStickiness(Session& session, const Arguments& given) {
  Stickiness& stickiness = session.model.sets[given[0].item().id].stickiness;
  stickiness.*kCoefficient = given[1].number();
  stickiness.range = given.number("RANGE").value_or(stickiness.range);
}

}  // namespace

void addForceStatements(std::vector<Statement>& table) {
  using namespace parameter;
  using enum Statement::Effect;
  table.push_back(
      {"CREATE FORCE",
       Builds,
       {newItem("Its name."), item("body", kFrames, "What it acts on. On a marker, it goes where the marker goes."),
        triple("p", kLength, "Where it acts now. That point moves with the body.")},
       {triple("FORCE", kForce, "The force.").live().otherwise("0"),
        triple("MOMENT", kMoment, "A moment besides.").live().otherwise("0"),
        choice("FRAME", {"WORLD", "BODY"}, "The axes that both are given in.").otherwise("WORLD")},
       createForce,
       "Applies a force and a moment to a body."});
  const auto ofEach = [](Parameter parameter) {
    parameter.knowsEach = true;
    return parameter.live().otherwise("0");
  };
  table.push_back(
      {"CREATE FIELD",
       Builds,
       {newItem("Its name."), item("what", kBodies, "It acts on each of its bodies, later ones too.")},
       {ofEach(triple("FORCE", kForce, "On the centre of mass.")),
        ofEach(triple("ACCELERATION", kAcceleration, "Times the body's mass.")),
        ofEach(triple("MOMENT", kMoment, "In world axes."))},
       createField,
       "Applies one formula to many bodies. In it, EACH names the body at hand: FORCE = -0.1 * VELOCITY(EACH)."});
  table.push_back({"DELETE FORCE",
                   Builds,
                   {item("what", kElements, "An element also goes with any body that it is attached to.")},
                   {},
                   deleteElement,
                   "Removes a force, a field, a spring, a damper or an actuator, and frees the name."});
  table.push_back(
      {"SET GRAVITATION",
       Changes,
       {item("source", kBodies, "What attracts. Other bodies do not attract each other.").repeated()},
       {number("G", kGravitational, kNotNegative, "The constant. 0 switches it off.")
            .otherwise("6.6743e-11 m^3/(kg s^2)"),
        number("SOFTENING", kLength, kNotNegative, "Its square is added to that of each distance.").otherwise("0")},
       setGravitation,
       "Sets Newton's attraction between the sources and every body, both ways. It replaces an earlier one."});
  const Parameter cluster = item("cluster", anyOf(ItemKind::Cluster), "It acts between its particles only.");
  const Parameter range =
      number("RANGE", kLength, kPositive, "The gap at which cohesion and viscosity have faded to nothing.")
          .otherwise("as before; at first a tenth of the median radius");
  table.push_back({"SET COHESION",
                   Changes,
                   {cluster, number("force", kForce, kNotNegative, "The pull between two that touch.")},
                   {range},
                   setStickiness<&Stickiness::cohesion>,
                   "Makes the particles of a cluster stick together."});
  table.push_back(
      {"SET VISCOSITY",
       Changes,
       {cluster, number("mu", kViscosity, kNotNegative, "The dynamic viscosity that it gives a loose packing.")},
       {range},
       setStickiness<&Stickiness::viscosity>,
       "Makes neighbours in a cluster resist moving towards and away from each other."});
}

}  // namespace pawl
