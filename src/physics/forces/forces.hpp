#pragma once

#include <optional>
#include <vector>

#include "base/team.hpp"
#include "physics/forces/attraction.hpp"
#include "physics/forces/extension.hpp"
#include "physics/forces/stickiness.hpp"
#include "state/reading.hpp"

namespace pawl {

/// All that moves bodies apart from contact, gravity and constant loads. It works on the State, for every integrator,
/// in three stages: impose, apply, findRates. A law that is not finite is an Error at its place.
class Forces {
 public:
  /// `extension` may be null.
  Forces(const Model& model, State& state, const Kernels& kernels, Extension* extension);

  /// Whether a model has any.
  static bool areIn(const Model& model);

  /// The bodies that may get a load, by rising id.
  const std::vector<BodyId>& loaded() const { return loaded_; }
  bool isLoaded(BodyId id) const { return isLoaded_[id]; }
  /// Whether any free body has a load other than gravitation.
  bool isWorking() const { return !working_.empty(); }
  /// Whether a body's orientation has a bearing on its motion or on a marker.
  bool needsAxes(BodyId id) const;
  /// The bodies that it reads, loads or drives are all among the items.
  const Needs& needs() const { return needs_; }
  /// An element whose law reads an acceleration, which makes a loop that only the lag of a cycle resolves.
  static const Place* firstLoopIn(const Model& model);
  /// For an explicit method, as far as it is known beforehand, and whose it is.
  std::pair<double, BodyId> longestStep() const;

  /// Leaves out gravitation and sticky clusters, which cost most.
  bool isSketchy = false;

  /// Gives forced bodies their motion.
  void impose(Switchboard* board);
  /// Finds State::loads, and the rates of the elements' own cells.
  void apply(Switchboard* board, Team& team);
  /// If a law reads an acceleration, applies the forces until they agree with it. Throws if they never do.
  void settleLoop(Team& team);
  /// Finds the rates of states and of forced motions, which may read accelerations.
  void findRates(Switchboard* board);

 private:
  void enrol(BodyId id, bool mayTurn);
  void enrolElements();
  void apply(const Connector& connector, const Snapshot& now);
  void apply(const Force& force, std::span<const BodyId> ids, const Snapshot& now, Team& team);
  void checkAttraction() const;

  const Model& model_;
  State& state_;
  Extension* extension_;
  const Place* loop_;
  std::optional<Attraction> attraction_;
  std::vector<StickyCluster> clusters_;
  std::vector<const Connector*> connectors_;
  std::vector<std::pair<const Force*, std::vector<BodyId>>> forces_;  // each with its bodies
  std::vector<BodyId> loaded_, working_;  // the second are free, and loaded by more than gravitation
  std::vector<bool> isLoaded_, isTurned_;
  std::vector<Load> loads_;  // being summed; a law that reads an acceleration gets that of the last evaluation
  Needs needs_;
};

/// Gives the bodies of one forced motion the motion that its law has now.
void impose(const ForcedMotion& motion, const Snapshot& now, State& state);

}  // namespace pawl
