#include "solver/adaptive/error_norm.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace pawl {
namespace {

using Kind = Equations::Group::Kind;

constexpr double kOfOneStep = 0.02;  // of the tolerance, since the errors of many steps add up
constexpr double kOfPeak = 0.01;     // a motion that has died down need not be followed to as many digits
constexpr double kOfOthers = 1e-6;   // nor one that is as nothing beside the others of its kind
constexpr double kWobbles = 30;      // a speed counts for at most this many times its curve within a step,
constexpr double kOfDrift = 1e-6;    // so that a vibration is followed however fast the whole is moving
constexpr double kRounding = 4e-15;
constexpr double kNothing = 1e-12;  // in the macro's units

double lengthOf(const Equations::Group& group, auto component) {
  double sum = 0;
  for (uint32_t i = group.begin; i < group.begin + group.size; ++i) sum += square(component(i));
  return std::sqrt(sum);
}

}  // namespace

ErrorNorm::ErrorNorm(const Equations& equations, const RunOrder& order, std::span<const double> start)
    : equations_(equations),
      tolerance_(std::max(kOfOneStep * order.tolerance, kRounding)),
      shortest_(1e-6 * order.duration),
      extents_(equations.extents()),
      origin_(start.size()),
      sizes_(equations.groups().size()),
      peaks_(sizes_) {
  for (const Equations::Group& group : equations.groups()) {
    if (group.kind == Kind::Position || group.kind == Kind::Attitude)
      std::copy_n(&start[group.begin], group.size, &origin_[group.begin]);
  }
}

double ErrorNorm::of(const RungeKutta& step, double length, std::span<const double> reached) {
  const std::vector<Equations::Group>& groups = equations_.groups();
  std::array<double, static_cast<size_t>(Kind::Kinds)> largest{};
  for (size_t k = 0; k < groups.size(); ++k) {
    sizes_[k] = std::max(lengthOf(groups[k], [&](uint32_t i) { return reached[i] - origin_[i]; }),
                         lengthOf(groups[k], [&](uint32_t i) { return step.start[i] - origin_[i]; }));
    if (groups[k].kind == Kind::Velocity || groups[k].kind == Kind::Spin) {
      const double wobble =
          lengthOf(groups[k], [&](uint32_t i) { return step.end[i] - step.start[i] - length * step.startSlope()[i]; });
      const double noise = square(0.01 * shortest_ / length);  // the time is rounded too coarsely for so short a step
      sizes_[k] = std::min(sizes_[k], kWobbles * wobble + (kOfDrift + noise) * sizes_[k]);
    }
    if (groups[k].kind == Kind::Position) {
      double& extent = extents_[groups[k].owner];
      extent = std::max(extent, lengthOf(groups[k], [&](uint32_t i) { return step.start[i]; }));
    }
    double& ofKind = largest[static_cast<size_t>(groups[k].kind)];
    if (groups[k].kind != Kind::Cell) ofKind = std::max({ofKind, sizes_[k], peaks_[k]});
  }
  const double perStep = 1 / std::max(length, shortest_);
  const auto floorOf = [&](const Equations::Group& group) {  // no step can be judged more finely than it is rounded
    if (group.kind == Kind::Cell) return kNothing * tolerance_;
    const double size = group.kind <= Kind::Velocity ? std::max(extents_[group.owner], kNothing) : 25;
    return kRounding * size * (group.kind == Kind::Velocity || group.kind == Kind::Spin ? perStep : 1);
  };

  double most = 0;
  for (size_t k = 0; k < groups.size(); ++k) {
    const auto kind = static_cast<size_t>(groups[k].kind);
    const double fifth = lengthOf(groups[k], [&](uint32_t i) { return step.fifthOrderError[i]; });
    const double third = lengthOf(groups[k], [&](uint32_t i) { return step.thirdOrderError[i]; });
    const double beyond = reached.data() == step.end.data()
                              ? 0
                              : lengthOf(groups[k], [&](uint32_t i) { return step.end[i] - reached[i]; });
    const double error =
        1e-12 * beyond + (fifth == 0 ? 0 : fifth * (fifth / std::sqrt(square(fifth) + square(0.1 * third))));
    const double share =
        error / (tolerance_ * (sizes_[k] + kOfPeak * peaks_[k] + kOfOthers * largest[kind]) + floorOf(groups[k]));
    if (share <= most && std::isfinite(sizes_[k])) continue;
    most = share, worst_ = k;
    if (!std::isfinite(share + sizes_[k])) return std::numeric_limits<double>::infinity();
  }
  return most;
}

void ErrorNorm::accept() {
  for (size_t k = 0; k < sizes_.size(); ++k) peaks_[k] = std::max(peaks_[k], sizes_[k]);
}

}  // namespace pawl
