#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "base/exact_sum.hpp"
#include "base/team.hpp"
#include "physics/contact/findings.hpp"
#include "physics/contact/part.hpp"
#include "physics/kernels/kernels.hpp"
#include "physics/search/cell_order.hpp"
#include "physics/slots.hpp"

namespace pawl {

class SolidContacts;
struct Strain;

/// All contact during one run. How it is laid out (the skin, the order, the threads' shares) has no say in any result.
///
/// A cycle is: prepare; pressSides on every part; pressChunk on each chunk of a part in turn, each followed by moving
/// that chunk; conclude. Its methods are in the files named below.
class ContactSystem {
 public:
  /// Takes the contact history out of `state`. Refuses bodies that were placed inside each other by the thousand.
  ContactSystem(const Model& model, const PairRules& rules, State& state, Slots& slots, Team& team,
                const Kernels& kernels, const AutomaticDesign& design, Arrival arrival = Arrival::InDoubt,
                Archive* saved = nullptr);
  ContactSystem(const ContactSystem&) = delete;
  ContactSystem& operator=(const ContactSystem&) = delete;
  ~ContactSystem();

  /// Between two cycles. It goes on from there if it is made with that archive, and with the slots as they were.
  void save(Archive& archive);
  /// Puts the history back. The system, and the motion in the slots, are of no use afterwards.
  void storeHistory(State& state);

  /// Renews the neighbour lists if the bodies have travelled far enough.
  void prepare(double elapsed, double step, bool isMeasured, bool isListed = false);
  void pressSides(Part& part);
  /// The complete contact loads of the chunk's bodies, on top of their biases.
  const Twin* pressChunk(Part& part, uint32_t chunk);
  /// `travel` is the most that any gap can have closed in the move just made, and `swing` what solids' turns add to it.
  CycleFindings conclude(double travel, double swing = 0);
  /// The contacts of watched bodies, if the cycle was to list them.
  std::vector<ContactRecord> listed() const;

  /// For a body that was moved by other means than its velocity.
  void addTravel(double distance);

  /// For contacts that begin from now on.
  void redesign(const AutomaticDesign& design);
  /// Stiffens automatic contacts where they need it, and finds what the present contacts ask of the step.
  Review review(double step);

  /// As of the last measured cycle.
  Vec3 forceOnPlane(uint32_t plane) const;

  std::vector<Part>& parts() { return parts_; }
  /// Null if there are only spheres and planes.
  SolidContacts* solids() { return solids_.get(); }
  const Placement& placement() const { return placement_; }
  bool hasManySizes() const { return cells_.levels().size() > 1; }
  uint64_t rebuilds() const { return rebuilds_; }
  double rebuildSeconds() const { return rebuildSeconds_; }

 private:
  // contact_system.cpp
  void press(Part& part, PairList& list, bool isWall, Twin* loads, uint32_t loadMask);
  bool isSkidding(uint32_t a, uint32_t b, double friction) const;
  Contact admit(Part& part, uint32_t a, uint32_t b);
  void record(Part& part, const PairList& list, std::span<const Quad> forces) const;
  double approachOf(uint32_t a, uint32_t b, const PairGeometry& geometry) const {
    return std::max(0.0, dot(slots_.velocity(b) - slots_.velocity(a), geometry.normal));
  }
  BodyPair idsOf(uint32_t a, uint32_t b) const { return std::minmax(slots_.ids[a], slots_.ids[b]); }

  // biases.cpp
  void setBiases();
  void raiseBias(uint32_t slot, double force);
  void adoptBiases();
  void resetLoads(SideList& side) const;

  // rebuild.cpp
  void rebuild();
  void carryOver(Part& part, std::vector<PairList>& old, const BigVector<uint32_t>& newSlot);
  void adaptSkin();
  void dropWatched();
  std::vector<uint32_t> balancedEdges() const;
  void repartition(const std::vector<uint32_t>& edges);
  void house(Part& part, Contact contact);
  /// Pairs of `slot` with slots below this are in its chunk's list.
  uint32_t nearLimit(const Part& part, uint32_t slot) const;

  // pair_search.cpp
  /// No contact of the last cycle has opened wider than this.
  double closeGap() const { return std::min(skin_, 1.001 * lastTravel_ + 1e-6 * skin_); }
  void findPairs();
  void findPairs(Part& part);
  void findInChunk(Part& part, uint32_t chunk);
  void sift(Part& part, const PairBuffer& found, bool isClose, uint32_t limit, PairBuffer& kept) const;
  void findAcrossLevels(Part& part);
  void findAtWalls(Part& part);
  bool isToWatch(Part& part, const PairSet* touching, uint32_t a, uint32_t b) const;
  void connect();
  void connectSides(Part& part);

  // history.cpp
  void loadHistory(State& state);
  void resume(Part& part, const ContactHistory& past, const GripHistory& grip, uint32_t first, uint32_t second);
  void notePlaced(Part& part, uint32_t a, uint32_t b) const;

  // archiving.cpp
  void keepSettings(Archive& archive);
  void keepContacts(Archive& archive);

  // review.cpp
  void review(Part& part, PairList& list, double step, std::vector<uint32_t>& crowding, Review& found);
  void review(Contact& contact, const ContactLaw& law, const Strain& strain, double step,
              std::vector<uint32_t>& crowding, Review& found);

  const Model& model_;
  const PairRules& rules_;
  Slots& slots_;
  Team& team_;
  const Kernels& kernels_;
  CellOrder cells_;
  std::vector<Part> parts_;
  std::unique_ptr<SolidContacts> solids_;
  CycleConstants cycle_{};
  Placement placement_;
  bool isStarting_ = true, isListed_ = false;
  AutomaticDesign design_;
  double planeForceBound_ = 1, deepest_ = 0;
  double skin_ = 0, travel_ = 0, lastTravel_ = 0;
  uint64_t rebuilds_ = 0;
  double rebuildSeconds_ = 0;
};

}  // namespace pawl
