#pragma once

#include <string_view>

#include "language/live/lowering.hpp"
#include "language/statement.hpp"
#include "state/quantities.hpp"

namespace pawl {

/// Gives a statement its live arguments as terms: checked against their parameters, and in the model's units.
class LawWriter : public Lowering {
 public:
  LawWriter(Session& owner, const Arguments& given) : Lowering(owner), given_(given) {}

  /// A live number or vector. In a rehearsal it may be NaN.
  Terms terms(const Argument& argument);
  Term number(std::string_view option, Term fallback = 0);
  /// 0 if the option is left out.
  Terms vector(std::string_view option);
  /// The function that an option names, at `x`; 0 if it is left out. The parameter's dimension is that of the result.
  Term function(std::string_view option, Term x, Dimension ofX);
  /// A quantity that is a number, by its name.
  Term measure(std::string_view quantity, Item of) { return builder.read(sensorOf(quantity, {of}))[0]; }
  Term cell(uint32_t index) { return builder.read({Sensor::Kind::Cell, index})[0]; }

  /// Makes `rate` the derivative of a cell. `subject` names it in messages.
  void setRate(uint32_t cell, Term rate, std::string subject);
  /// Faults in the terms that the statement itself makes from now on are blamed on it.
  void resume() { builder.place = given_.place; }

 private:
  const Arguments& given_;
};

/// The integral from `from` to `to` of a function, which writeAt(x) writes. Throws at `place` if that depends
/// on more than x.
Term integralOf(Lowering& lowering, Place place, const std::function<Term(Term x)>& writeAt, Term from, Term to);

/// Throws at `place` if a law reads one of these quantities of `self`, and so depends on its own result.
void refuseLoop(const Formula& law, Item self, std::initializer_list<std::string_view> results, Place place,
                std::string_view remedy);

}  // namespace pawl
