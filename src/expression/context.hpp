#pragma once

#include <cstdint>

#include "base/item.hpp"
#include "base/units.hpp"

namespace pawl {

/// A system of units in one byte: 0 for the model's, else 1 more than its row in unitSystems().
using UnitsId = uint8_t;

/// Which subsystem is open, and which units hold, for the text that is running. The default is the main macro's.
struct Context {
  uint32_t owner = 0;          // the prefix that new names get
  uint32_t fileOwner = 0;      // that prefix at the top level of the running file
  uint32_t subsystem = kNone;  // the set that new bodies join
  uint32_t merge = kNone;      // the set of the innermost merge's bodies
  UnitsId units = 0;

  bool isMerged() const { return merge != kNone; }
};

/// What a number in one system is multiplied by to be in another. It is 1 if the dimension is not known.
double unitFactor(const UnitSystem& from, const UnitSystem& to, Dimension of);

}  // namespace pawl
