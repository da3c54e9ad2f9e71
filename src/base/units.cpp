#include "base/units.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <charconv>
#include <cmath>
#include <numbers>

#include "base/error.hpp"
#include "base/words.hpp"

namespace pawl {
namespace {

using namespace dimension;

constexpr long double kPi = std::numbers::pi_v<long double>;
constexpr long double kInch = 0.0254L, kFoot = 0.3048L, kPound = 0.45359237L, kPoundForce = kPound * 9.80665L;
constexpr long double kPsi = kPoundForce / (kInch * kInch);

// clang-format off
constexpr auto kUnits = std::to_array<NamedUnit>({
    {"nm", {1e-9L, kLength}}, {"um", {1e-6L, kLength}}, {"µm", {1e-6L, kLength}}, {"mm", {1e-3L, kLength}},
    {"cm", {1e-2L, kLength}}, {"dm", {0.1L, kLength}}, {"m", {1, kLength}}, {"km", {1e3L, kLength}},
    {"in", {kInch, kLength}}, {"ft", {kFoot, kLength}}, {"yd", {3 * kFoot, kLength}}, {"mi", {5280 * kFoot, kLength}},
    {"ug", {1e-9L, kMass}}, {"mg", {1e-6L, kMass}}, {"g", {1e-3L, kMass}}, {"kg", {1, kMass}}, {"t", {1e3L, kMass}},
    {"oz", {kPound / 16, kMass}}, {"lb", {kPound, kMass}}, {"lbm", {kPound, kMass}},
    {"slug", {kPoundForce / kFoot, kMass}},
    {"ns", {1e-9L, kTime}}, {"us", {1e-6L, kTime}}, {"µs", {1e-6L, kTime}}, {"ms", {1e-3L, kTime}}, {"s", {1, kTime}},
    {"min", {60, kTime}}, {"h", {3600, kTime}}, {"day", {86400, kTime}},
    {"mrad", {1e-3L, kAngle}}, {"rad", {1, kAngle}}, {"deg", {kPi / 180, kAngle}}, {"°", {kPi / 180, kAngle}},
    {"rev", {2 * kPi, kAngle}}, {"rpm", {kPi / 30, kSpin}},
    {"Hz", {1, kFrequency}}, {"kHz", {1e3L, kFrequency}}, {"MHz", {1e6L, kFrequency}},
    {"mph", {5280 * kFoot / 3600, kSpeed}},
    {"mL", {1e-6L, kVolume}}, {"ml", {1e-6L, kVolume}}, {"L", {1e-3L, kVolume}}, {"l", {1e-3L, kVolume}},
    {"uN", {1e-6L, kForce}}, {"mN", {1e-3L, kForce}}, {"N", {1, kForce}}, {"kN", {1e3L, kForce}},
    {"MN", {1e6L, kForce}}, {"dyn", {1e-5L, kForce}}, {"kgf", {9.80665L, kForce}}, {"lbf", {kPoundForce, kForce}},
    {"kip", {1e3L * kPoundForce, kForce}},
    {"Nmm", {1e-3L, kMoment}}, {"Nm", {1, kMoment}}, {"kNm", {1e3L, kMoment}},
    {"Pa", {1, kStress}}, {"hPa", {1e2L, kStress}}, {"kPa", {1e3L, kStress}}, {"MPa", {1e6L, kStress}},
    {"GPa", {1e9L, kStress}}, {"mbar", {1e2L, kStress}}, {"bar", {1e5L, kStress}}, {"Mbar", {1e11L, kStress}},
    {"atm", {101325, kStress}}, {"psi", {kPsi, kStress}}, {"ksi", {1e3L * kPsi, kStress}},
    {"erg", {1e-7L, kEnergy}}, {"uJ", {1e-6L, kEnergy}}, {"mJ", {1e-3L, kEnergy}}, {"J", {1, kEnergy}},
    {"kJ", {1e3L, kEnergy}}, {"MJ", {1e6L, kEnergy}},
    {"mW", {1e-3L, kPower}}, {"W", {1, kPower}}, {"kW", {1e3L, kPower}}, {"MW", {1e6L, kPower}},
    {"hp", {550 * kFoot * kPoundForce, kPower}},
    {"1", {1, kRatio}}, {"%", {0.01L, kRatio}},
});

constexpr auto kSystems = std::to_array<UnitSystem>({
    {"m_kg_s", 1, 1, 1, "m", "kg", "s", "N", "J", "Pa"},
    {"mm_kg_s", 1e-3L, 1, 1, "mm", "kg", "s", "mN", "uJ", "kPa"},
    {"cm_g_s", 1e-2L, 1e-3L, 1, "cm", "g", "s", "dyn", "erg", "dyn/cm^2"},
    {"cm_g_us", 1e-2L, 1e-3L, 1e-6L, "cm", "g", "us", "g cm/us^2", "g cm^2/us^2", "Mbar"},
    {"in_lbf_s", kInch, kPoundForce / kInch, 1, "in", "(lbf s^2/in)", "s", "lbf", "in lbf", "psi"},
    {"ft_lbf_s", kFoot, kPoundForce / kFoot, 1, "ft", "slug", "s", "lbf", "ft lbf", "lbf/ft^2"},
});
// clang-format on

Unit raised(Unit unit, double exponent) { return {std::pow(unit.size, exponent), power(unit.dimension, exponent)}; }

/// Takes factors off the front of the text. It is too small a language to be worth a grammar, and tables use it too.
class UnitReader {
 public:
  explicit UnitReader(std::string_view text) : whole_(text), rest_(text) {}

  Unit read() {
    constexpr size_t kLongest = 64;
    if (whole_.size() > kLongest) throw malformed();
    const Unit unit = product();
    if (!rest_.empty() || !unit.dimension.isKnown()) throw malformed();
    return unit;
  }

 private:
  Error malformed() const { return Error("cannot read the unit [{}]; write it like [kg/m^3] or [N*m]", whole_); }

  bool take(std::string_view sign) {
    while (rest_.starts_with(' ')) rest_.remove_prefix(1);
    if (!rest_.starts_with(sign)) return false;
    rest_.remove_prefix(sign.size());
    return true;
  }

  Unit product() {
    Unit unit = factor();
    bool hasDivided = false;
    while (take("") && !rest_.empty() && !rest_.starts_with(')')) {
      const bool divides = take("/");
      if (!divides && hasDivided) throw Error("the unit [{}] can be read in two ways; put its divisor in ( )", whole_);
      if (!divides) take("*");
      const Unit next = raised(factor(), divides ? -1 : 1);
      unit = {unit.size * next.size, unit.dimension * next.dimension};
      hasDivided = divides;
    }
    return unit;
  }

  Unit factor() {
    const bool isBracketed = take("(");
    const Unit base = isBracketed ? product() : named();
    if (isBracketed && !take(")")) throw malformed();
    if (take("²")) return raised(base, 2);
    if (take("³")) return raised(base, 3);
    if (!take("^")) return base;
    double exponent = 0;
    const auto [end, problem] = std::from_chars(rest_.data(), rest_.data() + rest_.size(), exponent);
    if (problem != std::errc()) throw malformed();
    rest_.remove_prefix(end - rest_.data());
    return raised(base, exponent);
  }

  Unit named() {
    const std::string_view name =
        rest_.substr(0, std::min({rest_.find_first_of(" */^()"), rest_.find("²"), rest_.find("³")}));
    if (name.empty()) throw malformed();
    rest_.remove_prefix(name.size());
    const auto* found = std::ranges::find(kUnits, name, &NamedUnit::name);
    if (found != kUnits.end()) return found->unit;
    if (name.size() > 1 && std::isdigit(static_cast<unsigned char>(name.back())) != 0) throw malformed();
    const std::string hint = suggestion(name, namesOf(kUnits));
    throw Error("unknown unit {} (letter case counts){}", name, hint.empty() ? "; `pawl help units` lists them" : hint);
  }

  std::string_view whole_, rest_;
};

}  // namespace

std::span<const NamedUnit> namedUnits() { return kUnits; }
std::span<const UnitSystem> unitSystems() { return kSystems; }
Unit parseUnit(std::string_view text) {
  Unit unit = UnitReader(text).read();
  // Nobody means radians a minute, so this counts whole cycles, as Hz does.
  if (unit.dimension == kRatio / kTime && text.find("min") != std::string_view::npos) unit.dimension = kFrequency;
  return unit;
}

double UnitSystem::convert(double value, Unit unit) const {
  const Dimension::Halves of = unit.dimension.halves();
  const long double own =
      std::pow(metres, of.length / 2.0L) * std::pow(kilograms, of.mass / 2.0L) * std::pow(seconds, of.time / 2.0L);
  return static_cast<double>(value * (unit.size / own));
}

std::string UnitSystem::label(Dimension of) const {
  if (!of.isKnown()) return "";
  if (of == kAngle) return "rad";
  if (of == kSpin) return fmt::format("rad/{}", time);
  if (of == kSpinRate) return fmt::format("rad/{}^2", time);
  if (of == kMoment) return fmt::format("{} {}", length, force);
  if (of == kStiffness) return fmt::format("{}/{}", force, length);
  if (of == kForce) return force;
  if (of == kEnergy) return energy;
  if (of == kStress) return stress;
  return compose(of, length, mass, time);
}

std::string UnitSystem::show(double value, Dimension of) const {
  const std::string unit = label(of);
  return fmt::format("{:.6g}{}", value, unit.empty() || unit == "1" ? "" : " " + unit);
}

}  // namespace pawl
