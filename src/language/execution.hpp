#pragma once

#include <filesystem>
#include <optional>

#include "language/interpreter.hpp"

namespace pawl {

/// One go through a compiled macro: a run, or one case of a sweep.
class Execution {
 public:
  Execution(const Program& program, Output& output, int threads)
      : session(program, Workspace(program), &output, threads), interpreter_(session) {}

  Session session;

  /// From now on it writes checkpoints.
  void saveAs(const CheckpointPlan& plan);
  /// Builds the model up to the first analysis, and rehearses the rest. False if there is no analysis.
  bool build();
  /// From the start, or else from a checkpoint. Returns Done or ExpectationFailed, and throws all else.
  Status run(const std::filesystem::path& checkpoint, bool isStrict);

 private:
  void resume(const std::filesystem::path& checkpoint);

  Interpreter interpreter_;
  std::optional<Checkpoints> checkpoints_;
};

/// Whether every EXPECT held, and under --strict nothing warned.
Status verdictOn(Output& output, bool isStrict);

/// Runs `work`, and turns whatever ends it early into a report and a status.
template <class Work>
Status reporting(Output& output, Work work) {
  const auto report = [&](const Error& error) {
    output.complain(error.what());
    output.outcome.error = error.message();
    return error.status();
  };
  try {
    return work();
  } catch (const Error& error) {
    return report(error);
  } catch (const std::bad_alloc&) {
    return report(
        Error(Status::SimulationFailed, "out of memory; use fewer bodies, samples or jobs, or a larger machine"));
  }
}

}  // namespace pawl
