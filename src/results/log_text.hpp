#pragma once

// The longer passages of run.log and of `pawl check`.

#include <optional>
#include <string>

#include "base/keeper.hpp"
#include "solver/run.hpp"

namespace pawl {

std::string describeUnits(const UnitSystem& units);
/// Its size, gravity, and the contact defaults in force.
std::string describeModel(const Model& model);
/// Mass, centre and principal inertia of each cluster, group and supergroup, of the first few other bodies, and of all.
std::string describeMasses(const Snapshot& now);
/// The method, its step and what limits that.
std::string describeMethod(const Model& model, const RunPlan& plan);
std::string describePlan(const Model& model, const RunPlan& plan);

/// Adds up a macro's runs for the end of the log.
class Ledger {
 public:
  void add(const Model& model, const RunReport& run, double seconds);
  /// The energy balance, the largest overlap, and where the time went.
  std::string describe(const Model& model, double totalSeconds, double writingSeconds) const;
  void keep(Archive& archive);

 private:
  std::optional<Energies> start_;
  Energies end_;
  double edits_ = 0, work_ = 0, dissipated_ = 0, peakWork_ = 0;
  std::string deepest_ = "none";
  double deepestShare_ = 0;
  double runSeconds_ = 0, searchSeconds_ = 0, observerSeconds_ = 0, bodyCycles_ = 0;
  uint64_t rebuilds_ = 0;
};

}  // namespace pawl
