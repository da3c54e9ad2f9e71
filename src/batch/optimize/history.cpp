#include "batch/optimize/history.hpp"

#include <algorithm>
#include <cmath>

namespace pawl {
namespace {

/// A number is taken as the x of a vector.
std::optional<Vec3> vectorOf(const Answer& answer, const NamedDatum& like) {
  const auto found = std::ranges::find(answer.results, like.name, &NamedDatum::name);
  if (found == answer.results.end() || found->value.index() != like.value.index()) return {};
  if (const auto* number = std::get_if<double>(&found->value)) return Vec3{*number, 0, 0};
  if (const auto* vector = std::get_if<Vec3>(&found->value)) return *vector;
  return {};
}

void addStatistics(const NamedDatum& result, Trial& trial) {
  Vec3 mean{}, error{};  // Welford's method, by which equal values have exactly their own mean and no error
  double count = 0;
  for (const Answer* answer : trial.cases) {
    const std::optional<Vec3> value = vectorOf(*answer, result);
    if (!value) return;
    ++count;
    for (int axis = 0; axis < 3; ++axis) {
      const double gap = (*value)[axis] - mean[axis];
      mean[axis] += gap / count;
      error[axis] += gap * ((*value)[axis] - mean[axis]);
    }
  }
  for (int axis = 0; axis < 3; ++axis) error[axis] = std::sqrt(error[axis] / (count * (count - 1)));
  const bool isVector = std::holds_alternative<Vec3>(result.value);
  trial.means.push_back({result.name, isVector ? Datum(mean) : mean.x, result.units});
  if (count > 1) trial.standardErrors.push_back({result.name, isVector ? Datum(error) : error.x, result.units});
}

}  // namespace

Trial::Trial(Stage madeIn, Point at, std::vector<NamedDatum> values, std::vector<const Answer*> answers,
             const Goal& goal)
    : stage(madeIn), point(std::move(at)), parameters(std::move(values)), cases(std::move(answers)) {
  if (std::ranges::any_of(cases, [&](const Answer* answer) { return !goal.faultOf(*answer).empty(); })) return;
  for (const NamedDatum& result : cases[0]->results) addStatistics(result, *this);
  score = goal.score(means);
}

void History::add(Trial trial) {
  cases += trial.cases.size();
  for (const Answer* answer : trial.cases) failures += answer->isOk() ? 0 : 1, warnings += answer->warnings;
  if (trial.score.beats(best_ ? best()->score : Score())) best_ = trials_.size();
  trials_.push_back(std::move(trial));
}

}  // namespace pawl
