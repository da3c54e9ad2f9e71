#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "physics/contact/findings.hpp"
#include "physics/forces/extension.hpp"
#include "physics/kernels/kernels.hpp"
#include "solver/observer.hpp"
#include "state/quantities.hpp"

namespace pawl {

/// Carries out the macro's own statements, where a control system or a WHEN block holds one.
class Stagehand {
 public:
  /// False, and nothing done, if it would change what an integrator keeps a copy of. `interval` is DT, or 0.
  virtual bool performInPassing(uint32_t statement, std::span<const double> arguments, double interval) = 0;
  virtual void perform(uint32_t statement, std::span<const double> arguments) = 0;
  /// How long sources and sinks can wait for their next batch, in a run of this duration; infinite if there are none.
  virtual double waitForBatch(double duration) const = 0;
  /// Adds and removes the particles that are due. False if there were none.
  virtual bool performBatch() = 0;

 protected:
  ~Stagehand() = default;
};

enum class Method : uint8_t { Auto, Explicit, Adaptive };

struct RunOrder {
  double duration = 1;
  std::optional<double> step;
  uint64_t turn = 1;     // how often a loop has come to this run
  bool isEdited = true;  // bodies may have been placed deep in each other since the last run
  int threads = 1;       // the most to use; a small model takes fewer
  const Kernels* kernels = &bestKernels();
  Method method = Method::Explicit;
  double tolerance = 1e-6;
  std::optional<double> longestStep, calmEvery;
  double mostSteps = 1e7;  // of the adaptive method
  Extension* extension = nullptr;
  Stagehand* stagehand = nullptr;
};

enum class Ending : uint8_t {
  OnTime,
  ByObserver,
  ByControl,
  Stopped,
  // These end only a leg.
  Paused,
  Touched,
  Freed,
  Chattering,
};

struct RunReport {
  Ending ending = Ending::OnTime;
  uint64_t cycles = 0, contacts = 0, rebuilds = 0;
  uint64_t adaptiveSteps = 0, rejectedSteps = 0;  // the first count as cycles too
  double shortestStep = 0;
  Energies start, end;
  double work = 0, dissipated = 0, edits = 0;
  double peakWork = 0;  // the most that the laws' running total has been, either way
  Worst deepest;        // overlap / size
  double deepestTime = 0;
  double searchSeconds = 0, observerSeconds = 0;
};

/// Advances `state`. The stagehand may change the model on the way. After a failure only the state's time and cycle
/// count mean anything. With `saved`, it goes on from where an observer saved it.
RunReport simulate(const Model& model, State& state, const RunOrder& order, Observer& observer,
                   Archive* saved = nullptr);

/// Brings the forces, their energies and the overlap in `state` up to date after the model was changed.
void updateForces(const Model& model, State& state, const RunOrder& order);

/// Plans a run without making it: once for each method that it may use. Throws what simulate would throw at its start.
std::vector<RunPlan> checkRun(const Model& model, const State& state, const RunOrder& order, Observer& observer);

}  // namespace pawl
