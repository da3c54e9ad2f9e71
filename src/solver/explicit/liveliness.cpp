#include "solver/explicit/liveliness.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace pawl {
namespace {

using Kind = Equations::Group::Kind;

constexpr double kNudge = 1e-7;  // of the scales

double lengthOf(const std::vector<double>& v) {
  return std::sqrt(std::inner_product(v.begin(), v.end(), v.begin(), 0.0));
}

}  // namespace

void LivelinessProbe::derive(double time, std::span<const double> y, std::span<double> slope) {
  state_.cells = cells_;
  equations_.derive(time, y, slope, &board_);
  board_.hold();
}

/// Any scales give the same eigenvalue. These keep the nudges small, yet above rounding.
void LivelinessProbe::chooseScales(double step) {
  const std::vector<double> extents = equations_.extents();
  const double most = extents.empty() ? 0 : std::ranges::max(extents), extent = most > 0 ? most : 1;
  const double rate = std::max(rate_, 1e-3 / step);
  for (const Equations::Group& group : equations_.groups()) {
    const double ownSize = std::abs(y_[group.begin]) + std::abs(slope_[group.begin]) / rate;
    const std::array sizes{extent, extent * rate, 1.0, rate, ownSize > 0 ? ownSize : 1};
    for (uint32_t i = group.begin; i < group.begin + group.size; ++i) {
      scales_[i] = sizes[static_cast<size_t>(group.kind)];
      mode_[i] +=
          1e-3 * random_.uniform(-1, 1) / std::sqrt(static_cast<double>(y_.size()));  // so that new modes can grow
    }
  }
}

double LivelinessProbe::iterate() {
  const double length = lengthOf(mode_);
  if (length == 0) return 0;
  for (size_t i = 0; i < y_.size(); ++i) nudged_[i] = y_[i] + kNudge * scales_[i] * (mode_[i] / length);
  derive(time_, nudged_, nudgedSlope_);
  for (size_t i = 0; i < y_.size(); ++i)
    mode_[i] = scales_[i] > 0 ? (nudgedSlope_[i] - slope_[i]) / (kNudge * scales_[i]) : 0;
  const double growth = lengthOf(mode_);
  for (double& part : mode_) part = growth > 0 ? part / growth : 0;
  return growth;
}

Liveliness LivelinessProbe::measure(double step) {
  const int rounds = y_.empty() ? 8 : 2;
  for (std::vector<double>* v : {&y_, &slope_, &scales_, &mode_, &nudged_, &nudgedSlope_}) v->resize(equations_.size());
  const std::vector<double> rates = state_.rates;
  time_ = state_.time, cells_ = state_.cells, equations_.interval = step;
  equations_.pack(y_);
  board_.take();
  state_.cells = cells_;
  equations_.derive(time_, y_, slope_, &board_);
  const std::vector<double> phases = board_.phases;
  board_.hold();

  Liveliness found;
  try {
    chooseScales(step);
    // An oscillation passes between position and velocity, so its growth is steady only over two iterations.
    std::array<double, 2> growths{};
    for (int round = 0; round < rounds; ++round) {
      const std::vector<double> before = mode_;
      const double first = iterate();
      growths[round % 2] = std::sqrt(first * iterate());
      found.isDecay = std::inner_product(before.begin(), before.end(), mode_.begin(), 0.0) > 0;
    }
    found.rate = std::isfinite(growths[0] + growths[1]) ? std::min(growths[0], growths[1]) : rate_;
    state_.cells = cells_;
    if (!phases.empty()) equations_.derive(time_ + 1e-3 * step, y_, nudgedSlope_, &board_);
    for (size_t k = 0; k < phases.size(); ++k)
      found.phaseRate = std::max(found.phaseRate, std::abs(board_.phases[k] - phases[k]) / (1e-3 * step));
  } catch (const Error&) {  // a nudge has left the range of some law, which the run itself may never do
    found.rate = rate_;
  }
  if (!std::isfinite(lengthOf(mode_))) std::ranges::fill(mode_, 0);
  rate_ = found.rate;

  const auto part = [&](const Equations::Group& group) {
    return lengthOf({&mode_[group.begin], &mode_[group.begin] + group.size});
  };
  if (!equations_.groups().empty())
    found.subject = equations_.describe(std::ranges::max(equations_.groups(), {}, part));
  state_.cells = cells_;
  equations_.unpack(time_, y_, nullptr);
  state_.cells = cells_, state_.rates = rates;
  return found;
}

}  // namespace pawl
