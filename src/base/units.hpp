#pragma once

#include <span>
#include <string>
#include <string_view>

#include "base/dimension.hpp"

namespace pawl {

/// A unit as its size in SI. The extra digits let `100[us]` come out as the double nearest to 1e-4.
struct Unit {
  long double size = 1;
  Dimension dimension = dimension::kRatio;
};

struct NamedUnit {
  std::string_view name;
  Unit unit;
};

std::span<const NamedUnit> namedUnits();

/// Reads "mm", "kg/m^3", "N*m", "N m" or "1/(m s)". Letter case counts. Throws an Error without a place.
Unit parseUnit(std::string_view text);

/// A consistent set of units. A model's numbers, and all its output, are in the one that its macro names.
struct UnitSystem {
  std::string_view name;
  long double metres, kilograms, seconds;             // the size of each base unit
  const char *length, *mass, *time, *force, *energy;  // labels
  const char* stress;

  /// A number of `unit`s, in this system.
  double convert(double value, Unit unit) const;
  double fromSi(double value, Dimension of) const { return convert(value, {1, of}); }
  /// "m/s", "N"; empty where the dimension is not known.
  std::string label(Dimension of) const;
  /// "9.81 m/s^2", to a few digits.
  std::string show(double value, Dimension of) const;
};

/// SI is the first.
std::span<const UnitSystem> unitSystems();

}  // namespace pawl
