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
  Laws,      // and whatever elements and control systems read
  Contacts,  // and what their contacts do
  Forces,    // and all other loads on them
  Overlap,   // State::maxOverlap alone
};

using QuantityItems = std::array<Item, 3>;

/// One row of the table of things that can be measured.
struct Quantity {
  std::string_view name;
  std::string_view arguments;  // one in [ ] may be left out: the first then means ALL, and another GROUND
  Dimension dimension;
  bool isVector;
  std::array<ItemKinds, 3> accepts;
  Reads reads;
  /// A number comes as x. NaN where it is not defined, as for a deleted body.
  Vec3 (*measure)(const Snapshot&, const QuantityItems&);
  std::string_view help;
  std::string_view rate;  // the quantity that is its derivative in time, if there is one
};

constexpr std::string_view kSteady = "0";  // as a rate: only a statement changes it

std::span<const Quantity> quantities();
/// For a formula to read the quantity of this name.
Sensor sensorOf(std::string_view quantity, const QuantityItems& items);

double totalMass(const Snapshot& now, Item item);
/// The centre of mass, or of several planes the mean of their points.
Vec3 positionOf(const Snapshot& now, Item item);
/// About the centre of mass, in world axes.
Tensor totalInertia(const Snapshot& now, Item item);

struct Energies {
  double kinetic = 0, gravitational = 0, elastic = 0;

  double total() const { return kinetic + gravitational + elastic; }
};

Energies energiesOf(const Snapshot& now);

}  // namespace pawl
