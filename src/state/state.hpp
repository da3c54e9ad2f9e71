#pragma once

#include <cstdint>
#include <map>
#include <vector>

#include "base/big_vector.hpp"
#include "base/random.hpp"
#include "base/rotation.hpp"
#include "base/vec3.hpp"
#include "model/model.hpp"

namespace pawl {

struct BodyState {
  Vec3 position, velocity, spin;
  Vec3 contactForce;
  double contactEnergy = 0;  // this body's share of what its contacts' springs hold
};

/// A force through a body's centre of mass, and a moment, in world axes.
struct Load {
  Vec3 force, moment;

  Load operator*(double scale) const { return {force * scale, moment * scale}; }
  void operator+=(const Load& more) { force += more.force, moment += more.moment; }
};

/// Kept only for bodies whose orientation matters: a plain sphere looks the same however it has rolled.
struct Turning {
  Rotation attitude;  // from the body's own axes to the world's
  Rotation rolled;    // in its own axes: how a plain sphere has turned besides. Only sensors read it.
  Vec3 spinRate;
  Vec3 forcedAcceleration;
};

/// What a pair that touches remembers. Vectors are as `first` sees them.
struct ContactHistory {
  BodyId first, second;  // first < second
  double overlap;
  double stiffness;        // where pawl chose it; else 0
  float offset, softness;  // see ContactBlock
  Vec3 shear;
};

/// The rest of a contact's history, in models with rolling or static friction or with hysteresis.
struct GripHistory {
  Vec3 roll;
  double breakaway = 0, peak = 0;  // see GripBlock
};

/// One place at which a solid touches another body. `first` is the sphere, or else the smaller.
struct PatchHistory {
  ContactHistory contact;
  GripHistory grip;
  Vec3 point, normal;  // in the second body's axes
};

/// Everything that changes as a model runs. With the Model, it decides every later bit.
struct State {
  double time = 0;
  uint64_t cycles = 0;
  BigVector<BodyState> bodies;  // by id
  std::map<BodyId, Turning> turning;
  BigVector<Vec3> angles;              // by id; empty unless the macro asks for ANGLE
  BigVector<ContactHistory> contacts;  // ordered by pair
  BigVector<GripHistory> grips;        // empty, or one for each contact
  std::vector<PatchHistory> patches;   // ordered by pair
  std::vector<Load> loads;             // by id: all but contact, gravity and constant loads; empty if there are none
  /// The numbers that states, control systems and elements keep, and how fast they change.
  std::vector<double> cells{0}, rates{0};
  double maxOverlap = 0;
  Random random{1};

  /// The first cell is the work done on the model by all but gravity and constant forces.
  static constexpr uint32_t kWork = 0;

  /// Returns the first of them.
  uint32_t addCells(size_t count, double value = 0) {
    cells.resize(cells.size() + count, value);
    rates.resize(cells.size());
    return static_cast<uint32_t>(cells.size() - count);
  }

  /// They may belong to laws that are gone.
  void forgetRates() {
    rates.assign(rates.size(), 0);
    for (auto& [id, one] : turning) one.spinRate = {};
  }

  Rotation attitudeOf(BodyId id) const {
    const auto found = turning.find(id);
    return found != turning.end() ? found->second.attitude : Rotation{};
  }

  /// The one list of fields, for whatever must cover them all.
  template <class Self, class Visit>
  static void forEachField(Self& self, Visit visit) {
    visit("time", self.time);
    visit("cycles", self.cycles);
    visit("bodies", self.bodies);
    visit("turning", self.turning);
    visit("angles", self.angles);
    visit("contacts", self.contacts);
    visit("grips", self.grips);
    visit("patches", self.patches);
    visit("loads", self.loads);
    visit("cells", self.cells);
    visit("rates", self.rates);
    visit("max_overlap", self.maxOverlap);
    visit("random", self.random);
  }
};

/// Removes whatever motion a body's traits forbid.
void obeyTraits(const Model& model, State& state, BodyId id);

/// Differs if any bit of the state does.
uint64_t fingerprint(const State& state);

}  // namespace pawl
