#include "expression/switch_search.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <span>
#include <utility>

namespace pawl {
namespace {

constexpr double kNever = std::numeric_limits<double>::infinity();

bool hasCrossed(const SwitchSearch::Margins& margins) {
  return std::ranges::any_of(margins, [](double margin) { return margin < 0; });
}

double slopeOf(const Sample& a, const Sample& b) { return (b.value - a.value) / (b.at - a.at); }

/// Where a valley could be lowest between samples k and k + 1, and how low. It stays above the lines through the
/// samples on either side, be it rounded or the V of a distance; they are made steeper, as the flanks may bulge.
std::optional<Sample> floorBetween(std::span<const Sample> samples, size_t k) {
  constexpr double kSteeper = 1.25;
  const Sample a = samples[k], b = samples[k + 1];
  const double width = b.at - a.at, inner = slopeOf(a, b);
  const bool isFirst = k == 0, isLast = k + 2 == samples.size();
  const double before = isFirst ? -1 : slopeOf(samples[k - 1], a), after = isLast ? 1 : slopeOf(b, samples[k + 2]);
  if (!(before < 0 && after > 0)) return {};
  const double down = kSteeper * std::min(before, inner), up = kSteeper * std::max(after, inner);
  if (isFirst || isLast) {
    if ((isFirst ? a.value / b.value : b.value / a.value) < 1e-6) return {};  // the step was cut at this very switch
    return Sample{a.at + width / 2, isFirst ? b.value - up * width : a.value + down * width};
  }
  const double share = (up - inner) / (up - down);
  return Sample{a.at + width * share, a.value + down * width * share};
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
  for (size_t margin = 0; margin < atStart.size(); ++margin) findDip(margin);
  if (after_.time == kNever) return {};
  before_ = *std::find_if(looks_.rbegin(), looks_.rend() - 1, [&](const Look& one) { return one.time < after_.time; });
  return locate();
}

void SwitchSearch::findDip(size_t margin) {
  constexpr size_t kMostSamples = 100;
  constexpr double kDoubtful = 0.5;  // of the lower sample: a floor this far down may hide a crossing
  double lowest = kNever, highest = 0;
  for (const Look& one : looks_) {
    lowest = std::min(lowest, one.margins[margin]), highest = std::max(highest, one.margins[margin]);
  }
  if (!(lowest < highest / (2 - kDoubtful))) return;

  samples_.clear();
  for (const Look& one : looks_) samples_.push_back({one.time, one.margins[margin]});
  for (size_t k = 0; k + 1 < samples_.size() && samples_[k + 1].at < after_.time && samples_.size() < kMostSamples;) {
    const Sample a = samples_[k], b = samples_[k + 1];
    const std::optional<Sample> floor = floorBetween(samples_, k);
    if (!floor || !(floor->value < kDoubtful * std::min(a.value, b.value)) || floor->at <= a.at || floor->at >= b.at) {
      ++k;
      continue;
    }
    look(between_, floor->at);
    if (hasCrossed(between_.margins)) after_ = between_;
    samples_.insert(samples_.begin() + static_cast<ptrdiff_t>(k + 1), {floor->at, between_.margins[margin]});
    k -= k > 0 ? 1 : 0;
  }
}

SwitchSearch::Crossing SwitchSearch::guess(double weightBefore, double weightAfter) const {
  Crossing first{kNever, 0};
  for (size_t margin = 0; margin < after_.margins.size(); ++margin) {
    if (!(after_.margins[margin] < 0)) continue;
    const double above = weightBefore * before_.margins[margin];
    const double share = above / (above - weightAfter * after_.margins[margin]);
    const double time = before_.time + (after_.time - before_.time) * (share >= 0 ? share : 0.5);
    if (time < first.time) first = {time, margin};
  }
  return first;
}

/// False position, with the Illinois rule against creeping from one side, and a halving where that is not enough.
SwitchSearch::Crossing SwitchSearch::locate() {
  const double span = after_.time - before_.time;
  double nudge = std::numeric_limits<double>::epsilon() * std::max(std::abs(after_.time), 1e-3 * span);
  double weightBefore = 1, weightAfter = 1, widthBefore = span;
  bool wasAfter = false;
  for (int round = 1;; ++round) {
    Crossing next = guess(weightBefore, weightAfter);
    const double width = after_.time - before_.time;
    if (width <= 2 * nudge) return {after_.time, next.margin};
    if (round % 4 == 0 && width > std::exchange(widthBefore, width) / 2) next.time = before_.time + width / 2;

    const double time = std::clamp(next.time, before_.time + nudge, after_.time - nudge);
    if (time != next.time && nudge < 1e-11 * span) nudge *= 4;  // rounding has flattened the margin
    look(between_, time);
    const bool isAfter = hasCrossed(between_.margins);
    std::swap(isAfter ? after_ : before_, between_);
    double &moved = isAfter ? weightAfter : weightBefore, &kept = isAfter ? weightBefore : weightAfter;
    kept = std::exchange(wasAfter, isAfter) == isAfter && round > 1 ? kept / 2 : 1;
    moved = 1;
  }
}

}  // namespace pawl
