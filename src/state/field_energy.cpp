#include "state/field_energy.hpp"

#include <algorithm>
#include <cmath>

namespace pawl {
namespace {

struct Masses {
  std::vector<double> x, y, z, mass;
};

/// The sum of m / distance over the bodies after `source`, in four strands that the compiler makes one packet of.
[[gnu::always_inline]] inline double depthAt(const Masses& all, size_t source, double softening) {
  constexpr size_t kStrands = 4;
  const auto term = [&](size_t k) {
    return all.mass[k] / std::sqrt(square(all.x[k] - all.x[source]) + square(all.y[k] - all.y[source]) +
                                   square(all.z[k] - all.z[source]) + square(softening));
  };
  double sums[kStrands]{};
  size_t k = source + 1;
  for (; k + kStrands <= all.mass.size(); k += kStrands) {
    for (size_t strand = 0; strand < kStrands; ++strand) sums[strand] += term(k + strand);
  }
  for (; k < all.mass.size(); ++k) sums[0] += term(k);
  return (sums[0] + sums[1]) + (sums[2] + sums[3]);
}

#ifdef __x86_64__
/// The same bits in half the time.
[[gnu::target("avx")]] double depthWithAvx(const Masses& all, size_t source, double softening) {
  return depthAt(all, source, softening);
}
#endif

double fastestDepthAt(const Masses& all, size_t source, double softening) {
#ifdef __x86_64__
  if (__builtin_cpu_supports("avx")) return depthWithAvx(all, source, softening);
#endif
  return depthAt(all, source, softening);
}

}  // namespace

Gravitating::Gravitating(const Model& model) {
  if (model.gravitation.sources.empty()) return;
  std::vector<bool> isSource(model.bodies.size());
  for (const Item item : model.gravitation.sources) model.forEachBody(item, [&](BodyId id) { isSource[id] = true; });
  model.forEachBody(kEverything, [&](BodyId id) {
    if (!model.traitsOf(id).isMassless()) bodies.push_back(id);
  });
  const auto rest = std::ranges::stable_partition(bodies, [&](BodyId id) { return isSource[id]; });
  sources = static_cast<uint32_t>(bodies.size() - rest.size());
  if (sources == 0 || bodies.size() < 2) bodies.clear(), sources = 0;
}

double gravitationEnergy(const Snapshot& now) {
  const Gravitating gravitating(now.model);
  Masses all;
  for (const BodyId id : gravitating.bodies) {
    const Vec3 position = now.position(id);
    all.x.push_back(position.x), all.y.push_back(position.y), all.z.push_back(position.z);
    all.mass.push_back(now.model.mass(id));
  }
  const Gravitation& law = now.model.gravitation;
  double energy = 0;
  for (size_t source = 0; source < gravitating.sources; ++source)
    energy -= law.constant * all.mass[source] * fastestDepthAt(all, source, law.softening);
  return energy;
}

}  // namespace pawl
