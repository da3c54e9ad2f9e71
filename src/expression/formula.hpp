#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "base/item.hpp"
#include "base/keeper.hpp"
#include "base/source.hpp"
#include "expression/switchboard.hpp"

namespace pawl {

class Formula;
class Term;

/// What a formula reads. Whoever runs it supplies up to three numbers for each.
struct Sensor {
  enum class Kind : uint8_t {
    Argument,  // index: which
    Time,
    Interval,  // DT
    Cell,      // index: into State::cells
    CellRate,
    CellBend,  // its second derivative
    Quantity,  // index: its row in the table
    Sum,       // these four: of `term`, over the bodies of items[0]
    Mean,
    Least,
    Greatest,
  };

  Kind kind;
  uint32_t index = 0;
  std::array<Item, 3> items{};
  std::shared_ptr<const Formula> term;

  bool operator==(const Sensor&) const = default;
};

/// A smooth function of a few numbers, which a formula calls.
class Routine {
 public:
  /// How it can hide detail between the points at which an integrator looks.
  enum class Detail : uint8_t {
    None,
    Waves,       // as its argument runs on
    NearZero,    // of its first argument
    WithinOne,   // of zero, in its argument
    NearSquare,  // where a square within its argument is zero, or else like the last
  };

  virtual ~Routine() = default;
  virtual double valueAt(const double* arguments) const = 0;
  /// The derivative with respect to one argument. `value` is the call itself.
  virtual Term slope(std::span<const Term> arguments, size_t which, Term value) const = 0;
  virtual Detail detail() const { return Detail::None; }
  /// For an archive: what to load it with, and all else that takes.
  virtual std::string_view kind() const = 0;
  virtual void save(Archive& /*archive*/) const {}
  /// If it has a range that these arguments have left, a message with a remedy; else nothing.
  virtual std::string complaint(const double* /*arguments*/) const { return ""; }
};

using Knots = std::vector<double>;  // ascending

/// A compiled expression: straight-line code on numbers, with no names, vectors, units or branches left in it.
///
/// Every jump and corner comes from one of three operations that tell which piece of its range a number is in. An
/// integrator can hold their answers on a Switchboard, and what is left is smooth.
class Formula {
 public:
  static constexpr size_t kMostOperands = 6;

  enum class Code : uint8_t {
    Constant,  // these three only while it is built
    Input,
    Alias,
    Add,
    Subtract,
    Multiply,
    Divide,
    Negate,
    Root,
    Select,  // operands: condition, if not 0, if 0
    Call,    // index: the routine
    NotNegative,
    Floor,
    Piece,     // index: the knots; it gives how many are not above the operand
    Landmark,  // these two only tell the Switchboard; index: the leeway
    Phase,
  };

  struct Step {
    Code code;
    uint8_t count = 0;
    uint32_t index = 0;
    std::array<uint32_t, kMostOperands> operands{};

    auto operator<=>(const Step&) const = default;
  };

  /// Room for one evaluation: the constants, three numbers for each sensor, and the result of each step.
  class Registers {
   public:
    explicit Registers(const Formula& formula);
    Registers(const Registers&) = delete;
    Registers& operator=(const Registers&) = delete;

    double* ofSensor(size_t k) { return all_ + formula_.constants_.size() + 3 * k; }
    double output(size_t k) const { return all_[formula_.outputs_[k]]; }

   private:
    friend Formula;
    const Formula& formula_;
    std::array<double, 160> few_;
    std::vector<double> many_;
    double* all_ = few_.data();
  };

  /// The same for several evaluations side by side, which then share the cost of decoding each step.
  class Columns {
   public:
    /// Every lane starts as a copy of `shared`.
    Columns(const Registers& shared, size_t width);

    double* ofSensor(size_t k, size_t part) { return &all_[(formula_.constants_.size() + 3 * k + part) * width_]; }
    const double* output(size_t k) const { return &all_[formula_.outputs_[k] * width_]; }

   private:
    friend Formula;
    const Formula& formula_;
    size_t width_;
    std::vector<double> all_;
  };

  /// Why an output is not finite.
  struct Fault {
    Place place;
    std::string reason;
    bool hasLeftRange = false;
  };

  const std::vector<Sensor>& sensors() const { return sensors_; }
  const std::vector<std::shared_ptr<const Knots>>& knots() const { return knots_; }
  size_t outputs() const { return outputs_.size(); }
  const std::vector<std::shared_ptr<const Routine>>& routines() const { return routines_; }
  bool hasSwitches() const;
  /// Has change(sensor) point each of its sensors elsewhere, those within sums too.
  template <class Change>
  void redirect(const Change& change) {
    for (Sensor& sensor : sensors_) {
      change(sensor);
      if (!sensor.term) continue;
      Formula term = *sensor.term;
      term.redirect(change);
      sensor.term = std::make_shared<const Formula>(std::move(term));
    }
  }
  /// Whether this output is 0 whatever the sensors read.
  bool isZero(size_t output) const { return outputs_[output] < constants_.size() && constants_[outputs_[output]] == 0; }

  /// Once the sensors' registers are filled. False if an output is not finite. `board` may be null.
  bool run(Registers& registers, Switchboard* board) const;
  bool run(Columns& columns, size_t lanes, Switchboard* board) const;
  Fault faultIn(const Registers& registers) const;
  /// The first output of a formula that reads nothing but one argument.
  double operator()(double argument, Switchboard* board = nullptr) const;
  void keep(Archive& archive);

 private:
  friend class FormulaBuilder;

  size_t firstStep() const { return constants_.size() + 3 * sensors_.size(); }
  template <class Count>
  bool pass(double* registers, Count width, Count lanes, Switchboard* board) const;
  double pieceOf(const Step& step, double x, Switchboard* board) const;

  std::vector<double> constants_;
  std::vector<Sensor> sensors_;
  std::vector<Step> steps_;
  size_t firstMark_ = 0;  // landmarks and phases come last, as only a Switchboard wants them
  std::vector<uint32_t> outputs_;
  std::vector<std::shared_ptr<const Routine>> routines_;
  std::vector<std::shared_ptr<const Knots>> knots_;
  std::vector<Place> sensorPlaces_, stepPlaces_;
};

inline Formula::Registers::Registers(const Formula& formula) : formula_(formula) {
  if (const size_t size = formula.firstStep() + formula.steps_.size(); size > few_.size()) {
    many_.resize(size);
    all_ = many_.data();
  }
  for (size_t k = 0; k < formula.constants_.size(); ++k) all_[k] = formula.constants_[k];
}

}  // namespace pawl
