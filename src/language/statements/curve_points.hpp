#pragma once

// The rows of numbers that a curve is made of: typed, in a file, or recorded.

#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "language/statement.hpp"

namespace pawl {

/// What one column stands for, and the options that pick it from a file and give it a unit.
struct ColumnRole {
  enum class Kind : uint8_t { Plain, Abscissa, Slope, Frequency };

  std::string_view column, unit;
  Kind kind = Kind::Plain;
};

/// In the units of the running text.
struct Values {
  std::vector<double> numbers;
  Dimension dimension = dimension::kBare;
};

/// One column for each role, with at least one row. An abscissa comes out ascending, with no number more than twice.
/// Nothing if only the real run can tell.
std::optional<std::vector<Values>> readColumns(Session& session, const Arguments& given,
                                               std::span<const ColumnRole> roles);

/// A frequency in cycles, also if it was given in rad/s or rpm.
Value inCycles(const Value& frequency);

}  // namespace pawl
