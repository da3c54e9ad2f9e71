// From a builder's terms to a Formula, with marks wherever an integrator must take care.

#include <bit>
#include <map>

#include "expression/formula_builder.hpp"

namespace pawl {

using Code = Formula::Code;
using Detail = Routine::Detail;

class FormulaBuilder::Emitter {
 public:
  Emitter(const FormulaBuilder& builder, std::span<const Term> outputs)
      : from_(builder), nodes_(builder.nodes_), registers_(nodes_.size()), dependence_(nodes_.size()) {
    const std::vector<bool> isNeeded = builder.neededBy(outputs);
    const auto forEachNeeded = [&](void (Emitter::*visit)(uint32_t)) {
      for (uint32_t node = 0; node < nodes_.size(); ++node) {
        if (isNeeded[node]) (this->*visit)(node);
      }
    };
    for (const Term output : outputs) {
      if (output.isConstant()) formula.constants_.push_back(output.number());
    }
    forEachNeeded(&Emitter::addConstant);
    forEachNeeded(&Emitter::addInput);
    forEachNeeded(&Emitter::addStep);
    formula.firstMark_ = formula.steps_.size();
    for (const auto& [where, leeway] : marks_) emit({where.first, 1, leeway, {where.second}}, where.second);
    uint32_t constant = 0;
    for (const Term output : outputs)
      formula.outputs_.push_back(output.isConstant() ? constant++ : registers_[output.node_]);
  }

  Formula formula;

 private:
  enum class Dependence : uint8_t { None, PlainlyOnTime, Other };

  void addConstant(uint32_t node) {
    if (nodes_[node].code != Code::Constant) return;
    registers_[node] = static_cast<uint32_t>(formula.constants_.size());
    formula.constants_.push_back(std::bit_cast<double>(std::array{nodes_[node].operands[0], nodes_[node].operands[1]}));
  }

  void addInput(uint32_t node) {
    if (nodes_[node].code != Code::Input) return;
    const uint32_t sensor = nodes_[node].index / 3;
    const auto [entry, isNew] = sensorRegisters_.try_emplace(sensor, formula.firstStep());
    if (isNew) formula.sensors_.push_back(from_.sensors_[sensor]), formula.sensorPlaces_.push_back(from_.places_[node]);
    registers_[node] = entry->second + nodes_[node].index % 3;
    dependence_[node] =
        from_.sensors_[sensor].kind == Sensor::Kind::Time ? Dependence::PlainlyOnTime : Dependence::Other;
  }

  void addStep(uint32_t node) {
    const Step& step = nodes_[node];
    if (step.count == 0) return;
    for (size_t k = 0; k < step.count; ++k)
      dependence_[node] = std::max(dependence_[node], dependence_[step.operands[k]]);
    registers_[node] = step.code == Code::Alias ? registers_[step.operands[0]] : emit(step, node);
    const uint32_t first = step.operands[0];
    const Detail detail = detailOf(step);
    if (detail == Detail::Waves) mark(Code::Phase, first);
    const bool isTimed = dependence_[first] == Dependence::PlainlyOnTime;
    if (detail == Detail::NearZero && isTimed) mark(Code::Landmark, first);
    // The leeway spares what dwells near 0, as a speed does in TANH(v / small).
    if (detail == Detail::WithinOne || (detail == Detail::NearSquare && !markSquares(first, 6)))
      mark(Code::Landmark, first, isTimed ? 0 : 1);
    if (step.code == Code::Call && dependence_[node] != Dependence::None) dependence_[node] = Dependence::Other;
  }

  Detail detailOf(const Step& step) const {
    if (step.code == Code::Call) return from_.routines_[step.index]->detail();
    const bool isSquare = step.code == Code::Multiply && unscaled(step.operands[0]) == unscaled(step.operands[1]);
    return isSquare ? Detail::NearZero : Detail::None;
  }

  /// Without its sign and its constant factors.
  uint32_t unscaled(uint32_t node) const {
    const Step& step = nodes_[node];
    const auto isConstant = [&](size_t k) { return dependence_[step.operands[k]] == Dependence::None; };
    if (step.code == Code::Negate || step.code == Code::Alias) return unscaled(step.operands[0]);
    if ((step.code == Code::Multiply || step.code == Code::Divide) && isConstant(1)) return unscaled(step.operands[0]);
    return step.code == Code::Multiply && isConstant(0) ? unscaled(step.operands[1]) : node;
  }

  /// A bell curve peaks where the square in its exponent is zero. False if there is none.
  bool markSquares(uint32_t node, int depth) {
    const Step& step = nodes_[node];
    bool hasAny = detailOf(step) == Detail::NearZero && dependence_[node] != Dependence::None;
    if (hasAny) mark(Code::Landmark, step.operands[0]);
    const bool isLinear = step.code >= Code::Alias && step.code <= Code::Negate && !hasAny;
    for (size_t k = 0; isLinear && depth > 0 && k < step.count; ++k) hasAny |= markSquares(step.operands[k], depth - 1);
    return hasAny;
  }

  void mark(Code code, uint32_t node, uint32_t leeway = 0) {
    if (dependence_[node] != Dependence::None) marks_.try_emplace({code, node}, leeway);
  }

  uint32_t emit(Step step, uint32_t node) {
    for (size_t k = 0; k < step.count; ++k) step.operands[k] = registers_[step.operands[k]];
    if (step.code == Code::Call) step.index = indexIn(formula.routines_, from_.routines_[step.index]);
    if (step.code == Code::Piece) step.index = indexIn(formula.knots_, from_.knots_[step.index]);
    formula.steps_.push_back(step), formula.stepPlaces_.push_back(from_.places_[node]);
    return static_cast<uint32_t>(formula.firstStep() + formula.steps_.size() - 1);
  }

  const FormulaBuilder& from_;
  const std::vector<Step>& nodes_;
  std::vector<uint32_t> registers_;  // by node
  std::vector<Dependence> dependence_;
  std::map<uint32_t, uint32_t> sensorRegisters_;
  std::map<std::pair<Code, uint32_t>, uint32_t> marks_;  // by kind and node: the leeway
};

Formula FormulaBuilder::finish(std::span<const Term> outputs) const { return Emitter(*this, outputs).formula; }

}  // namespace pawl
