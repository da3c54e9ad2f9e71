#include <doctest/doctest.h>

#include <algorithm>
#include <cmath>

#include "tests/solver/scene.hpp"

namespace pawl {
namespace {

struct Momenta {
  Vec3 linear, angular;
};

Momenta momentaOf(const Scene& scene) {
  Momenta sum;
  scene.model.forEachBody(kEverything, [&](BodyId id) {
    const BodyState& body = scene.state.bodies[id];
    sum.linear += body.velocity * scene.model.mass(id);
    sum.angular += cross(body.position, body.velocity) * scene.model.mass(id) + scene.model.inertia(id) * body.spin;
  });
  return sum;
}

/// Finds the most that the energy ever rose above its lowest value so far.
struct EnergyWatch : Observer {
  double lowest = INFINITY, rise = 0;

  std::optional<Attention> attention(double /*time*/, double /*next*/) override {
    return Attention{Attention::Bodies::All, true};
  }
  std::optional<double> observe(const Snapshot& now, const Cycle& /*cycle*/) override {
    const double energy = energiesOf(now).total();
    lowest = std::min(lowest, energy);
    rise = std::max(rise, energy - lowest);
    return {};
  }
};

TEST_CASE("a free cloud keeps its momenta") {
  for (const NamedMix& named : allMixes()) {
    if (named.mix == Mix::Everything) continue;  // its fixed bodies and loads act from outside
    CAPTURE(named.name);
    Scene scene = sceneOf(named.mix, 400);
    scene.model.gravity = {};
    for (BodyId wall = 0; wall < 6; ++wall) scene.model.deleteBody(wall);
    const Momenta before = momentaOf(scene);
    const RunReport report = scene.run({.duration = 3e-3});
    const Momenta after = momentaOf(scene);
    CHECK(report.dissipated > 0.01 * report.start.kinetic);
    CHECK(norm(after.linear - before.linear) < 1e-9 * norm(before.linear));
    CHECK(norm(after.angular - before.angular) < 1e-9 * norm(before.angular));
  }
}

TEST_CASE("contact creates no energy") {
  for (const NamedMix& named : allMixes()) {
    if (named.mix == Mix::Everything) continue;  // its loads do work
    CAPTURE(named.name);
    Scene scene = sceneOf(named.mix, 300);
    EnergyWatch watch;
    const RunReport report = simulate(scene.model, scene.state, {.duration = 0.015}, watch);
    CHECK(watch.rise < 1e-3 * (report.start.total() - report.end.total()));
  }
}

TEST_CASE("an elastic gas keeps its energy") {
  for (const Mix mix : {Mix::Linear, Mix::Hertz}) {
    Scene scene = sceneOf(mix, 300);
    scene.model.gravity = {};
    scene.model.contact.defaults.update({.restitution = 1, .friction = 0});
    const RunReport report = scene.run({.duration = 0.05});
    CHECK(std::abs(report.end.total() / report.start.total() - 1) < 0.01);
  }
}

TEST_CASE("the report's energy balance closes") {
  for (const NamedMix& named : allMixes()) {
    CAPTURE(named.name);
    Scene scene = sceneOf(named.mix, 300);
    for (const double duration : {5e-3, 5e-3}) {
      const RunReport report = scene.run({.duration = duration});
      const double lost = report.start.total() + report.work - report.end.total();
      CHECK(std::abs(report.dissipated / lost - 1) < 0.01);
    }
  }
}

}  // namespace
}  // namespace pawl
