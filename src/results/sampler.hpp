#pragma once

#include <vector>

#include "base/keeper.hpp"
#include "results/gauge.hpp"
#include "results/outcome.hpp"
#include "solver/ticks.hpp"

namespace pawl {

/// Takes the samples of one run, at multiples of an interval.
///
/// A sample between two cycles of the cycle loop is read from each, carried to the sample's own time, and the two
/// readings are blended. That is exact in free flight and of second order in contact, and the run itself is not
/// disturbed.
class Sampler {
 public:
  /// Throws if this many samples of this many numbers are past the limit. Series are held in memory.
  static void checkRoom(double samples, size_t width);

  /// `gauges` belong to outcome.series, in order.
  Sampler(const std::vector<Gauge>& gauges, Outcome& outcome, double start, double duration, double interval);

  /// Whether the cycle at `time`, with the `next` step after it, must be observed.
  bool isDue(double time, double next) const;
  /// Nothing later than `end` is sampled.
  void observe(const Snapshot& now, const Cycle& cycle, double end);
  /// Takes the samples inside a step, but not one at its end, where a control system may be about to act.
  void follow(Stretch& step);
  void keep(Archive& archive);

 private:
  double timeOf(double number) const { return Ticks{interval_}[number]; }
  void read(const Snapshot& now, double time, std::vector<Vec3>& readings) const;
  void store(double time, const Vec3* readings);

  const std::vector<Gauge>& gauges_;
  Outcome& outcome_;
  size_t width_ = 1;
  double slack_;  // times this near are the same
  double interval_;
  double number_;              // of the next sample to store
  std::vector<Vec3> earlier_;  // for that sample and those after it, the readings from the cycle before
  std::vector<Vec3> readings_;
};

}  // namespace pawl
