#pragma once

#include <span>
#include <string>
#include <vector>

#include "batch/answer.hpp"
#include "batch/optimize/trials.hpp"
#include "language/program.hpp"

namespace pawl {

/// What makes a case good: the result to make least or greatest, and limits on others.
class Goal {
 public:
  /// Each constraint is like "stress <= 200[MPa]". Throws for a name that no RESULT in the text can have.
  Goal(std::string objective, bool maximizes, std::span<const std::string> constraints, const Program& program);

  /// Throws if cases have finished, and they show that a name is wrong, or a limit's unit.
  void checkAgainst(std::span<const Answer* const> answers) const;
  /// Why a case cannot be scored; empty if it can.
  std::string faultOf(const Answer& answer) const;
  /// Of the mean results of a point's cases, none of which has a fault.
  Score score(std::span<const NamedDatum> results) const;

  const std::string& objective() const { return objective_; }
  double objectiveOf(const Score& score) const { return sign_ * score.objective; }
  /// "stress <= 2e8 (it is 2.4e8)" for each constraint that does not hold.
  std::string describeBreaches(std::span<const NamedDatum> results) const;

 private:
  struct Constraint {
    std::string text, result, units;
    double sign, limit;  // it holds if sign * (value - limit) <= 0
  };

  std::vector<std::string> resultNames() const;

  std::string objective_;
  double sign_;
  std::vector<Constraint> constraints_;
};

}  // namespace pawl
