#include "parts/packing.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <queue>

#include "base/error.hpp"
#include "base/random.hpp"
#include "parts/ball_grid.hpp"
#include "parts/room.hpp"

namespace pawl {
namespace {

// Solid fractions.
constexpr double kLoose = 0.3, kDense = 0.5, kJammed = 0.62;

/// Pushes balls apart, pair by pair, until none overlaps another.
class Spreader {
 public:
  Spreader(const std::vector<Ball>& balls, double largest, const Room& room, Random& random)
      : grid_(BallGrid(balls, largest).byCell(), largest),
        room_(room),
        random_(random),
        isWaiting_(balls.size()),
        hasMoved_(balls.size()) {
    for (uint32_t i = 0; i < grid_.size(); ++i) revisit(i);
  }

  /// Nothing if they jam.
  std::optional<std::vector<Ball>> spread() {
    constexpr size_t kVisitsEach = 60, kSpareVisits = 50'000;
    for (size_t left = kVisitsEach * grid_.size() + kSpareVisits; left > 0 && !waiting_.empty(); --left) {
      const uint32_t index = waiting_.front();
      waiting_.pop();
      isWaiting_[index] = false;
      visit(index);
      if (waiting_.empty()) recallStrays();
    }
    if (!waiting_.empty()) return {};
    return grid_.byCell();
  }

 private:
  void revisit(uint32_t index) {
    if (!isWaiting_[index]) waiting_.push(index);
    isWaiting_[index] = true;
  }

  /// Telling whether a ball is still in the container is too dear to do at each shift.
  void recallStrays() {
    for (uint32_t index = 0; index < grid_.size(); ++index) {
      if (!hasMoved_[index]) continue;
      hasMoved_[index] = false;
      if (room_.contains(grid_[index])) continue;
      const std::optional<Vec3> centre = room_.anywhere(grid_[index].radius, random_);
      grid_.move(index, centre.value_or(grid_[index].centre));
      hasMoved_[index] = !centre;
      revisit(index);
    }
  }

  void visit(uint32_t index) {
    touching_.clear();
    grid_.anyOverlapping(grid_[index], [&](uint32_t other) {
      if (other != index) touching_.push_back(other);
      return false;
    });
    for (const uint32_t other : touching_) separate(index, other);
  }

  /// Going further than needed settles a crowd in far fewer visits. The smaller ball gives way more.
  void separate(uint32_t first, uint32_t second) {
    constexpr double kOvershoot = 1.8, kGap = 0.01;
    const Ball a = grid_[first], b = grid_[second];
    const double reach = a.radius + b.radius, depth = reach - norm(a.centre - b.centre);
    if (depth < 0) return;
    const Vec3 way = a.centre - b.centre + inCube(random_) * (kGap * reach);  // askew, lest a row of balls lock
    const Vec3 push = way * ((kOvershoot * depth + kGap * reach) / norm(way));
    const double share = square(b.radius) / (square(a.radius) + square(b.radius));
    shift(first, push * share);
    shift(second, push * (share - 1));
  }

  void shift(uint32_t index, Vec3 by) {
    const Ball ball = grid_[index];
    std::optional<Vec3> centre = room_.near(ball, by);
    if (!centre) centre = room_.anywhere(ball.radius, random_);
    grid_.move(index, centre.value_or(ball.centre));
    hasMoved_[index] = true;
    revisit(index);
  }

  BallGrid grid_;
  const Room& room_;
  Random& random_;
  std::queue<uint32_t> waiting_;  // of every overlapping pair, at least one is here
  std::vector<bool> isWaiting_, hasMoved_;
  std::vector<uint32_t> touching_;
};

/// All of `count` balls or nothing: dropping those that are hard to place would favour the small ones.
std::optional<std::vector<Ball>> place(size_t count, const PackingOrder& order, const Room& room) {
  Random random{order.seed};
  std::vector<Ball> balls(count);
  for (Ball& ball : balls) {
    ball.radius = random.uniform(order.smallest, order.largest);
    const std::optional<Vec3> centre = room.anywhere(ball.radius, random);
    if (!centre) return {};
    ball.centre = *centre;
  }
  return Spreader(balls, order.largest, room, random).spread();
}

/// `count` balls, or fewer if those do not fit.
std::vector<Ball> placeUpTo(size_t count, const PackingOrder& order, const Room& room) {
  for (; count > 0; count = count * 7 / 8) {
    if (auto balls = place(count, order, room)) return std::move(*balls);
  }
  throw Error("other bodies leave no room in the region; move or enlarge it, or use smaller particles");
}

/// How many balls would fill the room with no space between them.
double solidCount(const PackingOrder& order, const Room& room) {
  const double sum = order.smallest + order.largest;
  const double meanVolume = std::numbers::pi / 3 * sum * (square(order.smallest) + square(order.largest));
  Random random{order.seed};
  return room.freeVolume(sum / 2, random) / meanVolume;
}

}  // namespace

std::vector<Ball> pack(const PackingOrder& order, std::span<const Ball> obstacles, std::span<const HalfSpace> walls,
                       std::span<const SolidObstacle> solids) {
  if (order.smallest <= 0 || order.smallest > order.largest) {
    throw Error("the radii run from {:.6g} to {:.6g}; give the smaller first, and both above 0", order.smallest,
                order.largest);
  }
  const Room room(order, obstacles, walls, solids);
  const double solid = solidCount(order, room);
  const double wanted = order.count ? static_cast<double>(*order.count) : std::max(std::round(kLoose * solid), 1.0);
  if (!(wanted <= static_cast<double>(order.limit))) {
    throw Error("that makes {:.9g} particles, past the limit of {}; use fewer or larger ones", wanted, order.limit);
  }
  if (!order.count) return placeUpTo(static_cast<size_t>(wanted), order, room);

  // Solid fractions say little about a few balls, and those are quick to try.
  constexpr double kAlwaysTried = 100, kGuessTried = 2000;
  if (wanted <= std::max(kJammed * solid, kAlwaysTried)) {
    if (auto balls = place(*order.count, order, room)) return std::move(*balls);
  }
  const double guess = std::max(std::min(kDense * solid, wanted * 7 / 8), 1.0);
  const size_t most =
      guess > kGuessTried ? static_cast<size_t>(guess) : placeUpTo(static_cast<size_t>(guess), order, room).size();
  throw Error("{} particles do not fit in the region, only about {}; enlarge it, or use fewer or smaller ones",
              *order.count, most);
}

}  // namespace pawl
