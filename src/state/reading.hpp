#pragma once

// Formulas at work on a model.

#include <vector>

#include "state/quantities.hpp"

namespace pawl {

/// One formula's outputs at one instant.
class Reading {
 public:
  /// Fills in the sensors. Those that read EACH are left to takeOf.
  Reading(const Formula& formula, const Snapshot& now, std::span<const double> arguments = {});

  /// Runs the formula. False if an output is not finite.
  bool take() { return formula_.run(registers_, now_.board); }
  /// The same for one body as EACH. The other sensors are not read again.
  bool takeOf(BodyId each);

  double operator[](size_t output) const { return registers_.output(output); }
  Vec3 vector(size_t first = 0) const { return {(*this)[first], (*this)[first + 1], (*this)[first + 2]}; }
  /// A lone output comes as x.
  Vec3 value() const { return formula_.outputs() == 1 ? Vec3{(*this)[0]} : vector(); }

  Formula::Fault fault() const { return formula_.faultIn(registers_); }
  /// Ends the run, after `take` has failed. `fallback` is the place to blame if the fault has none.
  [[noreturn]] void fail(std::string_view subject, Place fallback) const;

 private:
  const Formula& formula_;
  const Snapshot& now_;
  Formula::Registers registers_;
};

/// NaN where it is not defined.
Vec3 valueOf(const Formula& formula, const Snapshot& now, std::span<const double> arguments = {});

/// What must be up to date for some formulas to be right.
struct Needs {
  std::vector<Item> items;  // whose bodies they read
  Reads most = Reads::Motion;
  bool readsAccelerations = false;

  void add(const Formula& formula);
  bool readsContacts() const { return most >= Reads::Contacts; }
};

}  // namespace pawl
