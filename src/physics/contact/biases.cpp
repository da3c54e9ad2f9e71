// The bias on which each body's loads are summed: above any partial sum, and as little above as is safe.

#include <cmath>
#include <limits>

#include "physics/contact/contact_system.hpp"

namespace pawl {

/// No contact overlaps by more than a radius, and an automatic one by far less.
void ContactSystem::setBiases() {
  double smallest = std::numeric_limits<double>::infinity(), heaviest = 0;
  for (uint32_t slot = 0; slot < slots_.spheres; ++slot) {
    if ((slots_.roles[slot] & (kNeverTouches | kSolid)) == kNeverTouches) continue;
    if (const double width = model_.width(slots_.ids[slot]); width > 0) smallest = std::min(smallest, width / 2);
    if (slots_.inverseMass(slot) > 0) heaviest = std::max(heaviest, 1 / slots_.inverseMass(slot));
  }
  std::vector<std::optional<PairRules::StiffnessBound>> bounds(rules_.kinds());
  for (uint32_t slot = 0; slot < slots_.spheres; ++slot) {
    auto& bound = bounds[rules_.kindOf(slots_.ids[slot])];
    if (!bound) bound = rules_.stiffnessBound(slots_.ids[slot]);
    const double radius = slots_.radius(slot),
                 size = (slots_.roles[slot] & kSolid) != 0 ? 2 * std::min(smallest, radius) : 2 * radius;
    const double mass = slots_.inverseMass(slot) > 0 ? 1 / slots_.inverseMass(slot) : heaviest;
    // At a given stiffness a large sphere can bear more, as it has room for more small ones.
    const double crowd = std::clamp<double>(radius / (8 * smallest), 1, slots_.spheres);
    const double automatic = bound->mayBeAutomatic ? mass * square(design_.rateFor(size, size)) : 0;
    raiseBias(slot, radius * std::max({bound->constant * crowd, bound->perRadius * radius, automatic}));
  }
}

void ContactSystem::raiseBias(uint32_t slot, double force) {
  constexpr double kHeadroom = 32;
  float& bias = slots_.bias[slot];
  if (bias > kHeadroom * force) return;
  bias = std::ldexp(1.5F, std::clamp(std::ilogb(kHeadroom * force / 1.5), -100, 125) + 1);
}

/// After any bias has changed.
void ContactSystem::adoptBiases() {
  planeForceBound_ = (slots_.spheres + 1.0) * (slots_.spheres > 0 ? std::ranges::max(slots_.bias) : 1);
  for (Part& part : parts_) {
    for (SideList& side : part.sides) resetLoads(side);
    resetLoads(part.guests);
  }
}

void ContactSystem::resetLoads(SideList& side) const {
  side.loads.resize(side.pairs.slots.size());
  for (size_t k = 0; k < side.loads.size(); ++k) {
    const double bias = slots_.bias[side.pairs.slots[k]];
    side.loads[k] = {{bias, bias, bias, bias * slots_.energyScale}, {bias, bias, bias, bias}};
  }
}

}  // namespace pawl
