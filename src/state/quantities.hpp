#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string_view>

#include "base/dimension.hpp"
#include "base/item.hpp"
#include "state/snapshot.hpp"

namespace pawl {

/// What must be up to date for a quantity to be right.
enum class Reads : uint8_t {
  Motion,    // positions and velocities of the bodies that it names
  Angles,    // and State::angles
  Contacts,  // and what their contacts do
  Overlap,   // State::maxOverlap alone
};

using QuantityItems = std::array<Item, 2>;

/// One row of the table of things that can be measured.
struct Quantity {
  std::string_view name;
  Dimension dimension;
  bool isVector;
  int fewest, most;  // items; one that is left out means ALL
  ItemKinds accepts;
  Reads reads;
  /// A number comes as x. NaN where it is not defined, as for a deleted body.
  Vec3 (*measure)(const Snapshot&, QuantityItems);
  std::string_view help;
};

std::span<const Quantity> quantities();

double totalMass(const Snapshot& now, Item item);
/// The centre of mass, or of several planes the mean of their points.
Vec3 positionOf(const Snapshot& now, Item item);
/// About the centre of mass, in world axes.
Tensor totalInertia(const Snapshot& now, Item item);

struct Energies {
  double kinetic = 0, gravitational = 0, elastic = 0;

  double total() const { return kinetic + gravitational + elastic; }
};

Energies energiesOf(const Snapshot& now, Item item);

}  // namespace pawl
