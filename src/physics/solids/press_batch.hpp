#pragma once

#include <array>
#include <vector>

#include "physics/solids/solid_pair.hpp"

namespace pawl {

/// What all pairs of one cycle share.
struct SolidCycle {
  const CycleConstants& constants;
  const AutomaticDesign& design;
  bool hasGrips, isStarting, isListed;
  double perStep = 1 / constants.step;
};

/// Takes the spots of some pairs through the law. They pass each stage together, so that the processor can overlap
/// their long chains of operations.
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
  void add(const Order& order) { static_cast<Order&>(jobs_[count_++]) = order; }

  /// Does the jobs, calls use(job) for each, and is empty afterwards.
  template <class Use>
  void press(const SolidCycle& cycle, Part& part, Use use) {
    if (count_ > 0) press(cycle, part);
    for (const Job& job : std::span(jobs_).first(std::exchange(count_, 0))) use(job);
  }

 private:
  static constexpr size_t kJobs = 16;

  void press(const SolidCycle& cycle, Part& part);

  std::array<Job, kJobs> jobs_;
  std::array<Mover, kJobs> spares_;
  size_t count_ = 0;
};

}  // namespace pawl
