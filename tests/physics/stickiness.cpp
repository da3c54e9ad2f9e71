#include "physics/forces/stickiness.hpp"

#include <doctest/doctest.h>

#include <algorithm>
#include <array>
#include <numbers>

#include "tests/physics/cloud.hpp"

namespace pawl {
namespace {

using doctest::Approx;
using std::numbers::pi;

/// Grains of about unit radius, with dust and boulders among them.
Cloud mixtureOf(int count) {
  Cloud cloud;
  cloud.model.sets[0].stickiness = {2, 0.3, 0.25};
  for (int k = 0; k < count; ++k) {
    const double radius = cloud.uniform(0.7, 1.3) * (k % 97 == 5 ? 6 : k % 7 == 3 ? 0.05 : 1);
    const Vec3 centre = cloud.randomVector(std::cbrt(count));
    cloud.add(centre, radius, 1, cloud.randomVector(1));
  }
  return cloud;
}

std::array<long double, 3> plainForceOn(const Cloud& cloud, BodyId a) {
  const Stickiness& law = cloud.model.sets[0].stickiness;
  std::array<long double, 3> force{};
  cloud.model.forEachBody({ItemKind::Cluster, 0}, [&](BodyId b) {
    const BodyState &self = cloud.state.bodies[a], &other = cloud.state.bodies[b];
    const Vec3 offset = other.position - self.position;
    const long double distance = norm(offset), ra = cloud.model.bodies[a].radius, rb = cloud.model.bodies[b].radius;
    if (a == b || distance > ra + rb + law.range) return;
    const long double speed = dot(other.velocity - self.velocity, offset) / distance;
    const long double pull = std::min(1.0L, 1 - (distance - ra - rb) / law.range) *
                             (law.cohesion + 6 * pi * law.viscosity * speed * ra * rb / (ra + rb));
    for (int axis = 0; axis < 3; ++axis) force[axis] += pull * offset[axis] / distance;
  });
  return force;
}

void checkAgainstPlainSum(const Cloud& cloud, const Kernels& kernels) {
  const std::vector<Load> loads = cloud.loadsOf(StickyCluster(cloud.model, 0, kernels));
  int misses = 0;
  for (BodyId id = 0; id < loads.size(); ++id) {
    const std::array<long double, 3> force = plainForceOn(cloud, id);
    for (int axis = 0; axis < 3; ++axis) misses += std::abs(loads[id].force[axis] - force[axis]) < 1e-12 ? 0 : 1;
  }
  CHECK(misses == 0);
}

double powerOf(const Cloud& cloud, int parts = 1) {
  std::vector<Load> loads(cloud.model.bodies.size());
  Team team(parts);
  return StickyCluster(cloud.model, 0).addLoads(cloud.state, loads, team);
}

TEST_CASE("cohesion is full in overlap, and fades over a tenth of the radius") {
  for (const auto& [gap, pull] : {std::pair{-0.5, 3.0}, {0, 3}, {0.05, 2.25}, {0.2, 0}, {0.3, 0}, {-4, 0}}) {
    Cloud cloud;
    cloud.model.sets[0].stickiness.cohesion = 3;
    cloud.add({}, 2, 1);
    cloud.add({0, 4, 0}, 2, 1, {}, kNone);
    cloud.model.deleteBody(cloud.add({0, 0, 4}, 2, 1));
    cloud.add({4 + gap, 0, 0}, 2, 1, {1, 0, 0});
    StickyCluster cluster(cloud.model, 0);
    CHECK(cluster.bodies() == std::vector<BodyId>{0, 3});
    CHECK(norm(cloud.loadsOf(cluster)[0].force - Vec3{pull, 0, 0}) < 1e-13);
    CHECK(powerOf(cloud) == Approx(-pull));
  }
}

TEST_CASE("stickiness agrees with a plain sum, for mixed sizes and far strays") {
  for (const int count : {1, 2, 5, 30, 900}) {
    CAPTURE(count);
    Cloud cloud = mixtureOf(count);
    checkAgainstPlainSum(cloud, kBaselineKernels);
    for (const double far : {1e9, -1e15, 1e40}) cloud.add({far, far, 0}, 1, 1), cloud.add({far, far, 2}, 1, 1);
    checkAgainstPlainSum(cloud, bestKernels());
  }
}

TEST_CASE("stickiness conserves momentum and angular momentum, and does not resist a rigid turn") {
  Cloud cloud = mixtureOf(300);
  Vec3 force, moment;
  for (BodyId id = 0; const Load& load : cloud.loadsOf(StickyCluster(cloud.model, 0)))
    force += load.force, moment += cross(cloud.state.bodies[id++].position, load.force);
  CHECK(norm(force) + norm(moment) < 1e-11);
  for (BodyState& body : cloud.state.bodies) body.velocity = cross({1, 2, 3}, body.position);
  CHECK(std::abs(powerOf(cloud)) < 1e-10);
}

TEST_CASE("a sheared packing has the stated viscosity") {
  constexpr int kSide = 6;
  constexpr double kViscosity = 7, kDiameter = 0.2;
  const auto dissipation = [&](auto flow) {
    Cloud cloud;
    cloud.model.sets[0].stickiness.viscosity = kViscosity;
    for (int k = 0; k < kSide * kSide * kSide; ++k) {
      const Vec3 centre = Vec3{std::floor(1.0 * k / kSide / kSide), std::floor(k % (kSide * kSide) / (1.0 * kSide)),
                               1.0 * (k % kSide)} *
                          kDiameter;
      cloud.add(centre, kDiameter / 2, 1, flow(centre));
    }
    return -powerOf(cloud) / (kSide * kSide * (kSide - 1) * std::pow(kDiameter, 3));
  };
  // Over all orientations, a unit rate of shear is two parts along a cubic lattice's axes to three parts across them.
  const double along = dissipation([](Vec3 at) { return Vec3{at.x / 2, -at.y / 2, 0}; });
  const double across = dissipation([](Vec3 at) { return Vec3{at.y, 0, 0}; });
  CHECK(0.4 * along + 0.6 * across == Approx(0.3 * (pi / 6) * 6 * kViscosity));
}

TEST_CASE("neither threads nor the age of the list change a bit of stickiness") {
  Cloud cloud = mixtureOf(700);
  StickyCluster old(cloud.model, 0);
  for (int step = 0; step < 30; ++step) {
    for (BodyState& body : cloud.state.bodies) body.position += body.velocity * 0.02 + Vec3{5, 0, 0};
    const std::vector<Load> aged = cloud.loadsOf(old, step < 20 ? 3 : 2);
    const int parts = std::array{1, 2, 3, 5}[step % 4];
    CHECK(haveSameBits(cloud.loadsOf(StickyCluster(cloud.model, 0), parts), aged));
  }
  CHECK(powerOf(cloud, 5) == powerOf(cloud));
}

TEST_CASE("at the longest step, viscosity calms the densest packing without overshooting") {
  Cloud cloud;
  cloud.model.sets[0].stickiness.viscosity = 1;
  for (int k = 0; k < 512; ++k) {
    const int x = k % 8, y = k / 8 % 8, z = k / 64;
    if ((x + y + z) % 2 == 0)
      cloud.add(Vec3{1.0 * x, 1.0 * y, 1.0 * z} * std::numbers::sqrt2, 1, 3, cloud.randomVector(1));
  }
  StickyCluster cluster(cloud.model, 0);
  double decay = 0;  // of the fastest mode, by power iteration
  for (int turn = 0; turn < 60; ++turn) {
    const std::vector<Load> loads = cloud.loadsOf(cluster);
    double sum = 0;
    for (const Load& load : loads) sum += dot(load.force, load.force);
    for (BodyId id = 0; id < loads.size(); ++id) cloud.state.bodies[id].velocity = loads[id].force / std::sqrt(sum);
    decay = std::sqrt(sum) / 3 * cluster.longestStep();
  }
  CHECK(decay > 0.3);
  CHECK(decay < 0.5);
}

TEST_CASE("at the longest step, a pair that falls through the range gains the energy of cohesion") {
  Cloud cloud;
  cloud.model.sets[0].stickiness = {.cohesion = 5, .range = 0.1};
  cloud.add({}, 1, 2);
  cloud.add({2.11, 0, 0}, 1, 2, {-0.1, 0, 0});
  StickyCluster cluster(cloud.model, 0);
  BodyState &a = cloud.state.bodies[0], &b = cloud.state.bodies[1];
  const auto kick = [&] {
    const Vec3 change = cloud.loadsOf(cluster)[0].force * (cluster.longestStep() / 4);
    a.velocity += change, b.velocity -= change;
  };
  while (b.position.x - a.position.x > 2) {
    kick();
    for (BodyState& body : cloud.state.bodies) body.position += body.velocity * cluster.longestStep();
    kick();
  }
  const double work = 5 * (0.05 + 2 - (b.position.x - a.position.x));
  CHECK(std::abs((dot(a.velocity, a.velocity) + dot(b.velocity, b.velocity) - 0.01) / work - 1) < 0.01);
}

}  // namespace
}  // namespace pawl
