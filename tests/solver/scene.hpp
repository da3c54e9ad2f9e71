#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "solver/run.hpp"

namespace pawl {

/// A model and its state, in SI, made without a macro.
struct Scene {
  Model model{unitSystems().front()};
  State state;

  BodyId addSphere(const std::string& name, Vec3 centre, double radius, Vec3 velocity = {});
  BodyId addSphere(const std::string& name, Vec3 centre, double radius, Vec3 velocity, const Traits& traits);
  BodyId addPlane(const std::string& name, Vec3 point, Vec3 normal);
  /// Six planes around the cube from the origin to `width` on each axis.
  void addBox(double width);
  /// Puts spheres at random free places in that cube, with random speeds and spins.
  std::vector<BodyId> scatter(int count, double width, double smallest, double largest, double speed);

  template <class Change>
  void edit(BodyId id, Change change) {
    Traits traits = model.traitsOf(id);
    change(traits);
    model.setTraits(id, traits);
  }

  RunReport run(const RunOrder& order);
  /// Negative if the two are apart. Two planes never overlap.
  double overlap(BodyId a, BodyId b) const;
  Vec3 randomVector(double low, double high);
};

/// Dense, agitated boxes of spheres, which between them use every feature of the cycle loop.
enum class Mix : uint8_t { Linear, Automatic, Hertz, Grips, Sizes, Everything };

struct NamedMix {
  std::string name;
  Mix mix;
};

std::vector<NamedMix> allMixes();
Scene sceneOf(Mix mix, int count);

}  // namespace pawl
