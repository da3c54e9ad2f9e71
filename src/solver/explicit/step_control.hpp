#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>

#include "base/keeper.hpp"
#include "solver/explicit/liveliness.hpp"
#include "solver/explicit/step_demands.hpp"
#include "solver/explicit/sweep.hpp"

namespace pawl {

/// Chooses the step and the automatic stiffness, or, given a step, checks that it is stable. It reads only what is
/// the same on any number of threads.
class StepControl {
 public:
  StepControl(const Leg& leg, const StepDemands& demands, const Forces& forces, double speedSpread);

  double step() const { return step_; }
  const AutomaticDesign& design() const { return design_; }
  /// What limits the step, in words.
  std::string cause() const;

  /// Throws if the given step is unstable for a stiffness that the user gave.
  void checkGivenStep();
  void follow(double time, const SweepFindings& found);
  void follow(double time, const Review& review);
  void follow(double time, const Liveliness& liveliness);
  void keep(Archive& archive);

 private:
  enum Cause : uint8_t {
    Duration,
    Given,
    Sudden,
    Laws,
    Stiffness,
    Hertz,
    Automatic,
    Travel,
    Tumbling,
    SpeedLimit,
    Impact,
    Loaded,
    Crowded,
    Causes
  };

  void designFor(double speed);
  void choose();
  void judgeGivenStep(double time, Least accurate, Least stable);
  std::string namesOf(BodyPair pair) const;
  std::string show(double value, Dimension of) const { return model_.units.show(value, of); }

  const Model& model_;
  const StepDemands& demands_;
  Observer& observer_;
  std::optional<double> fixedStep_;
  std::array<Least, Causes> limits_;
  Cause cause_ = Duration;
  BodyPair culprits_;
  std::string liveliest_;
  double turnPerStep_;  // radians of the fastest oscillation that force laws make
  double tumblePerStep_;
  double step_ = kUnlimited, designSpeed_ = 0;
  AutomaticDesign design_;
  double mostHaste_ = 0, mostStableHaste_ = 0;
};

}  // namespace pawl
