#include "solver/explicit/timetable.hpp"

#include <algorithm>
#include <cmath>

namespace pawl {

void Timetable::surveyAt(double time, std::vector<double>& slope) {
  slope.resize(y_.size());
  state_.cells = cells_;
  board_.hold();
  equations_.survey(time, y_, slope, board_);
}

void Timetable::sampleAt(double time, std::vector<double>& slope) {
  surveyAt(time, slope);
  peaks_.resize(slope.size());
  for (size_t i = 0; i < slope.size(); ++i) peaks_[i] = std::fmax(peaks_[i], std::abs(slope[i]));
}

double Timetable::straightStep(double longest, double turn) {
  constexpr double kOfPeak = 0.03;  // the foot of a pulse is followed closely too, as its steps are the longest
  const auto isStraight = [&](const Equations::Group& group) {
    const double peak = std::ranges::max(std::span(peaks_).subspan(group.begin, group.size));
    for (uint32_t i = group.begin; i < group.begin + group.size; ++i) {
      const double bend = slope_[i] - 2 * middle_[i] + end_[i];
      if (std::abs(bend) > square(turn) / 2 * std::max(kOfPeak * peak, std::abs(slope_[i]))) return false;
    }
    return true;
  };
  double step = longest;
  sampleAt(time_ + step, end_);
  while (step > 1e-12 * (time_ + longest)) {
    sampleAt(time_ + step / 2, middle_);
    if (std::ranges::all_of(equations_.groups(), isStraight)) break;
    step /= 2;
    end_.swap(middle_);
  }
  return step;
}

Timetable::Outlook Timetable::look(std::span<const double> y, std::span<const double> slope, const Switchboard& now,
                                   double step, double turn) {
  Outlook found;
  if (now.switches.empty() && now.phases.empty()) return found;
  time_ = state_.time, cells_ = state_.cells, y_ = y, slope_ = slope, board_ = now;
  const double later = time_ + step, aside = std::max(1e-7 * step, 1e-14 * later);
  surveyAt(later, end_);
  for (size_t k = 0; k < now.phases.size(); ++k) {
    found.phaseRate = std::max(found.phaseRate, std::abs(board_.phases[k] - now.phases[k]) / step);
  }
  double toJump = found.nextStop, toLandmark = toJump;
  for (size_t k = 0; k < now.margins.size(); ++k) {
    if (!(now.margins[k] > board_.margins[k])) continue;
    double& least = now.switches[k / 2].isLandmark ? toLandmark : toJump;
    least = std::min(least, (later - time_) * now.margins[k] / (now.margins[k] - board_.margins[k]));
  }
  double wait = toJump + (toJump > 2 * aside ? -aside : aside);

  // A pulse that is only a few steps wide has its flanks this far from its landmark.
  const double flank = 16 * step;
  if (toLandmark > flank) {
    wait = std::min(wait, toLandmark - flank + step);
  } else if (toLandmark < wait) {
    sampleAt(time_ + toLandmark, end_);  // for its height
    wait = std::min(toLandmark + aside, step);
  }
  // It grows gradually, since a long step across an inflection looks straight.
  const double longest = std::min(wait, step);
  const double straight = longest > 2 * aside ? straightStep(std::min(longest, 1.5 * shortened_), turn) : longest;
  shortened_ = straight < longest ? straight : std::numeric_limits<double>::infinity();
  found.nextStop = time_ + (straight < longest ? straight : wait);
  return found;
}

}  // namespace pawl
