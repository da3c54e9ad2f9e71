#pragma once

#include <span>
#include <vector>

#include "state/snapshot.hpp"

namespace pawl {

/// Code from outside that takes part in a run.
class Extension {
 public:
  struct Reply {
    bool hasSetCells = false, halts = false;
  };

  /// Those that it reads or loads. Only their state is up to date when it is called.
  virtual std::vector<BodyId> bodies() const = 0;
  /// `loads` are by id. An integrator also calls this at trial states, and back in time.
  virtual void addLoads(const Snapshot& now, std::span<Load> loads) = 0;
  /// After each step that counts, and before the controls that are due at its end. It may change only State::cells.
  virtual Reply endStep(const Model& model, State& state) = 0;

 protected:
  ~Extension() = default;
};

}  // namespace pawl
