#include <algorithm>
#include <cmath>

#include "language/statements/connectors.hpp"
#include "language/statements/families.hpp"

namespace pawl {
namespace {

using namespace dimension;

/// What a line and a twist call the same things.
struct Measures {
  Dimension coordinate, effort;
  std::string_view rest, extra;
};

constexpr Measures kLine{kLength, kForce, "LENGTH", "TENSION"}, kTwist{kAngle, kMoment, "ANGLE", "TORQUE"};

/// The steepest piece of the tables in the function that an option names.
double steepest(ConnectorWriter& law, std::string_view option, Dimension ofX) {
  const Term x = law.builder.variable(law.coordinate);
  const Formula slope = law.builder.finish(law.builder.derivative(law.function(option, x, ofX), x));
  const Snapshot now{law.session.model, law.session.state};
  double most = 0;
  for (const auto& knots : slope.knots()) {
    for (size_t k = 1; k < knots->size() && !law.session.isRehearsal(); ++k) {
      most = std::max(most, std::abs(valueOf(slope, now, std::array{((*knots)[k - 1] + (*knots)[k]) / 2}).x));
    }
  }
  return most;
}

/// 0 for both ways, 1 for the positive way only, and -1 for the negative.
double sideOf(const Arguments& given) {
  const int acts = given.option("ACTS") != nullptr ? given.option("ACTS")->choice() : 0;
  return acts == 2 ? -1 : acts;
}

void writeSpring(ConnectorWriter& law, const Arguments& given, const Measures& in) {
  const Term stiffness = law.number("STIFFNESS"), quadratic = law.number("QUADRATIC"), cubic = law.number("CUBIC");
  const Term damping = law.number("DAMPING"), play = law.number("CLEARANCE") / 2;
  const Term stretch = law.coordinate - law.number(in.rest, law.asBuilt);
  const Term x = play.is(0) ? stretch : stretch - clamp(stretch, -play, play);
  const auto curve = [&](Term at) { return law.function("CURVE", at, in.coordinate); };

  const Term steady = (stiffness + quadratic * abs(x) + cubic * x * x) * x + curve(x) + law.number(in.extra);
  Term effort = steady + damping * law.rate + law.function("DAMPING_CURVE", law.rate, in.coordinate / kTime);
  Term energy = (stiffness / 2 + quadratic / 3 * abs(x) + cubic / 4 * x * x) * x * x;
  if (const Argument* named = given.option("CURVE")) energy = energy + integralOf(law, named->place(), curve, 0, x);
  const double side = sideOf(given);
  if (side != 0) {  // a slack one does not damp either
    const Term isTaut = side * steady > 0;
    effort = select(isTaut, side * max(side * effort, 0), 0), energy = select(isTaut, energy, 0);
  }
  law.finish(effort, energy);

  const auto sudden = [&](Term term) { return side != 0 || !play.is(0) ? std::fmax(law.presentValue(term), 0) : 0; };
  law.connector().suddenStiffness = sudden(stiffness) + steepest(law, "CURVE", in.coordinate);
  law.connector().suddenDamping = sudden(damping) + steepest(law, "DAMPING_CURVE", in.coordinate / kTime);
}

void createSpring(Session& session, const Arguments& given) {
  ConnectorWriter law(session, given, ItemKind::Spring);
  writeSpring(law, given, kLine);
}

void createRotarySpring(Session& session, const Arguments& given) {
  ConnectorWriter law(session, given, ItemKind::RotarySpring);
  const Argument* axis = given.option("AXIS");
  if (axis == nullptr || axis->vector() == Vec3{})
    throw Error("a rotary spring needs an axis; give one, as in AXIS = (0, 0, 1)");
  Connector& made = law.connector();
  const auto attitude = [&](BodyId id) {
    if (id != kNone && session.model.traitsOf(id).shape == Shape::PointMass) {
      throw Error("{} is a point mass, which does not turn; make it RIGID", session.model.nameOf(id));
    }
    return id != kNone ? session.state.turning[id].attitude : Rotation{};
  };
  const Vec3 along = axis->vector();
  made.axisInA = attitude(made.a.body).inverse() * (along / std::hypot(along.x, along.y, along.z));
  made.unturned = attitude(made.b.body).inverse() * attitude(made.a.body);
  writeSpring(law, given, kTwist);
}

void createDamper(Session& session, const Arguments& given) {
  ConnectorWriter law(session, given, ItemKind::Spring);
  const Term linear = law.number("C1"), speed = law.rate;
  const Term effort = (linear + law.number("C2") * abs(speed)) * speed + law.function("CURVE", speed, kSpeed);
  const double side = sideOf(given);
  law.finish(side == 0 ? effort : select(side * speed > 0, effort, 0));
  law.connector().suddenDamping =
      (side != 0 ? std::fmax(law.presentValue(linear), 0) : 0) + steepest(law, "CURVE", kSpeed);
}

std::vector<Parameter> springOptions(const Measures& in, std::vector<Parameter> own) {
  using namespace parameter;
  const Dimension stiffness = in.effort / in.coordinate;
  own.insert(
      own.end(),
      {number("STIFFNESS", stiffness, {}, "Times x, the stretch.").live().otherwise("0"),
       number("QUADRATIC", stiffness / in.coordinate, {}, "Times x |x|.").live().otherwise("0"),
       number("CUBIC", stiffness / in.coordinate / in.coordinate, {}, "Times x^3.").live().otherwise("0"),
       function("CURVE", in.effort, "Of x. It adds to the others.").otherwise("none"),
       number("CLEARANCE", in.coordinate, kNotNegative, "The whole width of a band about the rest in which x is 0.")
           .live()
           .otherwise("0"),
       number("DAMPING", stiffness * kTime, kNotNegative, "Times the rate of the stretch.").live().otherwise("0"),
       function("DAMPING_CURVE", in.effort, "Of that rate.").otherwise("none")});
  return own;
}

}  // namespace

void addSpringStatements(std::vector<Statement>& table) {
  using namespace parameter;
  using enum Statement::Effect;
  table.push_back(
      {"CREATE SPRING", Builds, lineParameters(),
       springOptions(kLine, {number("LENGTH", kLength, kNotNegative, "At rest.").live().otherwise("as built"),
                             number("TENSION", kForce, {}, "Adds to the pull.").live().otherwise("0"),
                             choice("ACTS", {"BOTH", "TENSION", "COMPRESSION"},
                                    "A one-sided spring goes slack, and then does not damp.")
                                 .otherwise("BOTH")}),
       createSpring, "Makes a spring without mass between two points."});
  std::vector<Parameter> bodies = lineParameters();
  bodies.resize(3);
  bodies[1].help = "The body whose twist against the other counts.";
  table.push_back(
      {"CREATE ROTARY_SPRING", Builds, bodies,
       springOptions(
           kTwist,
           {triple("AXIS", kBare, "As it points now, of any length. It turns with the bodies."),
            number("ANGLE", kAngle, {}, "The TWIST at rest.").live().otherwise("0"),
            number("TORQUE", kMoment, {}, "Adds to the moment that resists a positive TWIST.").live().otherwise("0"),
            choice("ACTS", {"BOTH", "POSITIVE", "NEGATIVE"}, "The twists that it resists.").otherwise("BOTH")}),
       createRotarySpring, "Makes a spring or a damper that resists turning about one axis, and nothing else."});
  table.push_back(
      {"CREATE DAMPER",
       Builds,
       lineParameters(),
       {number("C1", kForce / kSpeed, kNotNegative, "Times v, the rate of its length.").live().otherwise("0"),
        number("C2", kForce / kSpeed / kSpeed, kNotNegative, "Times v |v|.").live().otherwise("0"),
        function("CURVE", kForce, "Its pull as a function of v. It adds to the others.").otherwise("none"),
        choice("ACTS", {"BOTH", "EXTEND", "RETRACT"}, "The motion that it resists.").otherwise("BOTH")},
       createDamper,
       "Makes a damper without mass between two points."});
}

}  // namespace pawl
