// Double-acting cylinders, with a proportional 3/2 valve on each chamber. Pressures are absolute.

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

#include "language/statements/actuators.hpp"

namespace pawl {
namespace {

using namespace dimension;

constexpr Dimension kFlow = Dimension::of(3, 0, -1), kConductance = Dimension::of(4, -1, 1);  // flow over pressure
constexpr double kBar = 1e5;                                                                  // Pa

/// The square root with the sign of x, and 1 at 1. It is linear near 0, as flow turns laminar, so its slope is finite.
Term softRoot(Term x) {
  constexpr double kLaminar = 0.02;
  return x / sqrt(sqrt((x * x + square(kLaminar)) / (1 + square(kLaminar))));
}

double needed(const Arguments& given, std::string_view option, std::string_view example) {
  const std::optional<double> value = given.number(option);
  if (!value) throw Error("this cylinder needs its {0}; give it, as in {0} = {1}", option, example);
  return *value;
}

/// An option that tells how large the valves are. Valves that stay shut need none.
double valveSize(const Arguments& given, std::string_view option, std::string_view example) {
  const bool opens = given.option("VALVE_A") != nullptr || given.option("VALVE_B") != nullptr;
  return opens ? needed(given, option, example) : 0;
}

/// Flows are volumes of free air, as in ISO 6358.
struct Air {
  static constexpr double kSupply = 6 * kBar;
  static constexpr bool kCavitates = false;

  Air(const Arguments& given, const UnitSystem& units)
      : intake(valveSize(given, "CONDUCTANCE", "1[L/(s bar)]")),
        exhaust(given.number("EXHAUST_CONDUCTANCE").value_or(intake)),
        criticalRatio(given.number("CRITICAL_RATIO").value_or(0.3)),
        exponent(given.number("EXPONENT").value_or(1.2)),
        freeAir(units.fromSi(kBar, kStress)) {}

  /// Through a valve of size 1.
  Term flow(Term from, Term to) const {
    // Rounded, since a chamber comes to rest right on the corner of abs and max.
    const Term drop = from - to, size = sqrt(drop * drop + square(1e-3 * freeAir)), upstream = (from + to + size) / 2;
    const Term choking = min(size / (upstream * (1 - criticalRatio)), 1);
    return upstream * softRoot(drop / size * choking * (2 - choking));
  }
  Term modulus(Term pressure) const { return exponent * pressure; }
  /// The room that a unit of flow takes in a chamber, times the modulus.
  Term yield(Term /*state*/, Term /*pressure*/) const { return exponent * freeAir; }

  double intake, exhaust, criticalRatio, exponent, freeAir;
  double leakage = 0;
};

struct Oil {
  static constexpr double kSupply = 100 * kBar;
  static constexpr bool kCavitates = true;

  Oil(const Arguments& given, const UnitSystem& units)
      : intake(valveSize(given, "RATED_FLOW", "20[L/min]")),
        exhaust(given.number("EXHAUST_FLOW").value_or(intake)),
        ratedDrop(given.number("RATED_DROP").value_or(units.fromSi(35 * kBar, kStress))),
        bulkModulus(given.number("BULK_MODULUS").value_or(units.fromSi(1.4e9, kStress))),
        leakage(given.number("LEAKAGE").value_or(0)) {}

  Term flow(Term from, Term to) const { return softRoot((from - to) / ratedDrop); }
  Term modulus(Term /*pressure*/) const { return bulkModulus; }
  /// A state below 0 stands for a void: oil then fills exp(state / bulkModulus) of the chamber.
  Term yield(Term state, Term pressure) const { return bulkModulus * exp((pressure - state) / bulkModulus); }

  double intake, exhaust, ratedDrop, bulkModulus, leakage;
};

struct Chamber {
  std::string_view name;
  double area;    // its volume's gain for a unit of length, so B's is negative
  double endsAt;  // the length at which only the dead volume is left
  Term supply;
  double dead = 0, start = 0;
  Term state = 0, pressure = 0;

  std::string option(std::string_view stem) const { return fmt::format("{}_{}", stem, name); }
  /// An end stop gives a little, which must not use up the dead volume.
  Term volume(Term length) const { return max(dead + area * (length - endsAt), dead / 2); }
};

template <class Fluid>
void createCylinder(Session& session, const Arguments& given) {
  ActuatorWriter law(session, given, ItemKind::Cylinder);
  const UnitSystem& units = session.model.units;
  const double bore = needed(given, "BORE", "32[mm]"), stroke = needed(given, "STROKE", "200[mm]");
  const double rod = given.number("ROD").value_or(0), closed = given.number("CLOSED_LENGTH").value_or(law.asBuilt);
  if (law.isCertain() && rod >= bore) {
    throw Error(given.option("ROD")->place(), "the rod fills the bore; make it thinner than {}",
                law.show(bore, kLength));
  }
  const Fluid fluid(given, units);
  const double piston = std::numbers::pi / 4 * square(bore), ring = piston - std::numbers::pi / 4 * square(rod);
  const double ambient = given.number("AMBIENT_PRESSURE").value_or(units.fromSi(kBar, kStress));
  double highest = units.fromSi(Fluid::kSupply, kStress);
  const Term supply = law.number("SUPPLY_PRESSURE", highest);
  std::array chambers{Chamber{"A", piston, closed, supply},
                      Chamber{"B", -ring, closed + stroke, law.number("SUPPLY_PRESSURE_B", supply)}};

  uint32_t cell = session.state.addCells(2);
  Term effort = ambient * (piston - ring) + law.number("DAMPING") * law.rate;
  for (uint32_t k = 0; k < 2; ++k) {
    Chamber& chamber = chambers[k];
    chamber.dead = given.number(chamber.option("DEAD_VOLUME")).value_or(0.05 * std::abs(chamber.area) * stroke);
    chamber.start = session.state.cells[cell + k] = given.number(chamber.option("PRESSURE")).value_or(ambient);
    chamber.state = law.cell(cell + k);
    chamber.pressure = Fluid::kCavitates ? max(chamber.state, 0) : chamber.state;
    effort = effort - chamber.area * chamber.pressure;
  }
  law.connector().pressures = cell;

  for (const Chamber& chamber : chambers) {
    const Term pressure = chamber.pressure, opening = 1 - 2 * law.number(chamber.option("VALVE"), 0.5);
    const Term inflow = fluid.intake * clamp(opening, 0, 1) * fluid.flow(chamber.supply, pressure) +
                        fluid.exhaust * clamp(-opening, 0, 1) * fluid.flow(ambient, pressure) +
                        fluid.leakage * (chambers[0].pressure + chambers[1].pressure - 2 * pressure);
    const Term gain =
        fluid.yield(chamber.state, pressure) * inflow - fluid.modulus(pressure) * chamber.area * law.speed;
    law.setInnerRate(cell++, gain / chamber.volume(law.length),
                     fmt::format("the pressure in chamber {}", chamber.name));
    highest = std::fmax(std::max(highest, chamber.start), law.presentValue(chamber.supply));
  }

  const double stopStiffness = given.number("STOP_STIFFNESS").value_or(highest * piston / (kGive * stroke));
  law.finish(effort +
             law.endStops(closed, closed + stroke, stopStiffness, "move its ends, or change CLOSED_LENGTH or STROKE"));
  const auto spring = [&](const Chamber& c) { return fluid.modulus(highest).number() * square(c.area) / c.dead; };
  law.connector().suddenStiffness += std::max(spring(chambers[0]), spring(chambers[1]));
}

std::vector<Parameter> cylinderOptions(std::string_view supply, const std::vector<Parameter>& ofFluid) {
  using namespace parameter;
  std::vector<Parameter> all{
      number("BORE", kLength, kPositive, "The piston's diameter. It must be given."),
      number("STROKE", kLength, kPositive, "Its travel between the end stops. It must be given."),
      number("ROD", kLength, kNotNegative, "The diameter of the rod, which runs through chamber B.").otherwise("0"),
      number("CLOSED_LENGTH", kLength, kPositive, "Between its ends, when fully retracted.").otherwise("as built"),
      number("VALVE_A", kRatio, kShare, "0 is open to the supply, 0.5 shut, and 1 open to the exhaust. A extends it.")
          .live()
          .otherwise("0.5"),
      number("VALVE_B", kRatio, kShare, "The same for the chamber that retracts it.").live().otherwise("0.5"),
      number("SUPPLY_PRESSURE", kStress, kNotNegative, "Absolute, as all its pressures are.").live().otherwise(supply),
      number("SUPPLY_PRESSURE_B", kStress, kNotNegative, "If B has its own.").live().otherwise("SUPPLY_PRESSURE"),
      number("AMBIENT_PRESSURE", kStress, kNotNegative, "At the exhaust, and on the rod's end.").otherwise("1 bar"),
      number("PRESSURE_A", kStress, kNotNegative, "At the start.").otherwise("AMBIENT_PRESSURE"),
      number("PRESSURE_B", kStress, kNotNegative, "At the start.").otherwise("AMBIENT_PRESSURE"),
      number("DEAD_VOLUME_A", kVolume, kPositive, "What is left of A when retracted, with its hose.")
          .otherwise("5% of its swept volume"),
      number("DEAD_VOLUME_B", kVolume, kPositive, "What is left of B when extended.")
          .otherwise("5% of its swept volume"),
      number("DAMPING", kForce / kSpeed, kNotNegative, "Viscous friction: times its RATE.").live().otherwise("0"),
      number("STOP_STIFFNESS", kStiffness, kPositive, "Of the end stops.")
          .otherwise("the full force over 0.1% of the stroke")};
  all.insert(all.end(), ofFluid.begin(), ofFluid.end());
  return all;
}

}  // namespace

void addCylinderStatements(std::vector<Statement>& table) {
  using namespace parameter;
  using enum Statement::Effect;
  table.push_back(
      {"CREATE PNEUMATIC_CYLINDER", Builds, lineParameters(),
       cylinderOptions(
           "6 bar", {number("CONDUCTANCE", kConductance, kPositive,
                            "An open valve's sonic conductance, the C of ISO 6358. It must be given with a VALVE."),
                     number("EXHAUST_CONDUCTANCE", kConductance, kNotNegative, "If the exhaust has another.")
                         .otherwise("CONDUCTANCE"),
                     number("CRITICAL_RATIO", kRatio, {0, 0.9}, "The ratio of pressures below which flow is choked: b.")
                         .otherwise("0.3"),
                     number("EXPONENT", kRatio, {1, 1.7}, "Polytropic. For air, 1 is isothermal and 1.4 adiabatic.")
                         .otherwise("1.2")}),
       createCylinder<Air>, "Makes a double-acting air cylinder without mass, with a valve on each chamber."});
  table.push_back(
      {"CREATE HYDRAULIC_CYLINDER", Builds, lineParameters(),
       cylinderOptions(
           "100 bar",
           {number("RATED_FLOW", kFlow, kPositive,
                   "Through an open valve at RATED_DROP. It must be given with a VALVE."),
            number("EXHAUST_FLOW", kFlow, kNotNegative, "If the way to the tank has another.").otherwise("RATED_FLOW"),
            number("RATED_DROP", kStress, kPositive, "Across one valve. Flow goes with the root of the drop.")
                .otherwise("35 bar"),
            number("BULK_MODULUS", kStress, kPositive, "Of the oil, with the give of its hoses.").otherwise("1.4 GPa"),
            number("LEAKAGE", kConductance, kNotNegative, "The flow past the piston, over the difference in pressure.")
                .otherwise("0")}),
       createCylinder<Oil>, "Makes a double-acting oil cylinder without mass, with a valve on each chamber."});
}

}  // namespace pawl
