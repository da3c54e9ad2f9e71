#include "base/units.hpp"

#include <doctest/doctest.h>

#include <numbers>
#include <tuple>

#include "base/error.hpp"

using namespace pawl;
using namespace pawl::dimension;

TEST_CASE("units have their defined sizes") {
  constexpr double kPound = 0.45359237, kPoundForce = kPound * 9.80665, kPi = std::numbers::pi;
  const std::tuple<std::string, double, Dimension> rows[] = {{"µm", 1e-6, kLength},
                                                             {"in", 0.0254, kLength},
                                                             {"mi", 1609.344, kLength},
                                                             {"t", 1000, kMass},
                                                             {"oz", kPound / 16, kMass},
                                                             {"slug", kPoundForce / 0.3048, kMass},
                                                             {"day", 86400, kTime},
                                                             {"deg", kPi / 180, kAngle},
                                                             {"rpm", kPi / 30, kSpin},
                                                             {"mph", 0.44704, kSpeed},
                                                             {"L", 1e-3, kVolume},
                                                             {"dyn", 1e-5, kForce},
                                                             {"kip", 1000 * kPoundForce, kForce},
                                                             {"psi", kPoundForce / (0.0254 * 0.0254), kStress},
                                                             {"atm", 101325, kStress},
                                                             {"mbar", 100, kStress},
                                                             {"Mbar", 1e11, kStress},
                                                             {"erg", 1e-7, kEnergy},
                                                             {"hp", 550 * 0.3048 * kPoundForce, kPower},
                                                             {"%", 0.01, kRatio},
                                                             {"g/cm^3", 1000, kDensity},
                                                             {"N*mm", 1e-3, kMoment},
                                                             {"N mm", 1e-3, kMoment},
                                                             {"kg/(mm s^2)", 1000, kStress},
                                                             {"s^-1", 1, kFrequency}};
  for (const auto& row : rows) {
    INFO(std::get<0>(row));
    const Unit unit = parseUnit(std::get<0>(row));
    CHECK(static_cast<double>(unit.size) / std::get<1>(row) == doctest::Approx(1).epsilon(1e-14));
    CHECK_FALSE(clash(unit.dimension, std::get<2>(row)));
  }
}

TEST_CASE("what is no unit is refused") {
  for (const std::string text : {"", "MM", "gpa", "m/", "m^", "(m", "m)", "furlong"}) {
    INFO(text);
    CHECK_THROWS_AS(parseUnit(text), Error);
  }
}

TEST_CASE("each system is consistent with its labels") {
  for (const UnitSystem& system : unitSystems()) {
    for (const Dimension of : {kLength, kMass, kTime, kSpeed, kDensity, kForce, kStress, kEnergy, kInertia}) {
      const std::string label = system.label(of);
      INFO(std::string(system.name), ": ", label);
      CHECK(system.convert(1, parseUnit(label)) == doctest::Approx(1).epsilon(1e-14));
    }
  }
}

TEST_CASE("only known dimensions clash") {
  CHECK(clash(kLength, kTime));
  CHECK_FALSE(clash(kLength * kBare, kTime));
  CHECK_FALSE(clash(kSpin, kFrequency));
  CHECK(power(power(kLength, 0.5), 4) == kArea);
}
