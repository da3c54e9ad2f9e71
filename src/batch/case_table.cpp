#include "batch/case_table.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "base/words.hpp"
#include "batch/value_text.hpp"
#include "import/heading.hpp"
#include "import/numbers.hpp"
#include "import/rows.hpp"

namespace pawl {
namespace {

/// A parameter's own name counts before what looks like a unit in it, as in `gap_mm`.
Column columnOf(std::string_view heading, std::string_view unitCell, CaseRunner& runner) {
  if (!runner.hasParameter(std::string(heading))) return readHeading(heading, unitCell);
  const Column units = readHeading("", unitCell);
  return {std::string(heading) + units.name, units.unit, {}};
}

/// Accounts write -3 as (3), and a macro would read that as 3.
bool isLikeDebit(std::string_view cell) {
  return cell.starts_with('(') && cell.ends_with(')') && parseNumber(trimmed(cell.substr(1, cell.size() - 2)));
}

struct Header {
  Row row;
  char separator = ',';
};

/// The cells may all be text, so the header is known by its names: it is the row with the most parameters.
std::optional<Header> findHeader(const Source& source, CaseRunner& runner) {
  constexpr int kMostTitles = 200;
  const auto isParameter = [&](std::string_view cell) { return runner.hasParameter(columnOf(cell, {}, runner).name); };
  std::optional<Header> header;
  std::pair<ptrdiff_t, bool> best{0, true};
  for (const char separator : {';', '\t', ',', ' '}) {
    RowReader rows(source.text(), separator);
    Row row;
    for (int count = 0; count < kMostTitles && rows.next(row); ++count) {
      const ptrdiff_t named = std::ranges::count_if(row.cells, isParameter);
      const bool isPure = std::cmp_equal(named, row.width());
      if (!isPure && (row.isComment || separator == ' ')) continue;  // prose may well mention a parameter
      if (const std::pair merit{named, !row.isComment}; merit > best) best = merit, header = {row, separator};
    }
  }
  return header;
}

class CaseTable {
 public:
  CaseTable(const std::filesystem::path& path, CaseRunner& runner)
      : source_(path.string(), readTextFile(runner.program().inputs->locate(path))), units_(runner.program().units) {
    const std::optional<Header> header = findHeader(source_, runner);
    if (!header) throw Error(source_.at(0), "no row names a PARAMETER of the macro; head each column with one's name");
    separator_ = header->separator, width_ = header->row.width(), headerCells_ = header->row.cells.size();
    const Place heading = placeOf(header->row.text, source_);
    RowReader rows(std::string_view(source_.text()).substr(heading.offset + heading.length), separator_);
    for (Row row; rows.next(row);) {
      if (!row.isComment) rowOffsets_.push_back(placeOf(row.text, source_).offset);
    }
    takeColumns(header->row, runner);
    if (rowOffsets_.empty()) throw Error(heading, "the table has no cases; add a row for each below this");

    NumberReader numbers(separator_ == ';' && width_ > 1 ? ',' : '.');
    for (size_t index = 0; index < size(); ++index) check(rowAt(index), numbers, runner);
    numbers.finish();
  }

  size_t size() const { return rowOffsets_.size(); }

  void fill(uint64_t index, Case& values) const {
    const Row row = rowAt(index);
    for (size_t k = 0; k < fields_.size(); ++k) values[k] = textOf(row.cells[fields_[k].cell], fields_[k]);
  }

 private:
  struct Field {
    Column column;
    size_t cell;
    bool isText;
  };

  Row rowAt(size_t index) const {
    Row row;
    RowReader(std::string_view(source_.text()).substr(rowOffsets_[index]), separator_).next(row);
    return row;
  }

  static bool isRowOfUnits(const Row& row, const Row& header, CaseRunner& runner) {
    const auto isUnit = [](std::string_view cell) { return !parseNumber(cell) && readHeading("", cell).unit; };
    bool hasUnit = false;
    for (size_t k = 0; k < std::min(row.width(), header.width()); ++k) {
      const std::string name = columnOf(header.cells[k], {}, runner).name;
      if (!runner.hasParameter(name) || runner.takesText(name)) continue;
      if (!isUnit(row.cells[k]) && !row.cells[k].empty() && row.cells[k] != "-") return false;
      hasUnit |= isUnit(row.cells[k]);
    }
    return hasUnit;
  }

  void takeColumns(const Row& header, CaseRunner& runner) {
    Row units;
    if (size() > 0 && isRowOfUnits(rowAt(0), header, runner)) units = rowAt(0), rowOffsets_.erase(rowOffsets_.begin());
    units.cells.resize(width_);
    for (size_t k = 0; k < width_; ++k) {
      const std::string heading(header.cells[k]);
      if (heading.empty() || (sameWord(heading, "case") && !runner.hasParameter(heading))) continue;
      Column column = columnOf(heading, units.cells[k], runner);
      column.place = placeOf(header.cells[k], source_);
      try {
        if (!runner.hasParameter(column.name)) requireKnownUnit(column);
        runner.vary(column.name, "--table");
      } catch (Error& error) {
        error.placeAt(column.place);
        if (!runner.hasParameter(std::string(bareName(heading))))
          error.addNote(column.place, "a column with an empty heading is skipped");
        throw;
      }
      fields_.push_back({column, k, runner.takesText(column.name)});
    }
  }

  void check(const Row& row, NumberReader& numbers, CaseRunner& runner) const {
    if (row.cells.size() <= fields_.back().cell || (row.width() > width_ && row.cells.size() > headerCells_)) {
      throw Error(placeOf(row.text, source_),
                  "this row has {} value{}, but the header has {}; correct it, or start the line with # to skip it",
                  row.width(), row.width() == 1 ? "" : "s", width_);
    }
    for (const Field& field : fields_) {
      const Place cell = placeOf(row.cells[field.cell], source_);
      if (field.isText || numbers.read(cell)) continue;
      if (cell.length == 0) throw Error(cell, "a value is missing here; fill it in or delete the row");
      if (const std::string_view text = cell.text(); isLikeDebit(text))
        throw Error(cell, "{} may mean a negative number; write it with its sign, and without brackets", text);
      std::optional<Value> value;
      if (!field.column.unit)
        ErrorList().attempt([&] { value = runner.valueOf(field.column.name, std::string(cell.text())); });
      if (!value || !value->isNumeric()) {
        throw Error(cell, "\"{:.40}\" is no value for {}; write a number{}", cell.text(), field.column.name,
                    field.column.unit ? ", as the column has the unit" : ", or a constant such as 5[mm] or (0, 0, 1)");
      }
    }
  }

  std::string textOf(std::string_view cell, const Field& field) const {
    const std::optional<double> number = field.isText ? std::nullopt : parseNumber(cell);
    if (const std::optional<Unit>& unit = field.column.unit; number && unit)
      return settingText(units_->convert(*number, *unit), unit->dimension, *units_);
    if (number) return fmt::format("{}", *number);
    std::string text(cell);
    const bool isQuoted = *(cell.data() - 1) == '"';
    for (size_t at = text.find("\"\""); isQuoted && at != std::string::npos; at = text.find("\"\"", at + 1))
      text.erase(at, 1);
    return text;
  }

  Source source_;
  const UnitSystem* units_;
  char separator_;
  size_t width_, headerCells_;  // without and with the empty headings at the end
  std::vector<Field> fields_;
  std::vector<uint32_t> rowOffsets_;
};

}  // namespace

Axis readCaseTable(const std::filesystem::path& path, CaseRunner& runner) {
  const auto table = std::make_shared<const CaseTable>(path, runner);
  std::vector<size_t> places(runner.names().size());
  std::iota(places.begin(), places.end(), 0);
  return {table->size(), places, [table](uint64_t index, Case& values) { table->fill(index, values); }};
}

}  // namespace pawl
