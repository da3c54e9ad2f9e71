#pragma once

#include <atomic>
#include <cmath>
#include <vector>

#include "geometry/surface.hpp"

namespace pawl {

/// Remembers, cell by cell in a large solid's own axes, whether its surface may be within a range. Thousands of spheres
/// ask that again and again, and a search of its tree costs fifty times as much as a look here.
class NearCells {
 public:
  NearCells() = default;
  /// Cells are as wide as `fine`, or wider if they would be more than `most`.
  NearCells(const Surface& surface, double range, double fine, double most) : range_(range) {
    const Bounds& box = surface.tree().bounds();
    const Vec3 size = 2 * box.half + Vec3{range, range, range} * 2.01;
    for (edge_ = fine; std::ceil(size.x / edge_) * std::ceil(size.y / edge_) * std::ceil(size.z / edge_) > most;)
      edge_ *= 1.25;
    origin_ = box.centre - size / 2, isFine_ = edge_ == fine;
    counts_ = {std::ceil(size.x / edge_), std::ceil(size.y / edge_), std::ceil(size.z / edge_)};
    answers_.resize(static_cast<size_t>(counts_.x * counts_.y * counts_.z));
  }

  /// It may say yes for a point that is up to a fine cell further off. Any threads may ask at once.
  bool isWithin(const Surface& surface, Vec3 point, double range) const {
    if (range > range_) return surface.isWithin(point, range);
    const Vec3 scaled = (point - origin_) * (1 / edge_);
    if (!(highestOf(highestOf(-scaled, scaled - counts_)) < 0)) return false;
    const auto whole = [](double x) { return static_cast<double>(static_cast<int64_t>(x)); };
    const Vec3 cell{whole(scaled.x), whole(scaled.y), whole(scaled.z)};
    const std::atomic_ref known(answers_[static_cast<size_t>((cell.z * counts_.y + cell.y) * counts_.x + cell.x)]);
    Answer answer = known.load(std::memory_order_relaxed);
    if (answer == Answer::Unknown) {
      const bool isNear = surface.isWithin(origin_ + (cell + Vec3{0.5, 0.5, 0.5}) * edge_, range_ + 0.87 * edge_);
      known.store(answer = isNear ? Answer::Near : Answer::Far, std::memory_order_relaxed);
    }
    return answer == Answer::Near && (isFine_ || surface.isWithin(point, range));
  }

 private:
  enum class Answer : uint8_t { Unknown, Near, Far };

  double range_ = 0, edge_ = 1;
  Vec3 origin_, counts_;
  bool isFine_ = false;
  mutable std::vector<Answer> answers_;
};

}  // namespace pawl
