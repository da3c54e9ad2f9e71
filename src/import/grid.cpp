#include "import/grid.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "geometry/mending/mending.hpp"
#include "import/layout.hpp"
#include "import/numbers.hpp"
#include "import/rows.hpp"
#include "import/table.hpp"

namespace pawl {
namespace {

/// Each quadrilateral is four triangles about the mean of its corners. `points` are row after row.
Mesh meshOfGrid(std::vector<Vec3> points, uint32_t columns, const Source& source) {
  if (columns < 2 || points.size() / columns < 2)
    throw Error(source.at(0), "this grid has no quadrilateral; give it at least two rows of two points");
  Mesh mesh{points};
  for (uint32_t k = 0; k + columns < points.size(); ++k) {
    if ((k + 1) % columns == 0) continue;
    const std::array<uint32_t, 4> c{k, k + 1, k + 1 + columns, k + columns};
    const auto middle = static_cast<uint32_t>(mesh.vertices.size());
    mesh.vertices.push_back((points[c[0]] + points[c[1]] + points[c[2]] + points[c[3]]) / 4);
    for (size_t side = 0; side < 4; ++side) mesh.triangles.push_back({c[side], c[(side + 1) % 4], middle});
  }
  return mesh;
}

/// A table of type 2. An empty cell is NaN.
struct Heights {
  std::vector<double> x, y, z;
  Place firstEmpty;
};

/// Throws unless a coordinate goes on the way that those before it went.
void extend(std::vector<double>& axis, std::optional<double> value, Place cell, char name) {
  if (!value) throw Error(cell, "the {} of a grid line is missing here; give it a number", name);
  if (!axis.empty() && (*value == axis.back() || (axis.size() > 1 && (*value > axis.back()) != (axis[1] > axis[0]))))
    throw Error(cell, "{} must only rise or only fall in a grid of type 2; correct it, or check the type", name);
  axis.push_back(*value);
}

Layout layoutOfHeights(const Source& source) {
  Layout layout = findLayout(source);
  Row row;
  // Only tabs can show an empty cell, but blanks find just as many numbers.
  if (layout.separator == ' ' && RowReader(layout.data, '\t').next(row) && row.width() > 2 &&
      row.text.find(' ') == std::string_view::npos)
    layout.separator = '\t';
  return layout;
}

Heights readHeights(const Source& source) {
  const Layout layout = layoutOfHeights(source);
  NumberReader numbers(layout.separator == ';' ? ',' : '.');
  Heights heights;
  std::vector<Row> rows;
  Row row;
  for (RowReader reader(layout.data, layout.separator); reader.next(row);) {
    if (!row.isComment) rows.push_back(row);
  }
  const auto read = [&](std::string_view cell) { return numbers.read(placeOf(cell, source)); };
  const bool lacksCorner = layout.separator == ' ' && rows.size() > 1 && rows[0].width() + 1 == rows[1].width();
  for (size_t k = lacksCorner ? 0 : 1; k < rows[0].width(); ++k)
    extend(heights.x, read(rows[0].cells[k]), placeOf(rows[0].cells[k], source), 'x');

  const size_t width = heights.x.size() + 1;
  for (Row& line : std::span(rows).subspan(1)) {
    if (line.width() > width || (layout.separator == ' ' && line.width() < width)) {
      throw Error(placeOf(line.text, source), "this row has {} cells, not a y and {} heights; correct it", line.width(),
                  width - 1);
    }
    line.cells.resize(width, line.text.substr(line.text.size()));
    extend(heights.y, read(line.cells[0]), placeOf(line.cells[0], source), 'y');
    for (const std::string_view cell : std::span(line.cells).subspan(1)) {
      heights.z.push_back(read(cell).value_or(kUndefined));
      if (!std::isnan(heights.z.back())) continue;
      if (!cell.empty()) throw Error(placeOf(cell, source), "\"{:.40}\" is not a number; correct it", cell);
      if (heights.firstEmpty.source == nullptr) heights.firstEmpty = placeOf(cell, source);
    }
  }
  numbers.finish();
  return heights;
}

/// If the only heights are in one row and one column, the row's profile is scaled to meet the column in every other
/// row.
void sweepProfile(Heights& heights) {
  const size_t columns = heights.x.size();
  std::vector<double>& z = heights.z;
  std::vector<size_t> inRow(heights.y.size()), inColumn(columns);
  size_t given = 0;
  for (size_t k = 0; k < z.size(); ++k) {
    if (std::abs(z[k]) > 0) ++inRow[k / columns], ++inColumn[k % columns], ++given;
  }
  if (given == 0) return;
  const size_t row = std::ranges::max_element(inRow) - inRow.begin();
  const size_t column = std::ranges::max_element(inColumn) - inColumn.begin();
  const double crossing = z[row * columns + column];
  if (!(std::abs(crossing) > 0) || given != inRow[row] + inColumn[column] - 1) return;
  for (size_t k = 0; k < z.size(); ++k) {
    if (k / columns != row && k % columns != column)
      z[k] = z[row * columns + k % columns] * z[k - k % columns + column] / crossing;
  }
}

}  // namespace

Mesh readPointGrid(const Source& source) {
  const Table table = readTable(source);
  if (table.rows() % 3 != 0) {
    throw Error(source.at(table.rowOffsets.back()),
                "a grid of type 1 has its rows of numbers in threes, for x, y and z, but this has {}; correct it, or "
                "check the type",
                table.rows());
  }
  std::vector<Vec3> points;
  for (size_t row = 0; row < table.rows(); row += 3) {
    for (size_t column = 0; column < table.columns.size(); ++column) {
      const Vec3 point{table.at(row, column), table.at(row + 1, column), table.at(row + 2, column)};
      if (isFinite(point)) points.push_back(point);  // else the column holds labels
    }
  }
  const size_t columns = points.size() / (table.rows() / 3);
  return meshOfGrid(std::move(points), columns, source);
}

Mesh readHeightGrid(const Source& source) {
  Heights heights = readHeights(source);
  sweepProfile(heights);
  if (std::ranges::any_of(heights.z, [](double z) { return std::isnan(z); })) {
    throw Error(
        heights.firstEmpty,
        "heights are missing; fill every cell, or one whole row and one whole column that cross above or below 0");
  }
  std::vector<Vec3> points;
  for (const double y : heights.y) {
    for (const double x : heights.x) points.push_back({x, y, heights.z[points.size()]});
  }
  Mesh mesh = meshOfGrid(std::move(points), heights.x.size(), source);
  if ((heights.x[1] > heights.x[0]) != (heights.y[1] > heights.y[0])) turnOver(mesh);
  return mesh;
}

}  // namespace pawl
