#include "batch/optimize/evolution.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "base/random.hpp"

namespace pawl {
namespace {

constexpr double kGathered = 0.02;  // of a range
constexpr size_t kPatience = 15;    // generations without a better point

std::vector<Point> latinHypercube(size_t count, size_t dimensions, Random& random) {
  std::vector<Point> points(count, Point(dimensions));
  for (size_t axis = 0; axis < dimensions; ++axis) {
    for (size_t k = 0; k < count; ++k) {
      points[k][axis] = (static_cast<double>(k) + random.uniform(0, 1)) / static_cast<double>(count);
      std::swap(points[k][axis], points[random.next() % (k + 1)][axis]);
    }
  }
  return points;
}

class Population {
 public:
  Population(Trials& trials, size_t dimensions, size_t size, uint64_t seed)
      : trials_(trials),
        random_{seed},
        members_(latinHypercube(size, dimensions, random_)),
        scores_(trials.score(Stage::Global, members_)),
        ranking_(size) {
    rank();
  }

  /// True if it has found a better point than any before.
  bool breed() {
    const Score before = trials_.bestScore();
    std::vector<Point> children;
    children.reserve(members_.size());
    for (size_t k = 0; k < members_.size(); ++k) children.push_back(childOf(k));
    const std::vector<Score> scores = trials_.score(Stage::Global, children);
    for (size_t k = 0; k < members_.size(); ++k) {
      // A child that only equals its parent replaces it, so that the population drifts off plateaus and failures.
      if (!scores_[k].beats(scores[k])) members_[k] = children[k], scores_[k] = scores[k];
    }
    rank();
    return trials_.bestScore().beats(before);
  }

  /// How far the better half lies from the best, along any axis.
  double spread() const {
    const Point& best = members_[ranking_[0]];
    double most = 0;
    for (const size_t member : std::span(ranking_).first(ranking_.size() / 2 + 1)) {
      for (size_t axis = 0; axis < best.size(); ++axis)
        most = std::max(most, std::abs(members_[member][axis] - best[axis]));
    }
    return most;
  }

 private:
  void rank() {
    std::iota(ranking_.begin(), ranking_.end(), 0);
    std::ranges::stable_sort(ranking_, [&](size_t a, size_t b) { return scores_[a].beats(scores_[b]); });
  }

  size_t below(size_t count) { return random_.next() % count; }

  /// One of the better half, plus a part of the difference of two others, crossed with the parent.
  Point childOf(size_t parent) {
    const size_t size = members_.size(), base = ranking_[below(size / 2)];
    const size_t from = below(size), to = (from + 1 + below(size - 1)) % size;
    // Mixing few axes suits parameters that act apart, and mixing most those that act together.
    const double weight = random_.uniform(0.4, 1), crossover = below(3) == 0 ? 0.1 : 0.9;
    Point child = members_[parent];
    const size_t certain = below(child.size());
    for (size_t axis = 0; axis < child.size(); ++axis) {
      if (axis != certain && random_.uniform(0, 1) > crossover) continue;
      const double value = members_[base][axis] + weight * (members_[to][axis] - members_[from][axis]);
      const double inside = std::clamp(value, 0.0, 1.0);
      child[axis] = value == inside ? value : std::lerp(members_[base][axis], inside, random_.uniform(0, 1));
    }
    return child;
  }

  Trials& trials_;
  Random random_;
  std::vector<Point> members_;
  std::vector<Score> scores_;
  std::vector<size_t> ranking_;  // the best first
};

}  // namespace

double evolve(Trials& trials, size_t dimensions, size_t population, size_t reserve, uint64_t seed) {
  Population members(trials, dimensions, population, seed);
  for (size_t idle = 0; idle < kPatience && trials.left() >= reserve + population && members.spread() > kGathered;) {
    idle = members.breed() ? 0 : idle + 1;
  }
  return members.spread();
}

}  // namespace pawl
