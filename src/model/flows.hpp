#pragma once

// Where particles come into the model, and where they leave it.

#include <limits>
#include <optional>
#include <string>

#include "base/item.hpp"
#include "base/random.hpp"
#include "base/source.hpp"
#include "base/vec3.hpp"

namespace pawl {

/// A box between two opposite corners or, with a radius, a cylinder between the centres of its ends.
struct Zone {
  Vec3 p1, p2;
  double radius = 0;
};

/// What a source is to deliver.
struct Supply {
  static constexpr double kEndless = std::numeric_limits<double>::infinity();

  double smallest = 0, largest = 0;  // radii
  double rate = 0;
  bool isRateOfMass = false;
  double start = 0, end = kEndless;
  double mostCount = kEndless, mostMass = kEndless;
  std::optional<Vec3> velocity, spin;  // else the cluster's
  uint32_t container = kNone;          // a body that the particles start within
  Random random;
  double nextRadius = 0;  // kept until it finds room, lest a crowded source favour small particles
  double lastBatch = 0;
  bool hasLagged = false;
};

/// A source or a sink. It acts between the legs of a run.
struct Flow {
  std::string name;
  Place place;
  Item particles{};  // a source's cluster, or what a sink takes from
  Zone zone;
  std::optional<Supply> supply;  // a sink has none
  bool takesOutside = false;
  std::optional<double> longestWait;
  double count = 0, mass = 0;  // so far
  bool isDeleted = false;
};

}  // namespace pawl
