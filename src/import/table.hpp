#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "base/source.hpp"
#include "base/units.hpp"

namespace pawl {

struct Column {
  std::string name;          // empty without a header; a unit that cannot be read stays in it
  std::optional<Unit> unit;  // from `x [mm]`, `x (mm)` or a row of units under the header
  Place place;               // of its heading, or of one of its first cells
};

/// At least one row of numbers. A column that holds only text or nothing is NaN throughout.
struct Table {
  std::vector<Column> columns;
  std::vector<double> values;        // row after row, as written
  std::vector<uint32_t> rowOffsets;  // in the Source

  size_t rows() const { return rowOffsets.size(); }
  double at(size_t row, size_t column) const { return values[row * columns.size() + column]; }
};

/// Reads a table as people and spreadsheets save it. What could be misread is an Error at its place.
Table readTable(const Source& source);

/// Throws unless a column that is to be used holds numbers.
void requireNumbers(const Table& table, size_t column);
/// Also unless any unit that it states is one of `dimension`.
void requireNumbers(const Table& table, size_t column, Dimension dimension);

}  // namespace pawl
