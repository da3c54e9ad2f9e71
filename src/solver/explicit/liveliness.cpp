#include "solver/explicit/liveliness.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace pawl {
namespace {

using Kind = Equations::Group::Kind;

constexpr double kNudge = 1e-7;  // of the scales

double lengthOf(std::span<const double> v) { return std::sqrt(std::inner_product(v.begin(), v.end(), v.begin(), 0.0)); }

}  // namespace

/// Any scales give the same eigenvalue. These keep the nudges small, yet above rounding.
void LivelinessProbe::chooseScales(double step) {
  const std::vector<double> extents = equations_.extents();
  const double most = extents.empty() ? 0 : std::ranges::max(extents), extent = most > 0 ? most : 1;
  const double rate = std::max(rate_, 1e-3 / step);
  for (const Equations::Group& group : equations_.groups()) {
    const double ownSize = std::abs(y_[group.begin]) + std::abs(slope_[group.begin]) / rate;
    const std::array sizes{extent, extent * rate, 1.0, rate, ownSize > 0 ? ownSize : 1};
    for (uint32_t i = group.begin; i < group.begin + group.size; ++i) {
      const double before = std::exchange(scales_[i], sizes[static_cast<size_t>(group.kind)]);
      mode_[i] *= before / scales_[i];
    }
  }
  const double length = lengthOf(mode_), seed = 1e-3 / std::sqrt(static_cast<double>(y_.size()));
  for (size_t i = 0; i < y_.size(); ++i) {  // so that new modes can grow
    if (scales_[i] > 0) mode_[i] += seed * (length > 0 ? length : 1) * random_.uniform(-1, 1);
  }
}

double LivelinessProbe::iterate() {
  const double length = lengthOf(mode_);
  if (length == 0) return 0;
  for (size_t i = 0; i < y_.size(); ++i) nudged_[i] = y_[i] + kNudge * scales_[i] * (mode_[i] / length);
  state_.cells = cells_;
  board_.hold();
  equations_.derive(time_, nudged_, nudgedSlope_, &board_);
  for (size_t i = 0; i < y_.size(); ++i)
    mode_[i] = scales_[i] > 0 ? (nudgedSlope_[i] - slope_[i]) / (kNudge * scales_[i]) : 0;
  const double growth = lengthOf(mode_);
  for (double& part : mode_) part = growth > 0 ? part / growth : 0;
  return growth;
}

void LivelinessProbe::findFastestMode(double step, int rounds, Liveliness& found) {
  chooseScales(step);
  // An oscillation passes between position and velocity, so its growth is steady only over two iterations.
  std::array<double, 2> growths{};
  for (int round = 0; round < rounds; ++round) {
    const std::vector<double> before = mode_;
    const double first = iterate();
    growths[round % 2] = std::sqrt(first * iterate());
    found.isDecay = std::inner_product(before.begin(), before.end(), mode_.begin(), 0.0) > 0;
  }
  // It falls only slowly, since a step that changed in time with an oscillation would pump it.
  if (std::isfinite(growths[0] + growths[1])) rate_ = std::max(std::min(growths[0], growths[1]), 0.93 * rate_);
  const auto part = [&](const Equations::Group& group) {
    return lengthOf(std::span(mode_).subspan(group.begin, group.size));
  };
  if (!equations_.groups().empty())
    found.subject = equations_.describe(std::ranges::max(equations_.groups(), {}, part));
}

/// With the motion held, only what depends on the time changes.
void LivelinessProbe::lookAhead(double step, const Switchboard& now, Liveliness& found) {
  if (now.switches.empty() && now.phases.empty()) return;
  const double later = time_ + step, aside = std::max(1e-7 * step, 1e-14 * later);
  state_.cells = cells_;
  board_.hold();
  equations_.survey(later, y_, nudgedSlope_, board_);
  for (size_t k = 0; k < now.phases.size(); ++k) {
    found.phaseRate = std::max(found.phaseRate, std::abs(board_.phases[k] - now.phases[k]) / step);
  }
  for (size_t k = 0; k < now.margins.size(); ++k) {
    const double wait = (later - time_) * now.margins[k] / (now.margins[k] - board_.margins[k]);
    if (now.switches[k / 2].isLandmark || !(now.margins[k] > board_.margins[k])) continue;
    found.nextJump = std::min(found.nextJump, time_ + wait + (wait > 2 * aside ? -aside : aside));
  }
}

Liveliness LivelinessProbe::measure(double step) {
  const int rounds = y_.empty() ? 8 : 2;
  for (std::vector<double>* v : {&y_, &slope_, &scales_, &mode_, &nudged_, &nudgedSlope_}) v->resize(equations_.size());
  const std::vector<double> rates = state_.rates;
  time_ = state_.time, cells_ = state_.cells, equations_.interval = step;
  equations_.pack(y_);
  board_.take();
  equations_.survey(time_, y_, slope_, board_);
  const Switchboard now = board_;

  Liveliness found;
  // A nudge or a look ahead may leave the range of some law, which the run itself may never do.
  ErrorList ignored;
  ignored.attempt([&] { findFastestMode(step, rounds, found); });
  ignored.attempt([&] { lookAhead(step, now, found); });
  if (!std::isfinite(lengthOf(mode_))) std::ranges::fill(mode_, 0);
  found.rate = rate_;

  state_.cells = cells_;
  equations_.unpack(time_, y_, nullptr);
  state_.cells = cells_, state_.rates = rates;
  return found;
}

}  // namespace pawl
