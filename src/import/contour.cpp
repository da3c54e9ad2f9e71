#include "import/contour.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/words.hpp"
#include "import/numbers.hpp"
#include "import/rows.hpp"
#include "import/table.hpp"

namespace pawl {
namespace {

std::vector<std::string_view> split(std::string_view text, std::string_view separators) {
  std::vector<std::string_view> parts;
  for (size_t at = 0; (at = text.find_first_not_of(separators, at)) != std::string_view::npos;) {
    parts.push_back(text.substr(at, text.find_first_of(separators, at) - at));
    at += parts.back().size();
  }
  return parts;
}

/// A comma with digits on both sides is a decimal mark, if something else separates the numbers of its line.
std::vector<std::string_view> cellsOf(std::string_view line) {
  std::vector<std::string_view> cells = split(line, " \t;\"");
  for (std::string_view& cell : cells) {
    while (cell.ends_with(',')) cell.remove_suffix(1);
    while (cell.starts_with(',')) cell.remove_prefix(1);
  }
  std::erase(cells, "");
  const bool areNumbers =
      std::ranges::all_of(cells, [](std::string_view cell) { return parseNumber(cell).has_value(); });
  return areNumbers && cells.size() > 1 ? cells : split(line, " \t;\",");
}

struct Entry {
  Place word;
  bool isArc;
  std::vector<double> numbers;

  Piece piece() const {
    const size_t wanted = isArc ? 6 : 4;
    if (numbers.size() != wanted) {
      throw Error(word, "expected {} numbers after this, found {}; give x and y of {}, one point a line", wanted,
                  numbers.size(), isArc ? "the centre, the start and the end" : "the start and the end");
    }
    const auto point = [&](size_t k) { return Vec2{numbers[2 * k], numbers[2 * k + 1]}; };
    try {
      return isArc ? arcBetween(point(0), point(1), point(2)) : Piece{point(0), point(1)};
    } catch (Error& error) {
      error.placeAt(word);
      throw;
    }
  }
};

}  // namespace

Pieces readLinesAndArcs(const Source& source) {
  std::vector<Entry> entries;
  for (const std::string_view line : split(source.text(), "\n")) {
    const std::vector<std::string_view> cells = cellsOf(line.substr(0, std::min(line.find('#'), line.find("--"))));
    for (const std::string_view cell : cells) {
      const std::optional<double> number = parseNumber(cell);
      if (sameWord(cell, "LINE") || sameWord(cell, "ARC")) {
        entries.push_back({placeOf(cell, source), sameWord(cell, "ARC")});
        checkPieceCount(static_cast<double>(entries.size()));
      } else if (entries.empty() && (!number || cells.size() != 2)) {
        break;  // a title
      } else if (entries.empty() || !number || !std::isfinite(*number)) {
        throw Error(placeOf(cell, source), "expected LINE or ARC{}, found {}; correct it, or start a remark with #",
                    entries.empty() ? "" : " or a number", cell);
      } else {
        entries.back().numbers.push_back(*number);
      }
    }
  }
  if (entries.empty()) throw Error(source.at(0), "this file has no LINE or ARC; write each above its points");
  Pieces pieces(entries.size());
  std::ranges::transform(entries, pieces.begin(), &Entry::piece);
  return pieces;
}

std::vector<Vec3> readPolyline(const Source& source, const UnitSystem& units, double unit) {
  const Table table = readTable(source);
  std::vector<size_t> numeric, named;
  for (size_t k = 0; k < table.columns.size(); ++k) {
    if (!std::isnan(table.at(0, k))) numeric.push_back(k);
  }
  for (const std::string_view axis : {"x", "y", "z"}) {
    const Column* column = findByName(table.columns, axis);
    if (column == nullptr) break;
    named.push_back(column - table.columns.data());
  }
  const std::vector<size_t>& chosen = named.size() >= std::min<size_t>(numeric.size(), 3) ? named : numeric;
  if (chosen.size() < 2 || chosen.size() > 3 || table.rows() < 2) {
    throw Error(table.columns[0].place,
                "this table has {} rows and {} columns of numbers; give two points or more, as x, y and z",
                table.rows(), numeric.size());
  }
  checkPieceCount(static_cast<double>(table.rows() - 1));
  std::vector<Vec3> points(table.rows());
  for (int axis = 0; axis < std::ssize(chosen); ++axis) {
    requireNumbers(table, chosen[axis], dimension::kLength);
    const std::optional<Unit>& own = table.columns[chosen[axis]].unit;
    for (size_t row = 0; row < points.size(); ++row) {
      const double number = table.at(row, chosen[axis]);
      points[row][axis] = own ? units.convert(number, *own) : number * unit;
    }
  }
  return points;
}

}  // namespace pawl
