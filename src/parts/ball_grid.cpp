#include "parts/ball_grid.hpp"

#include <bit>
#include <numbers>
#include <utility>

namespace pawl {
namespace {

/// An odd step that is an irrational share of the buckets, so that its multiples spread evenly over them.
uint64_t stride(size_t buckets, double share) {
  return static_cast<uint64_t>(static_cast<double>(buckets) * share) | 1U;
}

}  // namespace

BallGrid::BallGrid(const std::vector<Ball>& balls, double probeRadius)
    : heads_(std::bit_ceil(4 * balls.size() + 64), kEnd),
      rowStride_(stride(heads_.size(), std::numbers::phi)),
      layerStride_(stride(heads_.size(), std::numbers::sqrt2)) {
  for (const Ball& ball : balls) largest_ = std::max(largest_, ball.radius);
  cellsPerLength_ = 1 / (largest_ + probeRadius);
  entries_.reserve(balls.size());
  for (const Ball& ball : balls) entries_.push_back({ball, std::exchange(headAt(ball.centre), size())});
}

void BallGrid::move(uint32_t index, Vec3 centre) {
  Entry& entry = entries_[index];
  uint32_t* link = &headAt(entry.ball.centre);
  while (*link != index) link = &entries_[*link].next;
  *link = entry.next;
  entry.ball.centre = centre;
  entry.next = std::exchange(headAt(centre), index);
}

std::vector<Ball> BallGrid::byCell() const {
  std::vector<Ball> balls;
  balls.reserve(size());
  for (const uint32_t head : heads_) {
    for (uint32_t i = head; i != kEnd; i = entries_[i].next) balls.push_back(entries_[i].ball);
  }
  return balls;
}

}  // namespace pawl
