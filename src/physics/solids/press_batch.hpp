#pragma once

#include <array>
#include <vector>

#include "physics/kernels/kernels.hpp"
#include "physics/solids/solid_pair.hpp"

namespace pawl {

/// What all pairs of one cycle share.
struct SolidCycle {
  const Kernels& kernels;
  const CycleConstants& constants;
  const AutomaticDesign& design;
  bool isStarting, isListed;
};

/// Takes the spots of some pairs through the law, each stage for all of them together.
///
/// A group of spots acts as one contact at its centre of pressure, where each spot bears in proportion to its depth.
/// So a pair has its stiffness however many spots touch, and a face still resists tilting.
class PressBatch {
 public:
  struct Order {
    SolidPair* pair;
    const Mover *a, *b;
    const ContactLaw* law;
    double* due;  // these two are the caller's
    double odometers;
    bool isListed;  // in the part's records
  };

  struct Job : Order {
    uint32_t begin, end;  // its patches that touch
    double gap;           // of the nearest spot
    Load onA;
    Vec3 momentOnB;
    double energy;
  };

  bool isFull() const { return count_ == kJobs; }
  /// For the next order to point to.
  Mover& spareMover() { return spares_[count_]; }
  void add(const Order& order) {
    static_cast<Order&>(jobs_[count_++]) = order, spots_ += order.pair->manifold.spots().size();
  }

  /// Does the jobs, calls use(job) for each, and is empty afterwards.
  template <class Use>
  void press(const SolidCycle& cycle, Part& part, Use use) {
    if (count_ > 0) press(cycle, part);
    for (const Job& job : std::span(jobs_).first(std::exchange(count_, 0))) use(job);
  }

 private:
  static constexpr size_t kJobs = 24;

  struct alignas(32) Place : PlaceRows<Vec3> {};
  struct alignas(32) Pressure : PressureRows<Vec3> {};

  void press(const SolidCycle& cycle, Part& part);
  void locate(const Kernels& kernels);
  /// Returns how many patches touch.
  uint32_t gather();
  static bool gather(std::span<const Spot> spots, const Place* places, Pressure& p);
  void shareStiffness(const Job& job);
  double afford(const Job& job, const SolidCycle& cycle);
  void renewHistory(const Job& job, uint32_t k, const SolidCycle& cycle, Haste& haste);
  void sumUp(Job& job, const CycleConstants& cycle, Part& part);

  std::array<Job, kJobs> jobs_;
  std::array<Mover, kJobs> spares_;
  size_t count_ = 0, spots_ = 0;
  std::vector<SpotLinks> spotLinks_;
  std::vector<Place> places_;
  std::vector<PressureLinks> links_;
  std::vector<Pressure> pressures_;
  std::vector<Patch*> patches_;
};

}  // namespace pawl
