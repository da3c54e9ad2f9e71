#include "import/particle_list.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <span>
#include <string>
#include <utility>

#include "base/error.hpp"
#include "base/words.hpp"
#include "import/heading.hpp"
#include "import/table.hpp"

namespace pawl {
namespace {

using namespace dimension;

struct Field {
  std::string_view name;
  Dimension dimension;
  std::span<const std::string_view> words;  // with the axis before or after, if the field has one
  std::string_view axis;
};

constexpr auto kCentreWords = std::to_array<std::string_view>({"", "pos", "position", "centre", "center", "coord"});
constexpr auto kVelocityWords = std::to_array<std::string_view>({"v", "vel", "velocity"});
constexpr auto kSpinWords = std::to_array<std::string_view>({"w", "omega", "spin", "angvel", "angularvelocity"});
constexpr auto kRadiusWords = std::to_array<std::string_view>({"r", "rad", "radius"});
constexpr auto kDiameterWords = std::to_array<std::string_view>({"d", "dia", "diam", "diameter"});

/// In the order of a table without a header.
constexpr auto kFields = std::to_array<Field>({{"x", kLength, kCentreWords, "x"},
                                               {"y", kLength, kCentreWords, "y"},
                                               {"z", kLength, kCentreWords, "z"},
                                               {"r", kLength, kRadiusWords, ""},
                                               {"vx", kSpeed, kVelocityWords, "x"},
                                               {"vy", kSpeed, kVelocityWords, "y"},
                                               {"vz", kSpeed, kVelocityWords, "z"},
                                               {"wx", kSpin, kSpinWords, "x"},
                                               {"wy", kSpin, kSpinWords, "y"},
                                               {"wz", kSpin, kSpinWords, "z"},
                                               {"d", kLength, kDiameterWords, ""}});
constexpr size_t kCentre = 0, kRadius = 3, kVelocity = 4, kSpinning = 7, kDiameter = 10;

/// For each field, the column that holds it.
using Columns = std::array<std::optional<size_t>, kFields.size()>;

/// `Velocity X`, `velocity_x` and `velocity.x` are all "velocityx".
std::string keyOf(const Column& column) {
  std::string key = lowerCase(bareName(column.name));
  std::erase_if(key, [](unsigned char c) { return std::ispunct(c) != 0 || std::isspace(c) != 0; });
  return key;
}

bool names(const std::string& key, const Field& field) {
  const std::string axis(field.axis);
  return std::ranges::any_of(field.words, [&](std::string_view word) {
    return key == std::string(word) + axis || key == axis + std::string(word);
  });
}

/// Short names are left out of the comparison, since `fx` is no misspelling of `vx`.
bool resembles(const std::string& key, const Field& field) {
  if (field.name.size() > 1 && key.starts_with(field.name)) return true;
  return key.size() > 2 && std::ranges::any_of(field.words, [&](std::string_view word) {
           const std::string spelling = std::string(word).append(field.axis);
           return spelling.size() > 4 && (field.axis.empty() || key.find(field.axis) != std::string::npos) &&
                  !suggestion(key, std::array<std::string_view, 1>{spelling}).empty();
         });
}

Columns columnsByPosition(const Table& table) {
  const size_t count = table.columns.size();
  if (count != kVelocity && count != kSpinning && count != kDiameter) {
    throw Error(table.columns[0].place,
                "without a header, a row has 4, 7 or 10 values (x y z r vx vy vz wx wy wz), not {}; add a header that "
                "names the columns",
                count);
  }
  Columns columns;
  for (size_t i = 0; i < count; ++i) columns[i] = i;
  return columns;
}

/// An unknown column is ignored, unless it may be meant for a field that has none.
void refuseMisspelling(const Column& unknown, const Columns& columns) {
  const bool hasSize = columns[kRadius] || columns[kDiameter];
  for (size_t i = 0; i < kFields.size(); ++i) {
    const bool isGiven = kFields[i].axis.empty() ? hasSize : columns[i].has_value();
    if (isGiven || !resembles(keyOf(unknown), kFields[i])) continue;
    throw Error(unknown.place, "unknown column {}; name it {} if that is meant, or else something unlike it",
                unknown.name, kFields[i].name);
  }
}

void requireComplete(const Columns& columns, Place header) {
  for (const size_t first : {kCentre, kVelocity, kSpinning}) {
    if (first != kCentre && !columns[first] && !columns[first + 1] && !columns[first + 2]) continue;
    for (size_t i = first; i < first + 3; ++i) {
      if (columns[i]) continue;
      throw Error(header, "the header has no column {}; give all of {}, {} and {}", kFields[i].name,
                  kFields[first].name, kFields[first + 1].name, kFields[first + 2].name);
    }
  }
  if (columns[kRadius] && columns[kDiameter]) throw Error(header, "the header has a radius and a diameter; keep one");
  if (!columns[kRadius] && !columns[kDiameter]) throw Error(header, "the header has no size; add a column r or d");
}

Columns columnsByName(const Table& table) {
  Columns columns;
  std::vector<Column> unknown;
  for (size_t i = 0; i < table.columns.size(); ++i) {
    const Column& column = table.columns[i];
    const auto* field = std::ranges::find_if(kFields, [&](const Field& one) { return names(keyOf(column), one); });
    if (field == kFields.end()) {
      unknown.push_back(column);
    } else if (std::exchange(columns[field - kFields.begin()], i)) {
      throw Error(column.place, "a second column gives {}; keep one", field->name);
    }
  }
  for (const Column& column : unknown) refuseMisspelling(column, columns);
  requireComplete(columns, table.columns[0].place);
  return columns;
}

}  // namespace

std::vector<ListedParticle> readParticles(const Source& source, const UnitSystem& units,
                                          std::optional<double> lengthUnit) {
  const Table table = readTable(source);
  const bool hasHeader = std::ranges::any_of(table.columns, [](const Column& column) { return !column.name.empty(); });
  const Columns columns = hasHeader ? columnsByName(table) : columnsByPosition(table);

  std::array<double, kFields.size()> scales{};
  for (size_t i = 0; i < kFields.size(); ++i) {
    const std::optional<size_t> column = columns[i];
    if (!column) continue;
    requireNumbers(table, *column, kFields[i].dimension);
    const std::optional<Unit> unit = table.columns[*column].unit;
    scales[i] = unit ? units.convert(1, *unit) : kFields[i].dimension == kSpin ? 1 : lengthUnit.value_or(1);
  }

  std::vector<ListedParticle> particles;
  particles.reserve(table.rows());
  for (size_t row = 0; row < table.rows(); ++row) {
    const auto value = [&](size_t field) {
      return columns[field] ? table.at(row, *columns[field]) * scales[field] : 0;
    };
    const auto triple = [&](size_t first) { return Vec3{value(first), value(first + 1), value(first + 2)}; };
    const double radius = value(kRadius) + value(kDiameter) / 2;
    if (radius <= 0) {
      throw Error(source.at(table.rowOffsets[row]), "this particle's radius is {}; make it greater than 0",
                  units.show(radius, kLength));
    }
    particles.push_back({triple(kCentre), radius, triple(kVelocity), triple(kSpinning)});
  }
  return particles;
}

}  // namespace pawl
