#pragma once

#include <cstdint>
#include <vector>

#include "state/snapshot.hpp"

namespace pawl {

/// The bodies that gravitation acts on. Each source attracts every body after it in the list, and is attracted by it.
struct Gravitating {
  explicit Gravitating(const Model& model);

  std::vector<BodyId> bodies;  // the sources, then the rest, each by id; empty if there is no pair
  uint32_t sources = 0;
};

/// The sum of -G m m' / sqrt(distance^2 + softening^2) over the pairs that attract.
double gravitationEnergy(const Snapshot& now);

}  // namespace pawl
