#include "batch/optimize/trials.hpp"

#include <algorithm>
#include <limits>

namespace pawl {

double Score::violation() const {
  if (hasFailed) return std::numeric_limits<double>::infinity();
  double sum = 0;
  for (const double excess : excesses) sum += std::max(excess, 0.0);
  return sum;
}

bool Score::beats(const Score& other) const {
  const double mine = violation(), theirs = other.violation();
  return mine != theirs ? mine < theirs : !hasFailed && objective < other.objective;
}

std::vector<Score> Trials::score(Stage stage, std::span<const Point> points) {
  std::vector<Point> fresh;
  for (const Point& point : points) {
    if (left() > 0 && known_.try_emplace(point).second) fresh.push_back(point);
  }
  std::vector<Score> scores = fresh.empty() ? std::vector<Score>() : evaluate_(stage, fresh);
  for (size_t k = 0; k < fresh.size(); ++k) {
    known_[fresh[k]] = scores[k];
    if (scores[k].beats(bestScore_)) bestPoint_ = fresh[k], bestScore_ = scores[k];
  }
  scores.clear();
  for (const Point& point : points) scores.push_back(known_.contains(point) ? known_[point] : Score());
  return scores;
}

}  // namespace pawl
