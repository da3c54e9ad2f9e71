#include "base/dimension.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <string_view>
#include <utility>

namespace pawl {

Dimension product(Dimension a, Dimension b, int sign) {
  const Dimension::Halves x = a.halves(), y = b.halves();
  return Dimension::ofHalves(
             {x.length + sign * y.length, x.mass + sign * y.mass, x.time + sign * y.time, x.angle + sign * y.angle})
      .implied(a.isImplied() && b.isImplied());
}

Dimension power(Dimension base, double exponent) {
  if (!base.isKnown()) return base;
  const auto scaled = [&](int halves) {
    const double exact = halves * exponent, whole = std::round(exact);
    return std::abs(exact - whole) < 1e-9 && std::abs(whole) < INT8_MAX ? static_cast<int>(whole) : INT8_MAX;
  };
  const auto [length, mass, time, angle] = base.halves();
  return Dimension::ofHalves({scaled(length), scaled(mass), scaled(time), scaled(angle)}).implied(base.isImplied());
}

std::string compose(Dimension of, const char* length, const char* mass, const char* time) {
  std::string above, below;
  for (const auto& [name, halves] :
       {std::pair{mass, of.halves().mass}, {length, of.halves().length}, {time, of.halves().time}}) {
    if (halves == 0) continue;
    const std::string factor = std::abs(halves) == 2 ? name : fmt::format("{}^{}", name, std::abs(halves) / 2.0);
    if (halves < 0) {
      below += "/" + factor;
    } else {
      above += (above.empty() ? "" : " ") + factor;
    }
  }
  return (above.empty() ? "1" : above) + below;
}

std::string nameOf(Dimension of) {
  using namespace dimension;
  static constexpr auto kNames =
      std::to_array<std::pair<Dimension, std::string_view>>({{kBare, "number"},
                                                             {kRatio, "pure number"},
                                                             {kAngle, "angle"},
                                                             {kArea, "area"},
                                                             {kVolume, "volume"},
                                                             {kFrequency, "frequency"},
                                                             {kSpeed, "speed"},
                                                             {kSpin, "angular speed"},
                                                             {kSpinRate, "angular acceleration"},
                                                             {kAcceleration, "acceleration"},
                                                             {kDensity, "density"},
                                                             {kInertia, "moment of inertia"},
                                                             {kMomentum, "momentum"},
                                                             {kAngularMomentum, "angular momentum"},
                                                             {kForce, "force"},
                                                             {kStiffness, "stiffness"},
                                                             {kStress, "stress"},
                                                             {kEnergy, "energy"},
                                                             {kMoment, "moment"},
                                                             {kPower, "power"}});
  const auto* named = std::ranges::find(kNames, of, &std::pair<Dimension, std::string_view>::first);
  return named != kNames.end() ? std::string(named->second) : compose(of, "length", "mass", "time");
}

std::string describe(Dimension of) {
  const std::string name = nameOf(of);
  return (name[0] == 'a' || name[0] == 'e' ? "an " : "a ") + name;
}

}  // namespace pawl
