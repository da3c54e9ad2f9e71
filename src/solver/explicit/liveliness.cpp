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

void LivelinessProbe::survey(Point& point) {
  state_.cells = cells_;
  point.board.take();
  equations_.survey(point.time, point.y, point.slope, point.board);
}

/// Any scales give the same eigenvalue. These keep the nudges small, yet above rounding.
void LivelinessProbe::chooseScales(double step) {
  std::vector<double>& mode = now_.mode;
  const std::vector<double> extents = equations_.extents();
  const double most = extents.empty() ? 0 : std::ranges::max(extents), extent = most > 0 ? most : 1;
  const double rate = std::max(rate_, 1e-3 / step);
  for (const Equations::Group& group : equations_.groups()) {
    const double ownSize = std::abs(now_.y[group.begin]) + std::abs(now_.slope[group.begin]) / rate;
    const std::array sizes{extent, extent * rate, 1.0, rate, ownSize > 0 ? ownSize : 1};
    for (uint32_t i = group.begin; i < group.begin + group.size; ++i) {
      const double before = std::exchange(scales_[i], sizes[static_cast<size_t>(group.kind)]);
      mode[i] *= before / scales_[i];
    }
  }
  const double length = lengthOf(mode), seed = 1e-3 / std::sqrt(static_cast<double>(mode.size()));
  for (size_t i = 0; i < mode.size(); ++i) {  // so that new modes can grow
    if (scales_[i] > 0) mode[i] += seed * (length > 0 ? length : 1) * random_.uniform(-1, 1);
  }
}

double LivelinessProbe::iterate(Point& point) {
  std::vector<double>& mode = point.mode;
  const double length = lengthOf(mode);
  if (length == 0) return 0;
  for (size_t i = 0; i < mode.size(); ++i) nudged_[i] = point.y[i] + kNudge * scales_[i] * (mode[i] / length);
  state_.cells = cells_;
  point.board.hold();
  equations_.derive(point.time, nudged_, nudgedSlope_, &point.board);
  for (size_t i = 0; i < mode.size(); ++i)
    mode[i] = scales_[i] > 0 ? (nudgedSlope_[i] - point.slope[i]) / (kNudge * scales_[i]) : 0;
  const double growth = lengthOf(mode);
  for (double& part : mode) part = growth > 0 ? part / growth : 0;
  return growth;
}

/// A step that changed in time with an oscillation would pump it. So the rate falls slowly, and more slowly each time
/// that it has had to rise again.
void LivelinessProbe::follow(double rate) {
  if (rate > rate_ && rate_ < 0.8 * peak_) fall_ /= 4;
  if (rate > rate_) peak_ = rate;
  rate_ = std::max(rate, (1 - fall_) * rate_);
}

void LivelinessProbe::findFastestMode(double step, int rounds, Liveliness& found) {
  chooseScales(step);
  ahead_.mode = now_.mode;
  // An oscillation passes between position and velocity, so its growth is steady only over two iterations.
  std::array<double, 2> growths{};
  for (int round = 0; round < rounds; ++round) {
    const std::vector<double> before = now_.mode;
    const double first = iterate(now_);
    growths[round % 2] = std::sqrt(first * iterate(now_));
    found.isDecay = std::inner_product(before.begin(), before.end(), now_.mode.begin(), 0.0) > 0;
    if (round + 1 == rounds && growths[round % 2] > 2 * growths[1 - round % 2] && rounds < 8) ++rounds;  // a new mode
  }
  if (std::isfinite(growths[0] + growths[1])) follow(std::min(growths[0], growths[1]));
  const auto part = [&](const Equations::Group& group) {
    return lengthOf(std::span(now_.mode).subspan(group.begin, group.size));
  };
  if (!equations_.groups().empty())
    found.subject = equations_.describe(std::ranges::max(equations_.groups(), {}, part));
}

double LivelinessProbe::rateAfter(double time) {
  ahead_.time = now_.time + time, ahead_.y = now_.y;
  for (const Equations::Group& group : equations_.groups()) {
    for (uint32_t i = group.begin; i < group.begin + group.size; ++i) {
      if (group.kind == Kind::Position) ahead_.y[i] += (now_.slope[i] + now_.slope[i + 3] * time / 2) * time;
      if (group.kind == Kind::Attitude) ahead_.y[i] += now_.slope[i] * time;
    }
  }
  const std::vector<double> seed = ahead_.mode;
  double rate = 0;
  ErrorList().attempt([&] {
    survey(ahead_);
    iterate(ahead_), iterate(ahead_);
    const double first = iterate(ahead_);
    rate = std::sqrt(first * iterate(ahead_));
  });
  ahead_.mode = seed;
  return rate;
}

/// A stiff law that is about to come into play is approached in ever shorter stretches, and entered with a step that
/// suits it.
void LivelinessProbe::foresee(double step, Liveliness& found) {
  const auto isStiffAfter = [&](double time) {
    const double rate = rateAfter(time);
    return rate > 2 * rate_ && rate * std::min(step, time) > 2 * turn_;
  };
  double clear = static_cast<double>(found.cycles) * step;
  while (clear > 1e-12 * (now_.time + step) && isStiffAfter(clear)) clear /= 4;
  found.cycles = static_cast<uint64_t>(clear / step);
  if (clear < step) found.ahead.nextStop = std::min(found.ahead.nextStop, now_.time + clear);
}

Liveliness LivelinessProbe::measure(double step) {
  const int rounds = scales_.empty() ? 8 : 2;
  for (std::vector<double>* v : {&now_.y, &now_.slope, &now_.mode, &ahead_.slope, &scales_, &nudged_, &nudgedSlope_})
    v->resize(equations_.size());
  const std::vector<double> rates = state_.rates;
  now_.time = state_.time, cells_ = state_.cells, equations_.interval = step;
  equations_.pack(now_.y);
  survey(now_);
  const Switchboard modes = now_.board;

  Liveliness found;
  // A nudge or a look ahead may leave the range of some law, which the run itself may never do.
  ErrorList().attempt([&] { findFastestMode(step, rounds, found); });
  if (!std::isfinite(lengthOf(now_.mode))) std::ranges::fill(now_.mode, 0);
  found.rate = rate_;
  found.cycles = static_cast<uint64_t>(std::clamp(1 / (rate_ * step), 64.0, 1024.0));
  if (turn_ > 0) {
    state_.time = now_.time, state_.cells = cells_;
    const double next = std::min(step, turn_ / rate_);  // about the step that is going to be taken
    ErrorList().attempt([&] { found.ahead = timetable_.look(now_.y, now_.slope, modes, next, turn_); });
    foresee(next, found);
  }
  state_.cells = cells_;
  equations_.unpack(now_.time, now_.y, nullptr);
  state_.cells = cells_, state_.rates = rates;
  return found;
}

}  // namespace pawl
