#pragma once

#include <string>

#include "base/units.hpp"

namespace pawl {

/// One --vary of an optimisation.
class Interval {
 public:
  /// Reads NAME=LOW:HIGH or NAME=LOW:HIGH:log.
  Interval(const std::string& text, const UnitSystem& units);

  const std::string& name() const { return name_; }
  /// From LOW at 0 to HIGH at 1, in the macro's units.
  double at(double share) const;
  /// The same as text for a Case.
  std::string textAt(double share) const;

 private:
  std::string name_;
  const UnitSystem* units_;
  Dimension dimension_;
  double low_, high_;
  bool isLogarithmic_;
};

}  // namespace pawl
