#pragma once

// Forces between many bodies at once.

#include <vector>

#include "base/item.hpp"

namespace pawl {

/// Newton's attraction between each source and every body.
struct Gravitation {
  std::vector<Item> sources;  // none if there is no attraction
  double constant = 0;
  double softening = 0;  // Plummer's length
};

/// What acts across small gaps between the particles of one cluster.
struct Stickiness {
  double cohesion = 0;   // the pull between two that touch
  double viscosity = 0;  // dynamic
  double range = 0;      // the gap at which both have faded to nothing; 0 for the default

  bool acts() const { return cohesion > 0 || viscosity > 0; }
};

}  // namespace pawl
