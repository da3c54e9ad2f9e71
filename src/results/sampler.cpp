#include "results/sampler.hpp"

#include <algorithm>
#include <cmath>

namespace pawl {

constexpr double kMostValues = 1e8;

void Sampler::checkRoom(double samples, size_t width) {
  const double values = samples * static_cast<double>(width);
  if (values > kMostValues) {
    throw Error("the series would hold {:.0f} numbers, and the limit is {:.0f}; lengthen RECORD_EVERY", values,
                kMostValues);
  }
}

Sampler::Sampler(const std::vector<Gauge>& gauges, Outcome& outcome, double start, double duration, double interval)
    : gauges_(gauges),
      outcome_(outcome),
      slack_(1e-13 * (start + std::min(duration, kMostValues * interval))),
      interval_(std::max(interval, 10 * slack_)),
      number_(std::max(0.0, std::ceil((start - slack_) / interval_))) {
  for (const Series& series : outcome.series) width_ += series.width;
}

bool Sampler::isDue(double time, double next) const {
  return !gauges_.empty() && number_ * interval_ < std::max(time + slack_, time + next - slack_ / 2);
}

void Sampler::read(const Snapshot& now, double time, std::vector<Vec3>& readings) const {
  const double lead = std::abs(time - now.state.time) <= slack_ ? 0 : time - now.state.time;
  for (const Gauge& gauge : gauges_) readings.push_back(gauge.read(now.at(lead)));
}

void Sampler::store(double time, const Vec3* readings) {
  // A run starts where the last one ended. That sample stands, and only series that are new since then are filled in.
  const bool isRepeat = !outcome_.times.empty() && time <= outcome_.times.back() + slack_;
  if (!isRepeat) outcome_.times.push_back(time);
  for (Series& series : outcome_.series) {
    series.values.resize(outcome_.times.size() * series.width, kUndefined);
    double* row = &series.values[series.values.size() - series.width];
    const Vec3 reading = *readings++;
    if (!std::isnan(row[0])) continue;
    for (size_t axis = 0; axis < series.width; ++axis) row[axis] = reading[static_cast<int>(axis)];
  }
}

void Sampler::follow(Stretch& step) {
  const bool withForces = std::ranges::any_of(gauges_, [](const Gauge& gauge) { return gauge.needs.readsContacts(); });
  for (; !gauges_.empty() && timeOf(number_) < step.end - slack_; ++number_) {
    const double time = timeOf(number_);
    checkRoom(static_cast<double>(outcome_.times.size()), width_);
    readings_.clear();
    read(step.at(std::max(time, step.begin), withForces), time, readings_);
    store(time, readings_.data());
  }
}

void Sampler::observe(const Snapshot& now, const Cycle& cycle, double end) {
  if (gauges_.empty()) return;
  for (size_t used = 0; timeOf(number_) <= std::min(cycle.time, end) + slack_; ++number_, used += gauges_.size()) {
    const double time = timeOf(number_);
    checkRoom(static_cast<double>(outcome_.times.size()), width_);
    readings_.clear();
    read(now, time, readings_);
    const double share = (cycle.time - time) / cycle.elapsed;  // of the earlier reading
    for (size_t k = 0; k < gauges_.size() && used < earlier_.size() && cycle.time - time > slack_; ++k) {
      if (isFinite(earlier_[used + k] - readings_[k])) readings_[k] += (earlier_[used + k] - readings_[k]) * share;
    }
    store(time, readings_.data());
  }
  earlier_.clear();
  for (double number = number_; timeOf(number) < std::min(cycle.time + cycle.next, end) - slack_; ++number) {
    checkRoom(number - number_, width_);
    read(now, timeOf(number), earlier_);
  }
}

}  // namespace pawl
