#include <doctest/doctest.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "physics/contact/pair_rules.hpp"
#include "tests/solver/scene.hpp"

namespace pawl {
namespace {

/// Compares the stored contacts with a test of every pair. Returns how many touch.
size_t compareWithAllPairs(const Scene& scene) {
  constexpr double kRounding = 1e-12;
  std::set<BodyPair> stored;
  size_t missed = 0, invented = 0;
  for (const ContactHistory& contact : scene.state.contacts) {
    stored.emplace(contact.first, contact.second);
    if (scene.overlap(contact.first, contact.second) < -kRounding) ++invented;
  }
  const PairRules rules(scene.model);
  for (BodyId b = 0; b < scene.model.bodies.size(); ++b) {
    for (BodyId a = 0; a < b; ++a) {
      if (scene.overlap(a, b) > kRounding && rules.lawOf(a, b) && !stored.contains({a, b})) ++missed;
    }
  }
  CHECK(missed == 0);
  CHECK(invented == 0);
  CHECK(stored.size() == scene.state.contacts.size());
  return stored.size();
}

/// A run starts with a fresh search, so a pair that is found late shows only within one. Without damping or friction,
/// the force on each sphere follows from the positions alone.
struct ForceAuditor : Observer {
  static constexpr double kStiffness = 2e5;
  const Scene* scene = nullptr;
  double worst = 0;
  uint64_t cycles = 0, touches = 0;

  std::optional<Attention> attention(double /*time*/, double /*next*/) override {
    if (++cycles % 7 != 0) return {};
    return Attention{Attention::Bodies::All, true};
  }

  std::optional<double> observe(const Snapshot& now, const Cycle& /*cycle*/) override {
    const BigVector<BodyState>& bodies = now.state.bodies;
    std::vector<Vec3> forces(bodies.size());
    for (BodyId b = 0; b < bodies.size(); ++b) {
      for (BodyId a = 0; a < b; ++a) {
        const double overlap = scene->overlap(a, b);
        if (overlap <= 0) continue;
        const Vec3 along =
            now.model.bodies[a].radius == 0 ? now.model.traitsOf(a).normal : bodies[b].position - bodies[a].position;
        const Vec3 force = along * (kStiffness * overlap / norm(along));
        forces[b] += force, forces[a] -= force;
        ++touches;
      }
    }
    for (BodyId id = 0; id < bodies.size(); ++id) worst = std::max(worst, norm(forces[id] - bodies[id].contactForce));
    return {};
  }
};

void audit(Scene& scene, double duration) {
  scene.model.contact.defaults = {.stiffness = ForceAuditor::kStiffness, .restitution = 1, .friction = 0};
  ForceAuditor auditor;
  auditor.scene = &scene;
  const RunReport report = simulate(scene.model, scene.state, {.duration = duration}, auditor);
  CHECK(report.rebuilds > 3);
  CHECK(auditor.touches > 200);
  CHECK(auditor.worst / ForceAuditor::kStiffness < 1e-12);
}

TEST_CASE("a run ends with exactly the pairs that touch") {
  for (const NamedMix& named : allMixes()) {
    CAPTURE(named.name);
    Scene scene = sceneOf(named.mix, 900);
    for (const int threads : {1, 2}) {
      scene.run({.duration = 2e-3, .threads = threads});
      CHECK(compareWithAllPairs(scene) > 10);
    }
  }
}

TEST_CASE("no pair is found late") {
  Scene scene;
  SUBCASE("in a dense gas") {
    scene.addBox(0.017);
    scene.scatter(300, 0.017, 0.9e-3, 1.1e-3, 2);
    audit(scene, 4e-3);
  }
  SUBCASE("among many sizes") {
    scene.addBox(0.04);
    for (const int count : {1, 6, 40, 250}) {
      const double radius = 0.012 / std::pow(count, 0.55);
      scene.scatter(count, 0.04, 0.7 * radius, radius, count > 6 ? 2 : 0.1);
    }
    audit(scene, 4e-3);
  }
  SUBCASE("when a bullet hits bodies at rest") {
    scene.addBox(0.017);
    const BodyId bullet = scene.scatter(300, 0.017, 0.9e-3, 1.1e-3, 0).back();
    scene.state.bodies[bullet].velocity = {12, -9, 7};
    audit(scene, 4e-3);
  }
  SUBCASE("in a drifting cloud with far strays") {
    for (const BodyId id : scene.scatter(300, 0.017, 0.9e-3, 1.1e-3, 2)) scene.state.bodies[id].velocity.x += 50;
    scene.addSphere("far", {1e3, -2e3, 5e2}, 1e-3);
    scene.addSphere("farther", {-3e8, 1e7, 4e9}, 1e-3, {0, 0, 10});
    scene.addSphere("outrider", {-40, 0, 0}, 1e-3, {1, 0, 0});
    scene.addSphere("target", {-39.997, 0, 0}, 1e-3);
    audit(scene, 4e-3);
  }
}

}  // namespace
}  // namespace pawl
