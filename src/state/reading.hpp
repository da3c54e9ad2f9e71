#pragma once

// Formulas at work on a model.

#include <algorithm>
#include <vector>

#include "state/quantities.hpp"

namespace pawl {

/// One formula's outputs at one instant.
class Reading {
 public:
  /// Fills in the sensors. Those that read EACH are left out unless `each` is a body.
  Reading(const Formula& formula, const Snapshot& now, std::span<const double> arguments = {}, BodyId each = kNone);

  /// Runs the formula. False if an output is not finite.
  bool take() { return formula_.run(registers_, now_.board); }

  double operator[](size_t output) const { return registers_.output(output); }
  Vec3 vector(size_t first = 0) const { return {(*this)[first], (*this)[first + 1], (*this)[first + 2]}; }
  /// A lone output comes as x.
  Vec3 value() const { return formula_.outputs() == 1 ? Vec3{(*this)[0]} : vector(); }

  Formula::Fault fault() const { return formula_.faultIn(registers_); }
  /// Ends the run, after `take` has failed. `fallback` is the place to blame if the fault has none.
  [[noreturn]] void fail(std::string_view subject, Place fallback) const;

 private:
  friend class Readings;
  const Formula& formula_;
  const Snapshot& now_;
  Formula::Registers registers_;
};

/// One formula's outputs for many bodies, each of them as EACH.
class Readings {
 public:
  /// Calls use(id, readings) for each body, in order, where `readings` has that body's outputs. `shared` has the
  /// sensors that do not read EACH. Returns false if an output was not finite.
  template <class Use>
  static bool forEach(std::span<const BodyId> ids, const Reading& shared, Use use) {
    Readings readings(shared, std::min(ids.size(), kWidth));
    bool isFinite = true;
    for (size_t first = 0; first < ids.size(); first += kWidth) {
      const std::span<const BodyId> some = ids.subspan(first, std::min(kWidth, ids.size() - first));
      isFinite &= readings.take(some);
      for (readings.lane_ = 0; readings.lane_ < some.size(); ++readings.lane_) use(some[readings.lane_], readings);
    }
    return isFinite;
  }

  double operator[](size_t output) const { return columns_.output(output)[lane_]; }
  Vec3 vector(size_t first = 0) const { return {(*this)[first], (*this)[first + 1], (*this)[first + 2]}; }

 private:
  static constexpr size_t kWidth = 64;

  Readings(const Reading& shared, size_t width) : shared_(shared), columns_(shared.registers_, width) {}
  bool take(std::span<const BodyId> ids);

  const Reading& shared_;
  Formula::Columns columns_;
  size_t lane_ = 0;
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
