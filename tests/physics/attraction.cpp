#include "physics/forces/attraction.hpp"

#include <doctest/doctest.h>

#include <algorithm>
#include <array>

#include "tests/physics/cloud.hpp"

namespace pawl {
namespace {

/// The sources are the cluster, spread evenly among the ids.
Cloud starsOf(int count, int sources, double size = 1, double softening = 0) {
  Cloud cloud;
  for (int k = 0; k < count; ++k) {
    const Vec3 centre = cloud.randomVector(size);
    cloud.add(centre, 0, cloud.uniform(1, 9), {}, k * sources % count < sources ? 0 : kNone);
  }
  cloud.model.gravitation = {{{ItemKind::Cluster, 0}}, 0.7, softening};
  return cloud;
}

struct PlainSum {
  std::array<long double, 3> force{};
  long double magnitudes = 0, energy = 0;
};

PlainSum plainSumAt(const Cloud& cloud, BodyId a) {
  const Model& model = cloud.model;
  const long double softening = model.gravitation.softening, constant = model.gravitation.constant;
  PlainSum sum;
  for (BodyId b = 0; b < model.bodies.size(); ++b) {
    if (a == b || (model.traitsOf(a).cluster == kNone && model.traitsOf(b).cluster == kNone)) continue;
    const Vec3 offset = cloud.state.bodies[b].position - cloud.state.bodies[a].position;
    long double squared = softening * softening;
    for (int axis = 0; axis < 3; ++axis) squared += static_cast<long double>(offset[axis]) * offset[axis];
    const long double product = constant * model.mass(a) * model.mass(b), distance = std::sqrt(squared);
    for (int axis = 0; axis < 3; ++axis) sum.force[axis] += product * offset[axis] / (squared * distance);
    sum.magnitudes += product / squared;
    sum.energy -= product / distance / 2;
  }
  return sum;
}

void checkAgainstPlainSum(const Cloud& cloud) {
  const std::vector<Load> best = cloud.loadsOf(Attraction(cloud.model, bestKernels()));
  const std::vector<Load> baseline = cloud.loadsOf(Attraction(cloud.model, kBaselineKernels));
  long double energy = 0;
  int misses = 0;
  for (BodyId id = 0; id < best.size(); ++id) {
    const PlainSum sum = plainSumAt(cloud, id);
    energy += sum.energy;
    for (const Vec3 force : {best[id].force, baseline[id].force}) {
      for (int axis = 0; axis < 3; ++axis)
        misses += std::abs(force[axis] - sum.force[axis]) < 1.5e-15 * sum.magnitudes ? 0 : 1;
    }
  }
  CHECK(misses == 0);
  CHECK(std::abs(gravitationEnergy({cloud.model, cloud.state}) / energy - 1) < 1e-14);
}

TEST_CASE("attraction agrees with a plain sum, however the bodies fall into tiles") {
  for (const int count : {2, 3, 12, 13, 16, 17, 128, 129, 300, 512, 700}) {
    for (const int sources : {1, count / 2, count - 1, count}) {
      CAPTURE(count);
      CAPTURE(sources);
      checkAgainstPlainSum(starsOf(count, sources));
    }
  }
  checkAgainstPlainSum(starsOf(2100, 600));
}

TEST_CASE("attraction keeps its precision at any scale, with and without softening") {
  for (const double size : {1e-30, 1.0, 1e30}) {
    for (const double softening : {0.0, 0.1, 1e6}) checkAgainstPlainSum(starsOf(40, 30, size, softening * size));
  }
  Cloud cloud = starsOf(40, 40);
  cloud.state.bodies[7].position.y = 1e30;
  checkAgainstPlainSum(cloud);
}

TEST_CASE("planes and deleted bodies take no part, and fixed bodies attract") {
  Cloud cloud;
  for (const double x : {0.0, 1.0, 2.0, 4.0}) cloud.add({x, 0, 0}, 0, 1 + x);
  CHECK(Attraction(cloud.model, bestKernels()).bodies().empty());
  CHECK(gravitationEnergy({cloud.model, cloud.state}) == 0);

  cloud.model.setTraits(1, {.shape = Shape::Plane, .mass = 1});
  cloud.model.deleteBody(2);
  cloud.model.setTraits(3, {.mass = 5, .isFixed = true});
  cloud.model.gravitation = {{{ItemKind::Body, 3}, {ItemKind::Body, 3}, {ItemKind::Body, 1}}, 2, 3};
  Attraction attraction(cloud.model, bestKernels());
  CHECK(attraction.bodies() == std::vector<BodyId>{0, 3});
  const std::vector<Load> loads = cloud.loadsOf(attraction);
  CHECK(loads[0].force.x == doctest::Approx(2.0 * 5 * 4 / 125));
  CHECK(loads[3].force == -loads[0].force);
  CHECK(gravitationEnergy({cloud.model, cloud.state}) == -2);
}

TEST_CASE("two bodies at one point get loads that are not finite, unless softened") {
  for (const int count : {2, 20, 300}) {
    Cloud cloud = starsOf(count, count);
    cloud.state.bodies.back().position = cloud.state.bodies.front().position;
    const auto failures = [&] {
      return std::ranges::count_if(cloud.loadsOf(Attraction(cloud.model, bestKernels())),
                                   [](const Load& load) { return !isFinite(load.force); });
    };
    CHECK(failures() == 2);
    cloud.model.gravitation.softening = 0.01;
    CHECK(failures() == 0);
  }
}

TEST_CASE("attraction has the same bits on any number of threads") {
  for (const int sources : {3, 700, 1500}) {
    const Cloud cloud = starsOf(1500, sources);
    Attraction attraction(cloud.model, bestKernels());
    const std::vector<Load> alone = cloud.loadsOf(attraction);
    for (const int parts : {2, 3, 5}) CHECK(haveSameBits(cloud.loadsOf(attraction, parts), alone));
  }
}

}  // namespace
}  // namespace pawl
