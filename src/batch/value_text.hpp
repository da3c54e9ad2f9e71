#pragma once

// The text of values on a command line.

#include <string>
#include <string_view>
#include <vector>

#include "batch/case_runner.hpp"

namespace pawl {

/// Splits at each separator that is outside brackets and quotes, and trims the parts.
std::vector<std::string> splitOutsideBrackets(std::string_view text, char separator);

/// What --set reads as exactly this number of the macro's `units`, with this dimension.
std::string settingText(double number, Dimension of, const UnitSystem& units);

/// The numbers between two ends, as text for --set.
class Span {
 public:
  /// Throws unless both ends are constant numbers that fit together.
  Span(CaseRunner& runner, const std::string& name, const std::string& from, const std::string& to, bool isLogarithmic);

  /// From 0 at the first end to 1 at the second.
  std::string at(long double share) const;
  /// The same for point `index` of a grid. It gives 0.3 rather than 0.30000000000000004.
  std::string onGrid(uint64_t index, uint64_t count) const;

 private:
  double numberAt(long double share) const;
  std::string textOf(double number) const;

  const UnitSystem* units_;
  bool isLogarithmic_;
  double from_, to_;
  std::string unit_;  // such as "[mm]", if both ends have it and the numbers are in it
  Dimension dimension_;
};

}  // namespace pawl
