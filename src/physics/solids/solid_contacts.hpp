#pragma once

#include <functional>
#include <vector>

#include "physics/contact/tuning.hpp"
#include "physics/slots.hpp"
#include "physics/solids/near_cells.hpp"
#include "physics/solids/press_batch.hpp"

namespace pawl {

/// The contacts of solids with each other, with planes and with spheres, in one run. Their loads join those of the
/// spheres as each part's guests.
///
/// When a pair is listed, woken or looked at anew depends only on the bodies' motion, and all of it is in a checkpoint.
class SolidContacts {
 public:
  SolidContacts(const Model& model, const PairRules& rules, State& state, const Slots& slots, Team& team);

  /// Takes up the last run's history, and notes in the parts what the macro has placed overlapping. In placement.cpp.
  void start(const State& state, Arrival arrival, std::vector<Part>& parts);
  void storeHistory(State& state) const;
  /// Instead of `start`, or between two cycles.
  void keep(Archive& archive);

  /// The solids and the planes. Each must be followed before a cycle, once it has turned.
  uint32_t movers() const { return static_cast<uint32_t>(movers_.size()); }
  uint32_t slotOfMover(uint32_t k) const { return members_[k].slot; }
  void follow(uint32_t begin, uint32_t end);

  /// True if the pairs must be shared out again. In listing.cpp, with the next.
  bool relistIfDue();
  /// Shares the pairs among the parts, and tells those the slots of their guests. Also after the spheres were sorted.
  void share(std::vector<Part>& parts);

  void press(Part& part, size_t number, const SolidCycle& cycle);
  /// The most that any gap can have closed since.
  void addTravel(double distance) { odometers_.back() += distance; }
  void forEachPatch(const AutomaticDesign& design,
                    const std::function<void(Contact&, const ContactLaw&, const Strain&)>& visit);

 private:
  /// What stays the same of a Mover.
  struct Member {
    BodyId id;
    uint32_t slot;
    const Surface* surface;  // null if it touches nothing
    const Rotation* attitude;
    Tensor mobility;  // in its own axes
    bool isPlane;
  };

  /// What is read of each pair in every cycle.
  struct Alarm {
    double due;  // it cannot touch while the sum of two odometers is below this
    uint32_t odometerA, odometerB;
  };

  /// One part's pairs.
  struct alignas(128) Share {
    std::vector<uint32_t> pairs;
    std::vector<Alarm> alarms;
    PressBatch batch;
  };

  double odometersOf(const Alarm& alarm) const { return odometers_[alarm.odometerA] + odometers_[alarm.odometerB]; }
  void wake(SolidPair& pair, Alarm& alarm, PressBatch& batch, const SolidCycle& cycle);
  void handOn(const PressBatch::Job& job, Part& part, bool isMeasured) const;
  void placeSphere(uint32_t slot, Mover& sphere) const;
  void place(SolidPair& pair, Arrival arrival, Placement& placement) const;
  void checkSpheres(std::vector<Part>& parts) const;

  /// The tree of the solids' boxes in the world, and the member that each item is.
  std::pair<BoxTree, std::vector<uint32_t>> treeOfSolids() const;
  std::vector<BodyPair> nearPairs() const;
  void layCells();
  void relist();
  /// Fills in what follows from its ids.
  void introduce(SolidPair& pair);

  const Model& model_;
  const PairRules& rules_;
  const State& state_;
  const Slots& slots_;
  Team& team_;
  std::vector<Member> members_;
  std::vector<Mover> movers_;
  std::vector<NearCells> cells_;  // one for each
  /// How far any point of each mover can have gone. The last is the travel of all against each other, and serves
  /// spheres.
  std::vector<double> odometers_;
  std::vector<uint32_t> memberOf_;  // by id
  LawBook laws_;
  BigVector<SolidPair> pairs_;  // at first, ordered by their ids
  std::vector<Share> shares_;
  double skin_ = 0, listedAt_ = 0;
  uint64_t cycles_ = 0;
};

}  // namespace pawl
