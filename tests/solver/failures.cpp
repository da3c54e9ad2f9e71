#include <doctest/doctest.h>

#include <cmath>
#include <initializer_list>
#include <numbers>

#include "tests/solver/scene.hpp"

namespace pawl {
namespace {

constexpr double kRadius = 0.01;

void checkFails(Scene& scene, const RunOrder& order, Status status, std::initializer_list<const char*> words) {
  try {
    scene.run(order);
    FAIL_CHECK("the run did not fail");
  } catch (const Error& error) {
    CAPTURE(error.message());
    CHECK(error.status() == status);
    for (const char* word : words) CHECK(error.message().find(word) != std::string::npos);
  }
}

Scene headOn(double speed, double gap) {
  Scene scene;
  scene.addSphere("hammer", {-2 * kRadius - gap, 0, 0}, kRadius, {speed, 0, 0});
  scene.addSphere("anvil", {}, kRadius);
  return scene;
}

TEST_CASE("a step is refused before the run just above the limit of stability, and not just below") {
  Scene scene = headOn(0.01, 1e-4);
  scene.model.contact.defaults = {.stiffness = 1e6, .restitution = 1, .friction = 0};
  const double limit = 2 * std::sqrt(scene.model.mass(0) / 2 / 1e6);
  checkFails(scene, {.duration = 0.1, .step = 1.01 * limit}, Status::SimulationFailed, {"unstable", "hammer", "anvil"});
  CHECK(scene.state.cycles == 0);
  Observer nobody;
  CHECK_NOTHROW(checkRun(scene.model, scene.state, {.duration = 0.1, .step = 0.99 * limit}, nobody));
}

TEST_CASE("a step that a Hertz impact makes unstable fails at the impact") {
  Scene scene = headOn(1, 0.01);
  scene.model.contact.defaults.model = ContactModel::Hertz;
  checkFails(scene, {.duration = 0.1, .step = 7e-5}, Status::SimulationFailed, {"unstable", "hammer", "anvil"});
  CHECK(std::abs(scene.state.time - 0.01) < 2e-4);
}

TEST_CASE("a step that is stable for each contact fails if it is not for all of a body's together") {
  Scene scene;
  scene.model.contact.defaults = {.stiffness = 1e6, .restitution = 1, .friction = 0};
  const BodyId caged = scene.addSphere("caged", {}, kRadius, {1e-3, 0, 0});
  for (const double x : {-1, 1}) {
    for (const double y : {-1, 1}) {
      for (const double z : {-1, 1}) {
        const Vec3 normal = Vec3{x, y, z} / std::numbers::sqrt3;
        scene.addPlane("wall", normal * (-0.999 * kRadius), normal);
      }
    }
  }
  // One wall has the limit 2 sqrt(m / k). Eight are 8/3 as stiff in every direction, so theirs is 1.22 sqrt(m / k).
  const double step = 1.3 * std::sqrt(scene.model.mass(caged) / 1e6);
  checkFails(scene, {.duration = 0.1, .step = step}, Status::SimulationFailed, {"unstable", "caged", "together"});
}

TEST_CASE("bodies may not pass through each other") {
  Scene scene = headOn(10, 0.025);
  scene.model.contact.defaults.stiffness = 10;
  SUBCASE("by softness") {
    checkFails(scene, {.duration = 0.1}, Status::SimulationFailed, {"through", "hammer", "anvil", "STIFFNESS"});
  }
  SUBCASE("by a leap") {
    checkFails(scene, {.duration = 0.1, .step = 0.009}, Status::SimulationFailed,
               {"through", "hammer", "anvil", "STEP"});
  }
  SUBCASE("by a leap into a plane") {
    scene.addPlane("wall", {-0.02, 0, 0}, {-1, 0, 0});
    scene.model.deleteBody(1);
    checkFails(scene, {.duration = 0.1, .step = 0.009}, Status::SimulationFailed, {"through", "hammer", "wall"});
  }
}

TEST_CASE("motion that is not finite ends the run") {
  Scene scene = headOn(0, 1);
  SUBCASE("from the start") { scene.state.bodies[1].spin.y = NAN; }
  SUBCASE("by overflow") {
    scene.edit(1, [](Traits& traits) { traits.force = {1e300, 0, 0}, traits.mode = InteractionMode::None; });
  }
  checkFails(scene, {.duration = 1}, Status::SimulationFailed, {"finite", "anvil"});
}

TEST_CASE("a placed overlap is refused above 5% of the smaller size") {
  Scene deep = headOn(0, -0.051 * 2 * kRadius), shallow = headOn(0, -0.049 * 2 * kRadius);
  checkFails(deep, {.duration = 1e-3}, Status::BadInput, {"hammer", "anvil"});
  CHECK_NOTHROW(shallow.run({.duration = 1e-3}));
}

TEST_CASE("a failure is the same on several threads") {
  Scene scene = sceneOf(Mix::Linear, 1300);
  scene.model.contact.defaults.stiffness = 5;
  const auto messageOn = [&](int threads) -> std::string {
    try {
      Scene(scene).run({.duration = 0.1, .threads = threads});
    } catch (const Error& error) {
      return error.message();
    }
    return {};
  };
  CHECK(messageOn(1).find("passing through") != std::string::npos);
  CHECK(messageOn(3) == messageOn(1));
}

}  // namespace
}  // namespace pawl
