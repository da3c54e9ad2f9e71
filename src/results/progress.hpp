#pragma once

#include <cstdint>

#include "base/units.hpp"
#include "results/output.hpp"

namespace pawl {

/// Shows how far a run is: a bar on a terminal, and plain lines, ever further apart, elsewhere and in the log.
class Progress {
 public:
  Progress(Output& output, const UnitSystem& units, double start, double duration)
      : output_(output), units_(units), start_(start), duration_(duration), began_(output.secondsSinceStart()) {}

  void update(double time, uint64_t cycles);

 private:
  Output& output_;
  const UnitSystem& units_;
  double start_, duration_, began_;
  double firstShare_ = 1;                // where this process took the run up
  double nextBar_ = 0.3, nextLine_ = 5;  // seconds into the run
};

}  // namespace pawl
