#include "import/table.hpp"

#include <cmath>
#include <limits>
#include <utility>

#include "base/error.hpp"
#include "import/heading.hpp"
#include "import/layout.hpp"
#include "import/numbers.hpp"
#include "import/rows.hpp"

namespace pawl {
namespace {

Error notANumber(Place cell) {
  if (cell.length == 0) return {cell, "a number is missing here; fill it in or delete the row"};
  return {cell, "\"{:.40}\" is not a number; correct it, or start the line with # to skip it", cell.text()};
}

void requireWidth(const Row& row, const std::vector<Column>& columns, const Source& source) {
  if (row.cells.size() >= columns.size() && row.width() <= columns.size()) return;
  throw Error(placeOf(row.text, source),
              "this row has {} value{}, but line {} has {}; correct it, or start the line with # to skip it",
              row.width(), row.width() == 1 ? "" : "s", columns[0].place.line(), columns.size());
}

}  // namespace

Table readTable(const Source& source) {
  Layout layout = findLayout(source);
  Table table{std::move(layout.columns), {}, {}};
  RowReader rows(layout.data, layout.separator);
  NumberReader numbers(layout.separator == ';' ? ',' : '.');
  Row first;
  for (Row row; rows.next(row);) {
    if (row.isComment) continue;
    requireWidth(row, table.columns, source);
    if (table.rows() == 0) first = row;
    for (size_t column = 0; column < table.columns.size(); ++column) {
      const Place cell = placeOf(row.cells[column], source);
      const std::optional<double> number = numbers.read(cell);
      table.values.push_back(number.value_or(std::numeric_limits<double>::quiet_NaN()));
      const bool startedWithText = std::isnan(table.at(0, column));
      if (number.has_value() == startedWithText) throw notANumber(number ? placeOf(first.cells[column], source) : cell);
    }
    table.rowOffsets.push_back(placeOf(row.text, source).offset);
  }
  numbers.finish();
  return table;
}

void requireNumbers(const Table& table, size_t column) {
  const Column& used = table.columns[column];
  if (std::isnan(table.at(0, column))) {
    throw Error(used.place, "column {} (\"{:.40}\") holds no numbers; give it a plain number in each row", column + 1,
                used.place.text());
  }
}

void requireNumbers(const Table& table, size_t column, Dimension dimension) {
  const Column& used = table.columns[column];
  requireKnownUnit(used);
  requireNumbers(table, column);
  if (used.unit && clash(used.unit->dimension, dimension)) {
    throw Error(used.place, "{} must be {}, but its unit is that of {}; correct the unit", used.name,
                describe(dimension), describe(used.unit->dimension));
  }
}

}  // namespace pawl
