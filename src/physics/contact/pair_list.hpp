#pragma once

#include <algorithm>
#include <cstdint>
#include <limits>
#include <vector>

#include "base/big_vector.hpp"
#include "physics/kernels/records.hpp"
#include "state/state.hpp"

namespace pawl {

/// One lane of a ContactBlock and its GripBlock.
struct Contact {
  uint32_t first, second, law;
  float damping, offset, softness;
  double stiffness;
  Vec3 shear;
  GripHistory grip;

  /// The same contact as the other body sees it.
  void mirror() {
    std::swap(first, second);
    shear = -shear;
    grip.roll = -grip.roll;
  }
};

/// Grows a vector by little more than it needs: these arrays hold most of a model's memory.
template <class Vector>
void growTo(Vector& vector, size_t size) {
  if (size > vector.capacity()) vector.reserve(size + size / 8 + 2);
  vector.resize(size);
}

/// Pairs that touch, packed without gaps so that every lane of the kernel does work.
class TouchingPairs {
 public:
  explicit TouchingPairs(bool hasGrips = false) : hasGrips_(hasGrips) {}

  uint32_t size() const { return count_; }
  void reserve(uint32_t count) { blocks_.reserve(count / kBlock + 1); }
  uint32_t first(uint32_t k) const { return blocks_[k / kBlock].first[k % kBlock]; }
  uint32_t second(uint32_t k) const { return blocks_[k / kBlock].second[k % kBlock]; }

  Contact get(uint32_t k) const {
    const ContactBlock& b = blocks_[k / kBlock];
    const uint32_t l = k % kBlock;
    Contact c{b.first[l],     b.second[l],        b.law[l], b.damping[l], b.offset[l], b.softness[l],
              b.stiffness[l], laneOf(b.shear, l), {}};
    if (hasGrips_)
      c.grip = {laneOf(grips_[k / kBlock].roll, l), grips_[k / kBlock].breakaway[l], grips_[k / kBlock].peak[l]};
    return c;
  }

  void set(uint32_t k, const Contact& c) {
    ContactBlock& b = blocks_[k / kBlock];
    const uint32_t l = k % kBlock;
    b.first[l] = c.first, b.second[l] = c.second, b.law[l] = c.law;
    b.damping[l] = c.damping, b.stiffness[l] = c.stiffness, b.offset[l] = c.offset, b.softness[l] = c.softness;
    setLane(b.shear, l, c.shear);
    if (!hasGrips_) return;
    setLane(grips_[k / kBlock].roll, l, c.grip.roll);
    grips_[k / kBlock].breakaway[l] = c.grip.breakaway, grips_[k / kBlock].peak[l] = c.grip.peak;
  }

  void add(const Contact& c) {
    if (count_ == blocks_.size() * kBlock) addBlock(c);
    sharesLaw_ = count_ == 0 || (sharesLaw_ && c.law == blocks_[0].law[0]);
    set(count_++, c);
  }

  /// The last contact takes its place.
  void remove(uint32_t k) {
    Contact last = get(--count_);
    set(k, last);
    last.shear = {}, last.grip = {};
    set(count_, last);
  }

  /// Replaces every index i, also in the spare lanes, by renamed(i).
  template <class Rename>
  void rename(Rename renamed) {
    for (ContactBlock& block : blocks_) {
      for (uint32_t l = 0; l < kBlock; ++l)
        block.first[l] = renamed(block.first[l]), block.second[l] = renamed(block.second[l]);
    }
  }

  ContactSpan span(PairAddressing addressing, Twin* loads, uint32_t loadMask, const LawConstants* laws) {
    return {addressing, blocks_.data(), hasGrips_ ? grips_.data() : nullptr, count_, loads, loadMask, laws, sharesLaw_};
  }

 private:
  using Field = double[3][kBlock];
  static Vec3 laneOf(const Field& field, uint32_t l) { return {field[0][l], field[1][l], field[2][l]}; }
  static void setLane(Field& field, uint32_t l, Vec3 v) { field[0][l] = v.x, field[1][l] = v.y, field[2][l] = v.z; }

  /// The kernel reads spare lanes too, so they name a real pair.
  void addBlock(const Contact& c) {
    growTo(blocks_, blocks_.size() + 1);
    if (hasGrips_) growTo(grips_, blocks_.size());
    std::ranges::fill(blocks_.back().first, c.first);
    std::ranges::fill(blocks_.back().second, c.second);
  }

  std::vector<ContactBlock> blocks_;
  std::vector<GripBlock> grips_;
  uint32_t count_ = 0;
  bool hasGrips_, sharesLaw_ = true;
};

/// Pairs within the skin that do not touch.
class WatchedPairs {
 public:
  uint32_t size() const { return static_cast<uint32_t>(first_.size()); }
  uint32_t first(uint32_t k) const { return first_[k]; }
  uint32_t second(uint32_t k) const { return second_[k]; }

  /// New pairs are measured on the next cycle.
  void add(const uint32_t* firsts, const uint32_t* seconds, uint32_t count) {
    const uint32_t before = size();
    growTo(first_, before + count), growTo(second_, before + count), growTo(wake_, before + count + kBlock);
    std::copy_n(firsts, count, first_.begin() + before);
    std::copy_n(seconds, count, second_.begin() + before);
    std::fill_n(std::fill_n(wake_.begin() + before, count, 0.0F), kBlock, kNever);
  }
  void add(uint32_t a, uint32_t b) { add(&a, &b, 1); }

  /// The last pair takes its place.
  void remove(uint32_t k) {
    const uint32_t last = size() - 1;
    first_[k] = first_[last], second_[k] = second_[last], wake_[k] = wake_[last];
    wake_[last] = kNever;
    first_.pop_back(), second_.pop_back(), wake_.pop_back();
  }

  template <class Rename>
  void rename(Rename renamed) {
    std::ranges::transform(first_, first_.begin(), renamed);
    std::ranges::transform(second_, second_.begin(), renamed);
  }

  WatchSpan span(PairAddressing addressing) {
    return {addressing, first_.data(), second_.data(), wake_.data(), size()};
  }

 private:
  static constexpr float kNever = std::numeric_limits<float>::infinity();

  BigVector<uint32_t> first_, second_;
  BigVector<float> wake_;  // and a block of kNever after the last
};

/// A pair within the skin is in one of the two, and moves between them as it touches and parts.
struct PairList {
  TouchingPairs touching;
  WatchedPairs watched;
  /// The slot of each index, for a list whose bodies lie far apart in memory. Empty if indices are slots.
  std::vector<uint32_t> slots;

  uint32_t slotAt(uint32_t index) const { return slots.empty() ? index : slots[index]; }
};

}  // namespace pawl
