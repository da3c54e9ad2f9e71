// Chebyshev panels, of which the worst is halved until all are good.

#include "expression/quadrature.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <numbers>
#include <utility>
#include <vector>

#include "base/vec3.hpp"

namespace pawl {
namespace {

constexpr size_t kNodes = 16;
using Row = std::array<double, kNodes>;

/// T_k at each node. The nodes themselves are row 1.
const std::array<Row, kNodes>& chebyshev() {
  static const auto kTable = [] {
    std::array<Row, kNodes> table{};
    for (size_t k = 0; k < kNodes; ++k) {
      for (size_t j = 0; j < kNodes; ++j)
        table[k][j] = static_cast<double>(std::cos(std::numbers::pi_v<long double> * k * (2 * j + 1) / (2 * kNodes)));
    }
    return table;
  }();
  return kTable;
}

/// Clenshaw's sum, for t from -1 to 1.
double seriesAt(const Row& series, double t) {
  double next = 0, afterNext = 0;
  for (size_t k = kNodes - 1; k > 0; --k) afterNext = std::exchange(next, series[k] + 2 * t * next - afterNext);
  return series[0] + t * next - afterNext;
}

struct Panel {
  double from, to;
  double area = 0, size = 0;  // of f and of |f|
  double error = 0;
  bool isSettled = false;  // halving it would only stir rounding errors

  double width() const { return to - from; }
  double gain() const { return isSettled ? 0 : error; }
};

class Quadrature {
 public:
  Quadrature(const std::function<double(double)>& f, double from, double to) : f_(f), from_(from), to_(to) {}

  double run() const {
    constexpr size_t kMostPanels = 500, kMostStalls = 40;
    std::vector<Panel> panels{measure(from_, to_)};
    double area = 0, size = 0;
    for (size_t stalls = 0;;) {
      double gain = area = size = 0;
      for (const Panel& panel : panels) area += panel.area, size += panel.size, gain += panel.gain();
      if (!std::isfinite(size + gain)) return kUndefined;
      if (gain <= 2e-13 * size || panels.size() == kMostPanels || stalls == kMostStalls) break;
      Panel& worst = *std::ranges::max_element(panels, {}, &Panel::gain);
      const double middle = worst.from + worst.width() / 2;
      Panel left = measure(worst.from, middle), right = measure(middle, worst.to);
      if (std::min(left.error, right.error) > worst.error / 8) {  // as it is with noise
        if (worst.error < 1e-8 * worst.size) left.isSettled = right.isSettled = true;
        ++stalls;
      }
      worst = left;
      panels.push_back(right);
    }
    // Rounding spreads its error over the range, and a pole gathers it in one spot.
    const auto isPole = [&](const Panel& one) { return one.width() < 1e-6 * (to_ - from_) && one.error > 1e-6 * size; };
    return std::ranges::any_of(panels, isPole) ? kUndefined : area;
  }

 private:
  Panel measure(double from, double to) const {
    Panel panel{from, to};
    const double width = panel.width(), grain = grainOf(from, to);
    const double first = std::nextafter(from, to), last = std::nextafter(to, from);
    Row values, series{};
    double variation = 0;
    for (size_t j = 0; j < kNodes; ++j) {
      values[j] = f_(std::min(std::max(from + width * (1 + chebyshev()[1][j]) / 2, first), last));
      panel.size += std::abs(values[j]) * width / kNodes;
      if (j > 0) variation += std::abs(values[j] - values[j - 1]);
    }
    const double level = values[kNodes / 2];  // taken out, so that a constant comes out exactly
    for (size_t k = 0; k < kNodes; ++k) {
      for (size_t j = 0; j < kNodes; ++j) series[k] += (values[j] - level) * chebyshev()[k][j];
      series[k] = k == 0 ? level + series[k] / kNodes : 2 * series[k] / kNodes;
      if (k % 2 == 0) panel.area += width * series[k] / (1 - static_cast<double>(k * k));
    }
    panel.error = width * (std::abs(series[kNodes - 2]) + std::abs(series[kNodes - 1]));

    // A peak at an end may be too narrow for the nodes to see.
    for (double share = 0x1p-11; share >= 0x1p-41 && share * width > 64 * grain; share /= 64) {
      const double reach = share * width;
      if (from == from_) panel.error += reach * std::abs(f_(from + reach) - seriesAt(series, 2 * share - 1));
      if (to == to_) panel.error += reach * std::abs(f_(to - reach) - seriesAt(series, 1 - 2 * share));
    }
    panel.isSettled = panel.error <= 2 * grain * variation || width < 512 * grain;
    return panel;
  }

  const std::function<double(double)>& f_;
  double from_, to_;
};

}  // namespace

double integrateSmooth(const std::function<double(double)>& f, double from, double to) {
  if (to - from > 4 * grainOf(from, to)) return Quadrature(f, from, to).run();
  const double y = f(from + (to - from) / 2);  // which may round to a singular end
  return std::isinf(y) ? 0 : y * (to - from);
}

double grainOf(double from, double to) {
  using Limits = std::numeric_limits<double>;
  return std::max(Limits::epsilon() * std::max(std::abs(from), std::abs(to)), Limits::min());
}

}  // namespace pawl
