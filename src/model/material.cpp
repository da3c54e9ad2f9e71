#include "model/material.hpp"

namespace pawl {

std::vector<Material> builtInMaterials(const UnitSystem& units) {
  std::vector<Material> materials = {
      {"STEEL", 7850, 210e9, 0.3},    {"ALUMINIUM", 2700, 69e9, 0.33}, {"COPPER", 8940, 117e9, 0.34},
      {"BRASS", 8500, 100e9, 0.34},   {"TITANIUM", 4510, 110e9, 0.34}, {"GLASS", 2500, 70e9, 0.22},
      {"GRANITE", 2700, 50e9, 0.25},  {"CONCRETE", 2400, 30e9, 0.2},   {"NYLON", 1140, 2.8e9, 0.39},
      {"RUBBER", 1100, 0.01e9, 0.49},
  };
  for (Material& material : materials) {
    material.density = units.fromSi(material.density, dimension::kDensity);
    material.youngModulus = units.fromSi(material.youngModulus, dimension::kStress);
  }
  return materials;
}

}  // namespace pawl
