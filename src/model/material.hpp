#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/units.hpp"

namespace pawl {

struct Material {
  std::string name;
  double density, youngModulus, poissonRatio;
  std::optional<double> yieldStress, hardeningModulus, breakStrain;
};

/// Typical handbook values. The first, steel, is every body's default.
std::vector<Material> builtInMaterials(const UnitSystem& units);

}  // namespace pawl
