#pragma once

#include <cstdint>
#include <limits>
#include <utility>

#include "base/error.hpp"
#include "model/model.hpp"

namespace pawl {

using BodyPair = std::pair<BodyId, BodyId>;

/// The largest of many values, and the pair that had it.
struct Worst {
  double value = 0;
  BodyPair pair{kNone, kNone};

  void offer(const Worst& other) {
    if (other.value > value || (other.value == value && other.value > 0 && other.pair < pair)) *this = other;
  }
};

/// What the contacts that began in one cycle ask of the step, as the fifth power of one over it. A Hertz impact gives
/// that power without a root.
struct Haste {
  Worst accurate, stable;
};

/// One contact in one cycle. The normal and the force are those on the first body.
struct ContactRecord {
  BodyPair pair;
  Vec3 point, normal, force;
  double overlap;
};

struct CycleFindings {
  uint64_t contacts = 0;
  double dissipated = 0, work = 0;         // the second by belts
  double shearEnergy = 0, maxOverlap = 0;  // only if measured
  Worst deepest;                           // overlap / size, if that is the run's deepest so far
  Haste haste;
  bool isStrained = false;  // a review must stiffen something
};

struct Review {
  Worst rate;       // one over the longest step that resolves every contact
  Worst crowding;   // of one body's contacts together; 4 is the limit of stability
  Worst stiffened;  // the highest stiffness given to a contact that had proved too soft
};

/// Overlaps that the macro made, as opposed to those that an earlier run left.
struct Placement {
  uint64_t count = 0, tooDeep = 0;
  Worst deepest;  // overlap / size

  /// Throws the refusal once there are very many.
  void note(double share, BodyPair pair, const Model& model);
};

/// The refusal of a run whose bodies were placed too deep in each other.
Error refusalOf(const Placement& placement, const Model& model);

}  // namespace pawl
