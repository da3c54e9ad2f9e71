#include "language/statements/actuators.hpp"

#include <cmath>
#include <limits>

#include "language/statements/families.hpp"

namespace pawl {
namespace {

using namespace dimension;

constexpr double kUnlimited = std::numeric_limits<double>::infinity();

Term limited(Term x, double most) { return most == kUnlimited ? x : clamp(x, -most, most); }

/// A drive that moves at a limited speed, in series with a slipping clutch and a damped spring.
void createActuator(Session& session, const Arguments& given) {
  ActuatorWriter law(session, given, ItemKind::Spring);
  const bool isServo = given.option("LENGTH") != nullptr;
  if (isServo == (given.option("SPEED") != nullptr)) {
    throw Error("an actuator follows one command; give either LENGTH or SPEED");
  }
  if (given.option("MAX_FORCE") == nullptr && given.option("STIFFNESS") == nullptr) {
    throw Error("this actuator has no strength; give MAX_FORCE, or STIFFNESS if its force has no limit");
  }
  const double mostForce = given.number("MAX_FORCE").value_or(kUnlimited);
  const double mostSpeed = given.number("MAX_SPEED").value_or(kUnlimited);
  const double shortest = given.number("MIN_LENGTH").value_or(0);
  const double longest = given.number("MAX_LENGTH").value_or(kUnlimited);
  if (law.isCertain() && shortest >= longest) {
    throw Error(given.option("MAX_LENGTH")->place(), "this leaves no stroke; make it longer than MIN_LENGTH, {}",
                law.show(shortest, kLength));
  }
  const double stroke = longest == kUnlimited ? law.asBuilt : longest - shortest;
  const double stiffness = given.number("STIFFNESS").value_or(mostForce / (kGive * stroke));
  const double damping = given.number("DAMPING").value_or(law.criticalDamping(stiffness));
  const Term stops = law.endStops(shortest, longest, stiffness, "move its ends, or change MIN_LENGTH or MAX_LENGTH");

  const uint32_t cell = session.state.addCells(1);
  session.state.cells[cell] = law.asBuilt;
  const Term position = law.cell(cell);
  // This lag cancels the zero of the spring and damper, so the load follows a LENGTH without overshoot.
  const auto towards = [&](Term goal) { return (goal - position) * (stiffness / damping); };
  Term drive = max(isServo ? towards(law.number("LENGTH")) : law.number("SPEED"), towards(shortest));
  drive = limited(longest == kUnlimited ? drive : min(drive, towards(longest)), mostSpeed);

  const auto demand = [&](Term length, Term speed) {
    return stiffness * (length - position) + damping * (speed - drive);
  };
  law.finish(limited(demand(law.coordinate, law.rate), mostForce) + stops);
  // The clutch slips just so fast that the spring and damper carry the limit, which leaves nothing to wind up.
  const Term wanted = demand(law.length, law.speed);
  const Term slip = mostForce == kUnlimited ? 0 : (wanted - limited(wanted, mostForce)) / damping;
  law.setInnerRate(cell, drive + slip, "the drive");
  law.connector().suddenStiffness += stiffness, law.connector().suddenDamping += damping;
}

}  // namespace

ActuatorWriter::ActuatorWriter(Session& owner, const Arguments& given, ItemKind kind)
    : ConnectorWriter(owner, given, kind), length(measure("LENGTH", item)), speed(measure("RATE", item)) {
  if (isCertain() && asBuilt == 0)
    throw Error(given[4].place(), "both ends are at one point, so it has no direction; move them apart");
}

void ActuatorWriter::setInnerRate(uint32_t cell, Term change, std::string_view what) {
  setRate(cell, change, fmt::format("{} of {}", what, connector().name));
  session.model.rates[cell].connector = item.id;
}

double ActuatorWriter::criticalDamping(double stiffness) const {
  const Model& model = session.model;
  double mobility = 0;
  for (const BodyId id : {connector().a.body, connector().b.body}) {
    if (id != kNone && !model.traitsOf(id).isFixed) mobility += 1 / model.mass(id);
  }
  // Between ends that no force moves, any mass will do.
  return 2 * std::sqrt(stiffness * (mobility == 0 ? model.units.fromSi(1, kMass) : 1 / mobility));
}

Term ActuatorWriter::endStops(double shortest, double longest, double stiffness, std::string_view remedy) {
  // Without this play, what rests at the end of its stroke would touch and leave the stop with every rounding error.
  const double play = 1e-9 * asBuilt;
  if (isCertain() && (asBuilt < shortest - play || asBuilt > longest + play)) {
    throw Error("its ends are {} apart, but its stroke {} at {}; {}", show(asBuilt, kLength),
                asBuilt < shortest ? "begins" : "ends", show(asBuilt < shortest ? shortest : longest, kLength), remedy);
  }
  const double damping = criticalDamping(stiffness);
  // The damper's force is at most the spring's, so a stop neither jumps on touching nor pulls on leaving.
  const auto push = [&](Term depth, Term closing) {
    const Term spring = stiffness * depth;
    return select(depth > 0, spring + clamp(damping * closing, -spring, spring), 0);
  };
  if (shortest != 0 || longest != kUnlimited) {
    connector().suddenStiffness += 2 * stiffness, connector().suddenDamping += damping;
  }
  return (longest == kUnlimited ? 0 : push(coordinate - (longest + play), rate)) -
         (shortest == 0 ? 0 : push(shortest - play - coordinate, -rate));
}

void addActuatorStatements(std::vector<Statement>& table) {
  using namespace parameter;
  table.push_back(
      {"CREATE ACTUATOR",
       Statement::Effect::Builds,
       lineParameters(),
       {number("LENGTH", kLength, kNotNegative, "The length to go to.").live().otherwise("it follows SPEED"),
        number("SPEED", kSpeed, {}, "How fast to extend.").live().otherwise("it follows LENGTH"),
        number("MAX_FORCE", kForce, kPositive, "Either way. Under a greater load it slips.").otherwise("no limit"),
        number("MAX_SPEED", kSpeed, kPositive, "Of the drive, either way.").otherwise("no limit"),
        number("MIN_LENGTH", kLength, kNotNegative, "The drive halts here, and an end stop holds the load.")
            .otherwise("0"),
        number("MAX_LENGTH", kLength, kPositive, "The other end of the stroke.").otherwise("no limit"),
        number("STIFFNESS", kStiffness, kPositive, "Between the drive and the load, and of the end stops.")
            .otherwise("MAX_FORCE over 0.1% of the stroke, or of the length as built"),
        number("DAMPING", kForce / kSpeed, kPositive, "Beside that. It lags a LENGTH by DAMPING / STIFFNESS.")
            .otherwise("critical for the two bodies")},
       createActuator,
       "Makes a linear drive without mass, with limits on its force, speed and stroke."});
  addCylinderStatements(table);
}

}  // namespace pawl
