#pragma once

#include <optional>

#include "base/keeper.hpp"
#include "results/output.hpp"

namespace pawl {

struct CheckpointPlan {
  std::filesystem::path file;
  std::optional<double> every;  // by default each minute, or as keeps it under 2% of the time
  uint32_t kept = 0;            // so many stay in checkpoints/, beside the file
};

/// Writes a macro's checkpoints when they are due.
class Checkpoints {
 public:
  Checkpoints(Output& output, CheckpointPlan plan, Keeper keepMacro);

  /// At a moment when the macro can be saved. `keepRun` is for a RUN that is under way, and else empty. Returns true if
  /// the macro is to stop here.
  bool offer(double time, const Keeper& keepRun);

 private:
  void shelve() const;

  Output& output_;
  CheckpointPlan plan_;
  Keeper keepMacro_;
  double due_;
};

/// Loads one. `goOn` gets the archive if a RUN was under way, and may carry that out.
void loadCheckpoint(const std::filesystem::path& file, const Keeper& keepMacro, const Keeper& goOn);

}  // namespace pawl
