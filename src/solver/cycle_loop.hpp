#pragma once

#include <cstdint>
#include <optional>

#include "physics/contact/findings.hpp"
#include "physics/kernels/kernels.hpp"
#include "solver/observer.hpp"
#include "state/quantities.hpp"

namespace pawl {

struct RunOrder {
  double duration = 1;
  std::optional<double> step;
  int threads = 1;  // the most to use; a small model takes fewer
  const Kernels* kernels = &bestKernels();
};

enum class Ending : uint8_t { OnTime, ByObserver, Stopped };

struct RunReport {
  Ending ending = Ending::OnTime;
  uint64_t cycles = 0, contacts = 0, rebuilds = 0;
  double shortestStep = 0;
  Energies start, end;
  double work = 0, dissipated = 0;
  Worst deepest;  // overlap / size
  double deepestTime = 0;
  double searchSeconds = 0, observerSeconds = 0;
};

/// Advances `state` with the explicit cycle loop. After a failure only its time and cycle count mean anything.
RunReport runCycles(const Model& model, State& state, const RunOrder& order, Observer& observer);

/// Brings the contact forces, their energies and the overlap in `state` up to date after the model was changed.
void updateContactForces(const Model& model, State& state, const RunOrder& order);

/// Plans a run without making it. Throws what runCycles would throw before its first cycle.
RunPlan checkRun(const Model& model, const State& state, const RunOrder& order, Observer& observer);

}  // namespace pawl
