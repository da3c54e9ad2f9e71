#include "tests/solver/scene.hpp"

#include <algorithm>
#include <cmath>

namespace pawl {
namespace {

constexpr double kRadius = 1e-3;

void soften(Scene& scene) {
  scene.model.forEachBody(kEverything, [&](BodyId id) {
    scene.edit(id, [&](Traits& traits) { traits.youngModulus = id % 2 == 0 ? 5e8 : 2e9; });
  });
}

/// Gives every few spheres a property that takes them off the plain path.
void diversify(Scene& scene, const std::vector<BodyId>& spheres) {
  Model& model = scene.model;
  for (const BodyId id : spheres) {
    const double inertia = model.inertia(id).diagonal.x, mass = model.mass(id);
    scene.edit(id, [&](Traits& traits) {
      if (id % 3 == 0) adoptMaterial(traits, model, 1);
      switch (id % 41) {
        case 0:
          traits.isFixed = true;
          scene.state.bodies[id].velocity = scene.state.bodies[id].spin = {};
          break;
        case 1: traits.force = {100 * mass, 0, 0}; break;
        case 2: traits.moment = {0, 1e5 * inertia, 0}; break;
        case 3: traits.speedLimit = norm(scene.state.bodies[id].velocity); break;
        case 4:
          traits.lockedAxes = {true, false, true};
          scene.state.bodies[id].spin = {};
          break;
        case 5: traits.inertia = Tensor{Vec3{0.8, 1, 1.3} * inertia, {}}; break;
        case 6: traits.mode = InteractionMode::Passive; break;
        case 7: traits.contact = {.stiffness = 4e4, .restitution = 0.9, .friction = 0.1}; break;
        case 8: traits.contact = {.staticFriction = 0.8, .rollingFriction = 0.2}; break;
        default: break;
      }
    });
  }
  const Item steel{ItemKind::Material, 0}, aluminium{ItemKind::Material, 1};
  model.contact.update(steel, aluminium, {.model = ContactModel::Hertz, .restitution = 0.5});
  model.contact.update(aluminium, aluminium, {.stiffness = 2e4, .tangentialStiffness = 1e4});
  model.contact.update({ItemKind::Body, spheres[20]}, steel, {.interacts = false});
}

}  // namespace

BodyId Scene::addSphere(const std::string& name, Vec3 centre, double radius, Vec3 velocity) {
  return addSphere(name, centre, radius, velocity, model.defaultTraits());
}

BodyId Scene::addSphere(const std::string& name, Vec3 centre, double radius, Vec3 velocity, const Traits& traits) {
  state.bodies.push_back({.position = centre, .velocity = velocity});
  return model.addBody(radius, traits, name);
}

BodyId Scene::addPlane(const std::string& name, Vec3 point, Vec3 normal) {
  Traits traits = model.defaultTraits();
  traits.shape = Shape::Plane;
  traits.normal = normal;
  traits.isFixed = true;
  state.bodies.push_back({.position = point});
  return model.addBody(0, traits, name);
}

void Scene::addBox(double width) {
  for (int axis = 0; axis < 3; ++axis) {
    Vec3 normal;
    normal[axis] = 1;
    addPlane(fmt::format("low[{}]", axis), {}, normal);
    addPlane(fmt::format("high[{}]", axis), normal * width, -normal);
  }
}

std::vector<BodyId> Scene::scatter(int count, double width, double smallest, double largest, double speed) {
  std::vector<double> radii(count);
  for (double& radius : radii) radius = state.random.uniform(smallest, largest);
  std::ranges::sort(radii, std::greater());
  std::vector<BodyId> added;
  for (const double radius : radii) {
    const BodyId id = addSphere(fmt::format("ball[{}]", model.bodies.size()), {}, radius, randomVector(-speed, speed));
    state.bodies[id].spin = randomVector(-speed, speed) / (4 * radius);
    for (BodyId clear = 0; clear == 0 || clear < id;) {
      if (clear == 0) state.bodies[id].position = randomVector(radius, width - radius);
      clear = clear == id || overlap(clear, id) < 0 ? clear + 1 : 0;
    }
    added.push_back(id);
  }
  return added;
}

RunReport Scene::run(const RunOrder& order) {
  Observer nobody;
  return simulate(model, state, order, nobody);
}

double Scene::overlap(BodyId a, BodyId b) const {
  if (model.bodies[a].radius > model.bodies[b].radius) std::swap(a, b);
  const double ra = model.bodies[a].radius, rb = model.bodies[b].radius;
  const Vec3 apart = state.bodies[b].position - state.bodies[a].position;
  if (rb == 0) return -1;
  return ra == 0 ? rb - dot(apart, model.traitsOf(a).normal) : ra + rb - norm(apart);
}

Vec3 Scene::randomVector(double low, double high) {
  return {state.random.uniform(low, high), state.random.uniform(low, high), state.random.uniform(low, high)};
}

std::vector<NamedMix> allMixes() {
  return {{"linear", Mix::Linear}, {"automatic", Mix::Automatic}, {"Hertz", Mix::Hertz},
          {"grips", Mix::Grips},   {"sizes", Mix::Sizes},         {"everything", Mix::Everything}};
}

Scene sceneOf(Mix mix, int count) {
  Scene scene;
  scene.state.random = {static_cast<uint64_t>(mix) + 1};
  const double large = mix == Mix::Sizes ? 24 * kRadius : 0;
  const double width = std::max(std::cbrt(count * sphereVolume(kRadius) / 0.3), 2.02 * large);
  scene.addBox(width);
  if (mix == Mix::Sizes) {
    scene.addSphere("boulder", Vec3{1, 1, 1} * (width / 2), large, {0.1, 0, -0.3});
    scene.scatter(10, width, 3 * kRadius, 5 * kRadius, 1);
    scene.scatter(100, width, 1.5 * kRadius, 3 * kRadius, 1);
  }
  const std::vector<BodyId> spheres = scene.scatter(count, width, 0.8 * kRadius, 1.2 * kRadius, 1);

  // Strong enough to pack a bed within a few milliseconds.
  scene.model.gravity = {30, -50, -600};
  ContactSettings& contact = scene.model.contact.defaults;
  if (mix == Mix::Linear || mix == Mix::Grips || mix == Mix::Sizes) contact.stiffness = 5e4;
  if (mix == Mix::Hertz) contact.model = ContactModel::Hertz;
  if (mix == Mix::Grips) contact.staticFriction = 0.6, contact.rollingFriction = 0.1;
  if (mix == Mix::Automatic || mix == Mix::Everything) contact.overlap = 0.05 * kRadius;
  if (mix == Mix::Automatic) scene.edit(spheres[0], [](Traits& traits) { traits.density *= 300; });
  if (mix == Mix::Everything) diversify(scene, spheres);
  soften(scene);
  return scene;
}

}  // namespace pawl
