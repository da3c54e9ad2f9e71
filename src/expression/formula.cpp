#include "expression/formula.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace pawl {
namespace {

using Code = Formula::Code;
using Operands = std::array<double, Formula::kMostOperands>;

Operands gather(const Formula::Step& step, const double* registers, size_t width = 1) {
  Operands values;
  for (size_t k = 0; k < step.count; ++k) values[k] = registers[step.operands[k] * width];
  return values;
}

double unlessUndefined(double operand, double value) { return std::isnan(operand) ? operand : value; }

double sideOf(double x, Switchboard* board, const Place& place) {
  return unlessUndefined(x, board != nullptr ? board->sideOf(x, place) : static_cast<double>(x >= 0));
}

}  // namespace

bool Formula::hasSwitches() const {
  return std::ranges::any_of(
      steps_, [](const Step& step) { return step.code >= Code::NotNegative && step.code != Code::Phase; });
}

double Formula::pieceOf(const Step& step, double x, Switchboard* board) const {
  constexpr double kFar = Switchboard::kFar;
  const auto find = [&]() -> Switchboard::Switch {
    const Place& place = stepPlaces_[&step - steps_.data()];
    if (step.code == Code::Floor) {
      const double whole = std::floor(x);
      return {whole, whole, std::max(whole + 1, std::nextafter(x, kFar)), place};
    }
    const Knots& knots = *knots_[step.index];
    const auto above = std::ranges::upper_bound(knots, x);
    return {static_cast<double>(above - knots.begin()), above == knots.begin() ? -kFar : above[-1],
            above == knots.end() ? kFar : *above, place};
  };
  return board != nullptr ? board->modeOf(x, find) : step.code == Code::Floor ? std::floor(x) : find().mode;
}

template <class Count>
bool Formula::pass(double* registers, Count width, Count lanes, Switchboard* board) const {
  double* result = registers + firstStep() * width;
  for (const Step& step : std::span(steps_).first(board != nullptr ? steps_.size() : firstMark_)) {
    const double *a = registers + step.operands[0] * width, *b = registers + step.operands[1] * width;
    const auto each = [&](auto value) {
      for (size_t k = 0; k < lanes; ++k) result[k] = value(k);
    };
    const auto place = [&]() -> const Place& { return stepPlaces_[&step - steps_.data()]; };
    const auto select = [&](size_t k) { return a[k] != 0 ? b[k] : registers[step.operands[2] * width + k]; };
    const auto call = [&](size_t k) {
      return routines_[step.index]->valueAt(step.count == 1 ? a + k : gather(step, registers + k, width).data());
    };
    switch (step.code) {
      case Code::Add: each([&](size_t k) { return a[k] + b[k]; }); break;
      case Code::Subtract: each([&](size_t k) { return a[k] - b[k]; }); break;
      case Code::Multiply: each([&](size_t k) { return a[k] * b[k]; }); break;
      case Code::Divide: each([&](size_t k) { return a[k] / b[k]; }); break;
      case Code::Negate: each([&](size_t k) { return 0 - a[k]; }); break;
      case Code::Root: each([&](size_t k) { return std::sqrt(a[k]); }); break;
      case Code::Select: each([&](size_t k) { return unlessUndefined(a[k], select(k)); }); break;
      case Code::Call: each(call); break;
      case Code::NotNegative: each([&](size_t k) { return sideOf(a[k], board, place()); }); break;
      // NOLINTBEGIN(clang-analyzer-core.CallAndMessage): marks come last, and are taken only with a board
      case Code::Landmark: each([&](size_t k) { return board->landmarkAt(a[k], step.index, place()); }); break;
      case Code::Phase: board->phases.insert(board->phases.end(), a, a + lanes); break;
      // NOLINTEND(clang-analyzer-core.CallAndMessage)
      default: each([&](size_t k) { return unlessUndefined(a[k], pieceOf(step, a[k], board)); }); break;
    }
    result += width;
  }
  bool isFinite = true;
  for (const uint32_t output : outputs_) {
    for (size_t k = 0; k < lanes; ++k) isFinite &= std::isfinite(registers[output * width + k]);
  }
  return isFinite;
}

// A piece may have no continuation to hold on to, as SQRT(MAX(x, 0)) has none below 0. Hence the second pass.

bool Formula::run(Registers& registers, Switchboard* board) const {
  constexpr std::integral_constant<size_t, 1> kOne;
  return pass(registers.all_, kOne, kOne, board) ||
         (board != nullptr && board->isHolding() && pass(registers.all_, kOne, kOne, nullptr));
}

bool Formula::run(Columns& columns, size_t lanes, Switchboard* board) const {
  return pass(columns.all_.data(), columns.width_, lanes, board) ||
         (board != nullptr && board->isHolding() && pass(columns.all_.data(), columns.width_, lanes, nullptr));
}

Formula::Columns::Columns(const Registers& shared, size_t width)
    : formula_(shared.formula_), width_(width), all_((formula_.firstStep() + formula_.steps_.size()) * width) {
  for (size_t k = 0; k < formula_.firstStep(); ++k) std::fill_n(all_.data() + k * width, width, shared.all_[k]);
}

double Formula::operator()(double argument, Switchboard* board) const {
  Registers registers(*this);
  if (!sensors_.empty()) *registers.ofSensor(0) = argument;
  run(registers, board);
  return registers.output(0);
}

Formula::Fault Formula::faultIn(const Registers& registers) const {
  const double* all = registers.all_;
  const auto isBad = [&](uint32_t at) { return !std::isfinite(all[at]); };
  uint32_t at = *std::ranges::find_if(outputs_, isBad);
  while (at >= firstStep()) {
    const Step& step = steps_[at - firstStep()];
    const Place place = stepPlaces_[at - firstStep()];
    std::span<const uint32_t> operands(step.operands.data(), step.count);
    if (step.code == Code::Select && !isBad(operands[0])) operands = operands.subspan(all[operands[0]] != 0 ? 1 : 2, 1);
    if (const auto cause = std::ranges::find_if(operands, isBad); cause != operands.end()) {
      at = *cause;
      continue;
    }
    const Operands values = gather(step, all);
    if (step.code == Code::Divide && values[1] == 0) return {place, "division by zero; guard it with CHOOSE"};
    std::string reason = step.code == Code::Call ? routines_[step.index]->complaint(values.data()) : "";
    if (!reason.empty()) return {place, reason, true};
    for (size_t k = 0; k < step.count; ++k) reason += fmt::format("{}{:.6g}", k > 0 ? " and " : "", values[k]);
    return {place, fmt::format("the result for {} is not a finite number; keep the operands in range", reason)};
  }
  return {at < constants_.size() ? Place{} : sensorPlaces_[(at - constants_.size()) / 3],
          "this has no finite value; check that what it names still exists, and that the motion has not run away"};
}

}  // namespace pawl
