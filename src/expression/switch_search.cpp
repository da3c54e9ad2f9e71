#include "expression/switch_search.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include "base/parabola.hpp"

namespace pawl {
namespace {

constexpr double kNever = std::numeric_limits<double>::infinity();

bool hasCrossed(const SwitchSearch::Margins& margins) {
  return std::ranges::any_of(margins, [](double margin) { return margin < 0; });
}

}  // namespace

std::optional<SwitchSearch::Crossing> SwitchSearch::first(double from, const Margins& atStart, double to,
                                                          const Margins& atEnd) {
  if (atStart.empty()) return {};
  looks_.front().time = from, looks_.front().margins = atStart;
  looks_.back().time = to, looks_.back().margins = atEnd;
  for (size_t k = 1; k + 1 < looks_.size(); ++k) look(looks_[k], from + (to - from) * static_cast<double>(k) / 4);

  const auto* crossed = std::ranges::find_if(looks_, hasCrossed, &Look::margins);
  after_.time = kNever;
  if (crossed != looks_.end()) after_ = *crossed;
  for (size_t k = 0; k + 2 < looks_.size() && looks_[k].time < after_.time; ++k) findDips(k);
  if (after_.time == kNever) return {};
  before_ = *std::find_if(looks_.rbegin(), looks_.rend() - 1, [&](const Look& one) { return one.time < after_.time; });
  return locate();
}

void SwitchSearch::findDips(size_t first) {
  for (size_t margin = 0; margin < looks_[0].margins.size(); ++margin) {
    ThreeSamples samples;
    for (size_t k = 0; k < 3; ++k) samples[k] = {looks_[first + k].time, looks_[first + k].margins[margin]};
    const auto lookAt = [&](double time) {
      look(between_, time);
      if (time < after_.time && hasCrossed(between_.margins)) after_ = between_;
      return between_.margins[margin];
    };
    descend(samples, lookAt, [](double foreseen, double lowest) { return lowest >= 0 && foreseen < 0.9 * lowest; });
  }
}

/// False position, with the Illinois rule against creeping from one side, and a halving where that is not enough.
SwitchSearch::Crossing SwitchSearch::locate() {
  const double span = after_.time - before_.time;
  double nudge = std::numeric_limits<double>::epsilon() * std::max(std::abs(after_.time), 1e-3 * span);
  double weightBefore = 1, weightAfter = 1, widthBefore = span;
  bool wasAfter = false;
  for (int round = 1;; ++round) {
    Crossing guess{kNever, 0};
    const double width = after_.time - before_.time;
    for (size_t margin = 0; margin < after_.margins.size(); ++margin) {
      if (!(after_.margins[margin] < 0)) continue;
      const double above = weightBefore * before_.margins[margin],
                   share = above / (above - weightAfter * after_.margins[margin]);
      const double time = before_.time + width * (share >= 0 ? share : 0.5);
      if (time < guess.time) guess = {time, margin};
    }
    if (width <= 2 * nudge) return {after_.time, guess.margin};
    if (round % 4 == 0 && width > std::exchange(widthBefore, width) / 2) guess.time = before_.time + width / 2;

    const double time = std::clamp(guess.time, before_.time + nudge, after_.time - nudge);
    if (time != guess.time && nudge < 1e-11 * span) nudge *= 4;  // rounding has flattened the margin
    look(between_, time);
    const bool isAfter = hasCrossed(between_.margins);
    std::swap(isAfter ? after_ : before_, between_);
    double &moved = isAfter ? weightAfter : weightBefore, &kept = isAfter ? weightBefore : weightAfter;
    kept = std::exchange(wasAfter, isAfter) == isAfter && round > 1 ? kept / 2 : 1;
    moved = 1;
  }
}

}  // namespace pawl
