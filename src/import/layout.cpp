#include "import/layout.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <optional>
#include <span>
#include <utility>

#include "base/error.hpp"
#include "base/words.hpp"
#include "import/heading.hpp"
#include "import/numbers.hpp"
#include "import/rows.hpp"

namespace pawl {
namespace {

constexpr std::array kSeparators{';', '\t', ',', ' '};

size_t numbersIn(const Row& row) { return row.isComment ? 0 : std::ranges::count_if(row.cells, isMeantAsNumber); }

/// Enough rows to reach well past any titles.
std::vector<Row> topRows(std::string_view text, char separator) {
  constexpr size_t kRows = 200;
  std::vector<Row> rows;
  RowReader reader(text, separator);
  Row row;
  for (size_t plain = 0; plain < kRows && reader.next(row); plain += row.isComment ? 0 : 1) rows.push_back(row);
  return rows;
}

/// Takes a `sep=;` line off the text. Without one, the separator is that which gives the most numbers, and of those
/// the least text.
char takeSeparator(std::string_view& text) {
  const std::string_view line = text.substr(text.starts_with('"') ? 1 : 0, 5);
  if (sameWord(line.substr(0, 4), "sep=") && line.back() != '\n') {
    text.remove_prefix(text.find('\n') + 1);
    return line.back();
  }
  return std::ranges::max(kSeparators, {}, [&](char separator) {
    std::pair<int, int> merit;
    for (const Row& row : topRows(text, separator)) {
      if (numbersIn(row) == 0) continue;
      for (const std::string_view cell : row.cells) parseNumber(cell) ? ++merit.first : --merit.second;
    }
    return merit;
  });
}

bool fits(const Row& header, const Row& data) {
  return header.width() >= data.width() && header.width() <= data.cells.size();
}

/// The row split anew, if some separator makes it read like `x y z r` or `time [s], force [N]` rather than prose.
std::optional<Row> asClearHeader(const Row& row) {
  const auto isTelling = [](std::string_view cell) {
    return (cell.size() == 1 && std::isalpha(static_cast<unsigned char>(cell[0])) != 0) || readHeading(cell).unit;
  };
  for (const char separator : kSeparators) {
    Row split;
    if (RowReader(row.text, separator).next(split) && std::ranges::count_if(split.cells, isTelling) >= 2) return split;
  }
  return {};
}

bool isRowOfUnits(const Row& row) {
  const auto isUnit = [](std::string_view cell) {
    return cell == "-" || (!parseNumber(cell) && readHeading("", cell).unit);
  };
  const auto isValue = [&](std::string_view cell) { return isMeantAsNumber(cell) && cell != "1" && !isUnit(cell); };
  const size_t units = std::ranges::count_if(row.cells, isUnit);
  const size_t filled = row.cells.size() - std::ranges::count(row.cells, "");
  return 2 * units >= filled && std::ranges::none_of(row.cells, isValue);
}

/// The header among the rows `above` a row of `data`: the first clear one, or else the last row of as many words.
std::optional<Row> findHeader(std::span<const Row> above, const Row& data) {
  std::optional<Row> header;
  for (const Row& row : above) {
    if (row.isComment) continue;
    if (header && fits(*header, data) && (asClearHeader(*header) || isRowOfUnits(row))) break;
    if (numbersIn(row) == 0 && (fits(row, data) || asClearHeader(row))) header = row;
  }
  if (header) return header;
  // Programs such as NumPy write the header as a comment, and with any separator.
  for (const Row& row : above) {
    header = row.isComment ? asClearHeader(row) : std::nullopt;
    if (header && fits(*header, data)) return header;
  }
  return {};
}

/// Makes the columns of a header, and takes their row of units off the rows `below` it.
std::vector<Column> takeColumns(const Row& header, std::span<const Row>& below, const Source& source) {
  Row units;
  if (below.size() > 1 && below.front().cells.size() >= header.width() && isRowOfUnits(below.front())) {
    units = below.front();
    below = below.subspan(1);
  }
  units.cells.resize(header.width());
  std::vector<Column> columns;
  for (size_t i = 0; i < header.width(); ++i) {
    columns.push_back(readHeading(header.cells[i], units.cells[i]));
    columns.back().place = placeOf(header.cells[i], source);
  }
  return columns;
}

}  // namespace

Layout findLayout(const Source& source) {
  std::string_view text = source.text();
  Layout layout{takeSeparator(text), {}, {}};
  const std::vector<Row> rows = topRows(text, layout.separator);

  // A title may hold a few numbers and the first row may be faulty, so the header is matched to a typical row.
  size_t most = 0;
  for (const Row& row : rows) most = std::max(most, numbersIn(row));
  const auto typical = std::ranges::find_if(rows, [&](const Row& row) { return 2 * numbersIn(row) > most; });
  if (typical == rows.end()) throw Error(source.at(0), "the file has no rows of numbers; add them, one to a line");

  const Row* first = nullptr;
  if (const std::optional<Row> header = findHeader({rows.begin(), typical}, *typical)) {
    const auto isBelow = [&](const Row& row) { return row.text.data() > header->text.data(); };
    std::span<const Row> below(std::ranges::find_if(rows, isBelow), rows.end());
    layout.columns = takeColumns(*header, below, source);
    first = &below.front();
  } else {
    first = &*std::ranges::find_if(rows, [](const Row& row) { return numbersIn(row) > 0; });
    for (size_t i = 0; i < typical->width(); ++i)
      layout.columns.push_back({"", {}, placeOf(typical->cells[i], source)});
  }
  layout.data = std::string_view(source.text()).substr(source.lineStart(placeOf(first->text, source).line()));
  return layout;
}

}  // namespace pawl
