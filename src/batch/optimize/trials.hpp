#pragma once

// What the stages of a search share. They see the parameters as a unit cube, and know nothing of macros.

#include <cstdint>
#include <functional>
#include <map>
#include <span>
#include <vector>

namespace pawl {

using Point = std::vector<double>;

struct Score {
  bool hasFailed = true;
  double objective = 0;          // less is better
  std::vector<double> excesses;  // one for each constraint, which holds at or below 0

  double violation() const;
  bool isFeasible() const { return violation() == 0; }
  /// A feasible point beats an infeasible one, and that a failed one. So constraints need no weights.
  bool beats(const Score& other) const;
};

enum class Stage : uint8_t { Global, Local };

/// Scores points that do not depend on each other. It may throw to end the search.
using Evaluate = std::function<std::vector<Score>(Stage, std::span<const Point>)>;

/// All points so far. None is evaluated twice, and no more than the budget allows.
class Trials {
 public:
  Trials(Evaluate evaluate, size_t budget) : evaluate_(std::move(evaluate)), budget_(budget) {}

  /// Points beyond the budget count as failed.
  std::vector<Score> score(Stage stage, std::span<const Point> points);
  Score score(Stage stage, const Point& point) { return score(stage, {&point, 1})[0]; }

  size_t left() const { return budget_ - known_.size(); }
  const Point& bestPoint() const { return bestPoint_; }
  const Score& bestScore() const { return bestScore_; }

 private:
  Evaluate evaluate_;
  size_t budget_;
  std::map<Point, Score> known_;
  Point bestPoint_;
  Score bestScore_;
};

}  // namespace pawl
