#pragma once

#include <optional>

#include "base/keeper.hpp"
#include "results/output.hpp"

namespace pawl {

/// Writes a run's checkpoints when they are due.
class Checkpoints {
 public:
  /// Without `every`, that is each minute, or as keeps it under 2% of the time. The last `kept` stay in checkpoints/.
  Checkpoints(Output& output, const OutputFolder& folder, std::optional<double> every, uint32_t kept, Keeper keepMacro);

  /// At a moment when the macro can be saved. `keepRun` is for a RUN that is under way, and else empty. Returns true if
  /// the macro is to stop here.
  bool offer(double time, const Keeper& keepRun);

 private:
  void shelve() const;

  Output& output_;
  const OutputFolder& folder_;
  std::optional<double> every_;
  uint32_t kept_;
  Keeper keepMacro_;
  double due_;
};

/// Loads one. `goOn` gets the archive if a RUN was under way, and may carry that out.
void loadCheckpoint(const std::filesystem::path& file, const Keeper& keepMacro, const Keeper& goOn);

}  // namespace pawl
