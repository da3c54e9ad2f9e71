#include "expression/formula.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace pawl {
namespace {

using Code = Formula::Code;
using Operands = std::array<double, Formula::kMostOperands>;

Operands gather(const Formula::Step& step, const double* registers) {
  Operands values;
  for (size_t k = 0; k < step.count; ++k) values[k] = registers[step.operands[k]];
  return values;
}

}  // namespace

double Formula::pieceOf(const Step& step, double x, Switchboard* board) const {
  constexpr double kFar = Switchboard::kFar;
  const auto find = [&]() -> Switchboard::Switch {
    const Place* place = &stepPlaces_[&step - steps_.data()];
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

bool Formula::pass(double* registers, Switchboard* board) const {
  double* result = registers + firstStep();
  for (const Step& step : steps_) {
    const double a = registers[step.operands[0]];
    const auto b = [&] { return registers[step.operands[1]]; };
    const auto unlessUndefined = [&](double value) { return std::isnan(a) ? a : value; };
    const auto side = [&](bool isLandmark) {
      return board->sideOf(a, &stepPlaces_[&step - steps_.data()], isLandmark);
    };
    switch (step.code) {
      case Code::Add: *result = a + b(); break;
      case Code::Subtract: *result = a - b(); break;
      case Code::Multiply: *result = a * b(); break;
      case Code::Divide: *result = a / b(); break;
      case Code::Negate: *result = 0 - a; break;
      case Code::Root: *result = std::sqrt(a); break;
      case Code::Select: *result = unlessUndefined(registers[step.operands[a != 0 ? 1 : 2]]); break;
      case Code::Call: *result = routines_[step.index]->valueAt(gather(step, registers).data()); break;
      case Code::NotNegative:
        *result = unlessUndefined(board != nullptr ? side(false) : static_cast<double>(a >= 0));
        break;
      case Code::Landmark: *result = board != nullptr ? side(true) : 0; break;
      case Code::Phase:
        if (board != nullptr) board->phases.push_back(a);
        break;
      default: *result = unlessUndefined(pieceOf(step, a, board)); break;
    }
    ++result;
  }
  return std::ranges::all_of(outputs_, [&](uint32_t output) { return std::isfinite(registers[output]); });
}

bool Formula::run(Registers& registers, Switchboard* board) const {
  // A piece may have no continuation to hold on to, as SQRT(MAX(x, 0)) has none below 0.
  return pass(registers.all_, board) || (board != nullptr && board->isHolding() && pass(registers.all_, nullptr));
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
