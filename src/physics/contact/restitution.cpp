#include "physics/contact/restitution.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <numbers>
#include <utility>

#include "physics/contact/normal_force.hpp"

namespace pawl {
namespace {

/// The speed after an impact at unit speed, mass and stiffness, which began `phase` of a step before the first force.
double bounce(ContactModel model, double unloading, Dashpot dashpot, double step, double phase) {
  const auto min = [](double a, double b) { return std::min(a, b); };
  const auto max = [](double a, double b) { return std::max(a, b); };
  double approach = 1, push = 1, peak = 0;
  for (double depth = phase * step; depth > 0 && push > 0; depth += approach * step) {
    const double loading = model == ContactModel::Hertz ? std::sqrt(depth) : 1, stiffness = loading * unloading;
    const double damping = dashpot.scale * (std::sqrt(loading) + dashpot.lead * stiffness * step);
    peak = std::max(peak, depth);
    push = normalForce(stiffness, damping, depth - peak * (1 - 1 / unloading), approach, 1 / step, min, max);
    if (unloading > 1) push = std::min(push, depth);
    approach -= push * step;
  }
  return -approach;
}

Dashpot calibrate(ContactModel model, double restitution) {
  // These leads make the restitution the same at every step from very short to twice the automatic one.
  const double lead = model == ContactModel::Hertz ? 0.08 : 0.29;
  if (restitution >= 1) return {0, lead};

  // The secant method, on logarithms, from the textbook value for a dashpot that may pull.
  const double wanted = std::log(restitution), guess = -2 * wanted / std::hypot(std::numbers::pi, wanted);
  const double unloading = unloadingFor(model, restitution);
  const double step = std::min(0.04, 0.1 * std::sqrt(restitution)) / std::sqrt(unloading);
  const auto miss = [&](double logScale) {
    double sum = 0;
    for (const double phase : {0.125, 0.375, 0.625, 0.875})
      sum += bounce(model, unloading, {std::exp(logScale), lead}, step, phase);
    return std::log(sum / 4) - wanted;
  };
  double x = std::log(guess), xBefore = x + 0.1, y = miss(x), yBefore = miss(xBefore);
  for (int turn = 0; turn < 20 && std::abs(y) > 1e-5; ++turn) {
    xBefore = std::exchange(x, x - std::clamp(y * (x - xBefore) / (y - yBefore), -1.0, 1.0));
    yBefore = std::exchange(y, miss(x));
  }
  return {std::exp(x), lead};
}

}  // namespace

double unloadingFor(ContactModel model, double restitution) {
  constexpr double kSteepest = 16;
  return model == ContactModel::Hysteretic ? std::min(std::pow(restitution, -1.5), kSteepest) : 1;
}

Dashpot dashpotFor(ContactModel model, double restitution) {
  static thread_local std::map<std::pair<ContactModel, double>, Dashpot> known;
  const auto [entry, isNew] = known.try_emplace({model, restitution});
  if (isNew) entry->second = calibrate(model, std::max(restitution, kLeastRestitution));
  return entry->second;
}

}  // namespace pawl
