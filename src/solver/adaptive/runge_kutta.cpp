#include "solver/adaptive/runge_kutta.hpp"

#include <utility>

namespace pawl {

using namespace dop853;

RungeKutta::RungeKutta(Equations& equations, Switchboard& board) : equations_(equations), board_(board) {
  for (std::vector<double>* vector : {&start, &end, &fifthOrderError, &thirdOrderError, &between_})
    vector->resize(equations.size());
  slopes_.fill(start), dense_.fill(start);
}

/// sum = base + step * (weights . slopes). The slopes are taken against the first, so that a steady one is exact.
template <size_t kCount>
[[gnu::always_inline]] inline void RungeKutta::combine(const Row& weights, const double* base,
                                                       std::span<double> sum) const {
  std::array<const double*, kCount> slopes{};
  for (size_t k = 0; k < kCount; ++k) slopes[k] = slopes_[k].data();
  const double step = to_ - from_, total = base != nullptr ? kNodes[kCount] : 0;
  for (size_t i = 0; i < sum.size(); ++i) {
    double slope = total * slopes[0][i];
#pragma GCC unroll 16
    for (size_t k = 1; k < kCount; ++k) {
      if (weights[k] != 0) slope += weights[k] * (slopes[k][i] - slopes[0][i]);
    }
    sum[i] = (base != nullptr ? base[i] : 0) + step * slope;
  }
}

template <size_t kStage>
void RungeKutta::stage() {
  combine<kStage>(kMatrix[kStage], start.data(), between_);
  board_.hold();
  equations_.derive(kNodes[kStage] == 1 ? to_ : from_ + kNodes[kStage] * (to_ - from_), between_, slopes_[kStage],
                    &board_);
}

void RungeKutta::attempt(double from, double to) {
  from_ = from, to_ = to, isDense_ = false;
  [&]<size_t... kStage>(std::index_sequence<kStage...>) {
    (stage<kStage + 1>(), ...);
  }(std::make_index_sequence<kEnd - 1>());
  combine<kEnd>(kMatrix[kEnd], start.data(), end);
  combine<kEnd>(kErrorOfOrder5, nullptr, fifthOrderError);
  combine<kEnd>(kErrorOfOrder3, nullptr, thirdOrderError);
}

void RungeKutta::prepareDenseOutput() {
  stage<kEnd + 1>(), stage<kEnd + 2>(), stage<kEnd + 3>();
  for (size_t k = 0; k < dense_.size(); ++k) combine<kStages>(kDense[k], nullptr, dense_[k]);
  isDense_ = true;
}

std::span<const double> RungeKutta::at(double time) {
  if (time == from_ || time == to_) return time == to_ ? end : start;
  if (!isDense_) prepareDenseOutput();
  const double step = to_ - from_, done = (time - from_) / step, left = 1 - done;
  for (size_t i = 0; i < start.size(); ++i) {
    // Hermite's cubic between the ends, and four more terms.
    const double gain = end[i] - start[i], bend = step * slopes_[0][i] - gain;
    const double twist = gain - step * slopes_[kEnd][i] - bend;
    const double more = dense_[0][i] + done * (dense_[1][i] + left * (dense_[2][i] + done * dense_[3][i]));
    between_[i] = start[i] + done * (gain + left * (bend + done * (twist + left * more)));
  }
  return between_;
}

void RungeKutta::accept() {
  start.swap(end);
  slopes_[0].swap(slopes_[kEnd]);
}

}  // namespace pawl
