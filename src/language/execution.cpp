#include "language/execution.hpp"

#include <algorithm>

#include "language/plugin_runs.hpp"
#include "language/statements/families.hpp"
#include "results/stop_request.hpp"

namespace pawl {

namespace fs = std::filesystem;

void Execution::saveAs(const CheckpointPlan& plan) {
  session.checkpoints =
      &checkpoints_.emplace(*session.output, plan, [this](Archive& archive) { interpreter_.keep(archive); });
}

bool Execution::build() {
  if (interpreter_.runToFirstAnalysis() != nullptr) return true;
  if (!session.program.statesUnits && !session.model.bodies.empty()) {
    session.warn(
        "units", {},
        "the macro has no SET UNITS, so it was built as sonar's, in cm_g_us, and not run; give --until to run it");
  }
  return false;
}

void Execution::resume(const fs::path& checkpoint) {
  const auto load = [&](Archive& archive) {
    interpreter_.keep(archive);
    const fs::path parent = checkpoint.parent_path();
    session.output->reopen(parent.filename() == kCheckpointFolder ? parent.parent_path() : parent);
    session.output->log(fmt::format("\nResumed from {} at time {}", checkpoint.string(),
                                    session.model.units.show(session.state.time, dimension::kTime)));
    const std::vector<double> cells = session.state.cells;  // what a plug-in sets as it starts, it has set before
    startPlugins(session, false);
    session.state.cells = cells;
  };
  loadCheckpoint(checkpoint, load,
                 [&](Archive& saved) { interpreter_.placingErrors([&] { resumeRun(session, saved); }); });
}

Status Execution::run(const fs::path& checkpoint, bool isStrict) {
  if (!checkpoint.empty() || build()) {
    if (checkpoints_) catchStopSignals();
    if (!checkpoint.empty()) resume(checkpoint);
    interpreter_.runToEnd();
  }
  session.output->open();
  return verdictOn(*session.output, isStrict);
}

Status verdictOn(Output& output, bool isStrict) {
  const Outcome& outcome = output.outcome;
  const bool failsOnWarnings = isStrict && outcome.warnings > 0;
  if (failsOnWarnings)
    output.complain(diagnostic({}, "error", "--strict fails on the warnings above; mend their causes"));
  const bool holds = std::ranges::all_of(outcome.expectations, &Expectation::passed);
  return holds && !failsOnWarnings ? Status::Done : Status::ExpectationFailed;
}

}  // namespace pawl
