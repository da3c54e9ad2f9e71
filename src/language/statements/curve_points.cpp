#include "language/statements/curve_points.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <numbers>

#include "base/words.hpp"
#include "import/heading.hpp"
#include "import/table.hpp"
#include "language/statements/named_file.hpp"

namespace pawl {
namespace {

using Columns = std::vector<Values>;
using Roles = std::span<const ColumnRole>;
using Kind = ColumnRole::Kind;
using PlaceOfRow = std::function<Place(size_t row)>;

/// Turns a descending table round.
void putInOrder(Columns& columns, const PlaceOfRow& placeOf) {
  const std::vector<double>& x = columns[0].numbers;
  const auto firstStep = std::ranges::adjacent_find(x, std::not_equal_to());
  const bool descends = firstStep != x.end() && firstStep[1] < firstStep[0];
  for (size_t row = 1; row < x.size(); ++row) {
    if (descends ? x[row] > x[row - 1] : x[row] < x[row - 1]) {
      throw Error(placeOf(row), "x {} from {:.12g} to {:.12g} here, out of order; sort the points by increasing x",
                  descends ? "rises" : "falls", x[row - 1], x[row]);
    }
    if (row > 1 && x[row] == x[row - 2])
      throw Error(placeOf(row), "this is the third point at x = {:.12g}; keep one, or two for a jump", x[row]);
  }
  if (!descends) return;
  for (Values& column : columns) std::ranges::reverse(column.numbers);
}

void scale(Values& column, const Value& unit) {
  // 300 / 1000 is the number that 0.3 is, and 300 * 0.001 need not be.
  const double size = unit.number(), parts = std::round(1 / size);
  for (double& number : column.numbers) number = parts > 1 && 1 / parts == size ? number / parts : number * size;
  if (unit.dimension.isKnown()) column.dimension = unit.dimension;
}

/// Applies each column's unit, if it has one, and sorts the rows.
Columns settle(Columns columns, Roles roles, std::span<const std::optional<Value>> units, const PlaceOfRow& placeOf) {
  if (roles[0].kind == Kind::Abscissa) putInOrder(columns, placeOf);
  const auto sizeOf = [&](size_t k) { return units[k].value_or(Value(1)).number(); };
  for (size_t k = 0; k < roles.size(); ++k) {
    if (const std::optional<Value>& unit = units[k]) {
      scale(columns[k], roles[k].kind == Kind::Frequency ? inCycles(*unit) : *unit);
    } else if (roles[k].kind == Kind::Slope && !columns[k].dimension.isKnown()) {
      scale(columns[k], Value(sizeOf(1) / sizeOf(0)));
    }
  }
  return columns;
}

Columns typedColumns(const Arguments& given, Roles roles) {
  const std::span typed = std::span(given.positional).subspan(2);
  Columns columns(roles.size());
  std::vector<std::optional<Value>> units(roles.size());
  for (size_t at = 0; at < typed.size(); ++at) {
    const size_t k = at % roles.size();
    const Value value = roles[k].kind == Kind::Frequency ? inCycles(typed[at].value) : typed[at].value;
    if (const Argument* unit = given.option(roles[k].unit)) {
      if (value.dimension.isKnown())
        throw Error(typed[at].place(), "this has a unit, and {} gives it another; keep one", roles[k].unit);
      units[k] = unit->value;
    }
    columns[k].dimension = common(columns[k].dimension, value.dimension, typed[at].place());
    columns[k].numbers.push_back(value.number());
  }
  return settle(std::move(columns), roles, units, [&](size_t row) { return typed[row * roles.size()].place(); });
}

size_t columnNamed(const Table& table, const Argument& choice) {
  const size_t count = table.columns.size();
  if (choice.value.kind != Value::Kind::Text) {
    const double number = choice.value.isNumber() ? choice.number() : 0;
    if (number >= 1 && number <= static_cast<double>(count) && number == std::floor(number))
      return static_cast<size_t>(number) - 1;
    throw Error(choice.place(), "expected a column's heading in double quotes, or its number from 1 to {}", count);
  }
  const std::string_view wanted = choice.value.text.text();
  std::vector<std::string_view> headings;
  std::vector<size_t> found;
  for (size_t k = 0; k < count; ++k) {
    const Column& column = table.columns[k];
    if (column.name.empty()) continue;
    headings.push_back(bareName(column.name));
    if (sameWord(wanted, headings.back()) || sameWord(wanted, column.place.text())) found.push_back(k);
  }
  if (found.size() == 1) return found[0];
  if (found.size() > 1)
    throw Error(choice.place(), "{} columns have this heading; give a number instead", found.size());
  if (headings.empty()) throw Error(choice.place(), "the table has no header; give the column's number instead");
  throw Error(choice.place(), "the table has no column {}; expected {}", wanted, alternatives(headings));
}

bool isBlank(const Table& table, size_t column) {
  return std::isnan(table.at(0, column)) && table.columns[column].place.length == 0;
}

/// Left to itself, a role takes the first column that is free. Only the first role may do so among spare ones.
std::vector<size_t> chooseColumns(const Table& table, const Arguments& given, Roles roles) {
  const size_t count = table.columns.size();
  const Place top = table.columns[0].place;
  size_t numeric = 0;
  for (size_t k = 0; k < count; ++k) numeric += std::isnan(table.at(0, k)) ? 0 : 1;
  std::vector<size_t> chosen(roles.size(), count);
  for (size_t k = 0; k < roles.size(); ++k) {
    if (const Argument* choice = given.option(roles[k].column)) chosen[k] = columnNamed(table, *choice);
  }
  for (size_t k = 0, next = 0; k < roles.size(); ++k) {
    if (chosen[k] < count) continue;
    if (k > 0 && numeric > roles.size())
      throw Error(top, "the table has {} columns of numbers; choose one with {}", numeric, roles[k].column);
    while (next < count && (std::ranges::count(chosen, next) > 0 || isBlank(table, next))) ++next;
    if (next == count) {
      throw Error(top,
                  "the curve needs {} columns, and the table has fewer; separate them by commas, semicolons or tabs",
                  roles.size());
    }
    chosen[k] = next;
  }
  return chosen;
}

/// An option stands in for a unit that the header leaves out, or that pawl does not know, such as V.
std::optional<Value> unitOf(const Column& column, const UnitSystem& units, const Arguments& given,
                            std::string_view optionName) {
  const Argument* option = given.option(optionName);
  if (!column.unit) {
    if (option != nullptr) return option->value;
    try {
      requireKnownUnit(column);
    } catch (Error& error) {
      error.addNote(given.place, fmt::format("to take the numbers as they are, give {} = 1", optionName));
      throw;
    }
    return {};
  }
  const Value stated(units.convert(1, *column.unit), column.unit->dimension);
  if (option != nullptr &&
      (clash(stated.dimension, option->value.dimension) || std::abs(option->number() / stated.number() - 1) > 1e-9)) {
    throw Error(column.place, "this column states its unit, and {} gives another; keep one", optionName);
  }
  return stated;
}

Columns fileColumns(const Source& source, const UnitSystem& system, const Arguments& given, Roles roles) {
  const Table table = readTable(source);
  const std::vector<size_t> chosen = chooseColumns(table, given, roles);
  Columns columns(roles.size());
  std::vector<std::optional<Value>> units;
  for (size_t k = 0; k < roles.size(); ++k) {
    requireNumbers(table, chosen[k]);
    units.push_back(unitOf(table.columns[chosen[k]], system, given, roles[k].unit));
    columns[k].numbers.resize(table.rows());
    for (size_t row = 0; row < table.rows(); ++row) columns[k].numbers[row] = table.at(row, chosen[k]);
  }
  return settle(std::move(columns), roles, units, [&](size_t row) { return source.at(table.rowOffsets[row]); });
}

/// Null in a rehearsal.
const Series* seriesNamed(Session& session, const Argument& label) {
  for (std::optional<Name> tried = label.value.name; tried; tried = session.variables.outward(*tried)) {
    const std::string name = lowerCase(session.variables.spell(*tried));
    if (!session.series.contains(name)) continue;
    if (session.isRehearsal()) return nullptr;
    const Series& series = *findByName(session.output->outcome.series, name);
    if (series.width == 1) return &series;
    throw Error(label.place(), "{} is a series of vectors; RECORD one component, as in POSITION.X(ball)", series.name);
  }
  const std::string name = session.spell(label);
  const std::string hint =
      suggestion(name, std::vector<std::string_view>(session.series.begin(), session.series.end()));
  throw Error(label.place(), "there is no series named {}{}", name,
              hint.empty() ? "; make it with RECORD before a RUN" : hint);
}

std::optional<Columns> recordedColumns(Session& session, const Argument& ordinate, const Argument* abscissa) {
  const Series *y = seriesNamed(session, ordinate),
               *x = abscissa != nullptr ? seriesNamed(session, *abscissa) : nullptr;
  if (session.isRehearsal() || y == nullptr) return {};
  const auto dimensionOf = [](const Series& series) {
    return series.units.empty() ? dimension::kBare : parseUnit(series.units).dimension;
  };
  Columns columns{{{}, x != nullptr ? dimensionOf(*x) : dimension::kTime}, {{}, dimensionOf(*y)}};
  const std::vector<double>& along = x != nullptr ? x->values : session.output->outcome.times;
  for (size_t row = 0; row < along.size(); ++row) {
    if (!std::isfinite(along[row] + y->values[row])) continue;
    columns[0].numbers.push_back(along[row]), columns[1].numbers.push_back(y->values[row]);
  }
  if (columns[0].numbers.empty())
    throw Error(ordinate.place(), "{} has no samples yet; put its RECORD before a RUN, and this after it", y->name);
  const Place place = abscissa != nullptr ? abscissa->place() : ordinate.place();
  putInOrder(columns, [place](size_t) { return place; });
  for (Values& column : columns) scale(column, Value(1 / session.toModelUnits(column.dimension)));
  return columns;
}

void refuseIdleOptions(const Arguments& given, bool hasFile, bool hasSeries) {
  for (const Argument& option : given.options) {
    const std::string_view name = option.parameter->name;
    if (name.ends_with("_COLUMN") && !hasFile)
      throw Error(option.place(), "{} picks a column of a file; give FILENAME, or leave it out", name);
    if (name == "OVER" && !hasSeries) throw Error(option.place(), "OVER goes with SERIES; give both, or neither");
    if (name.ends_with("_UNIT") && hasSeries)
      throw Error(option.place(), "a series has its own units; leave {} out", name);
  }
}

}  // namespace

std::optional<Columns> readColumns(Session& session, const Arguments& given, Roles roles) {
  const Argument *file = given.option("FILENAME"), *series = given.option("SERIES");
  const std::array sources{given.positional.size() > 2, file != nullptr, series != nullptr};
  if (const auto count = std::ranges::count(sources, true); count != 1) {
    throw Error("this curve has {}; type its numbers, or else give {}", count == 0 ? "no points" : "two sets of points",
                roles.size() == 2 ? "FILENAME or SERIES" : "FILENAME");
  }
  refuseIdleOptions(given, file != nullptr, series != nullptr);
  if (series != nullptr) return recordedColumns(session, *series, given.option("OVER"));
  if (file == nullptr) return typedColumns(given, roles);
  return readNamedFile(session, *file, given.place, [&](const Source& source) {
    return fileColumns(source, session.variables.system(session.variables.context.units), given, roles);
  });
}

Value inCycles(const Value& frequency) {
  if (!frequency.dimension.isKnown()) return frequency;
  Dimension::Halves of = frequency.dimension.halves();
  const bool isAngular = std::exchange(of.angle, 0) > 0;
  return Value(frequency.number() / (isAngular ? 2 * std::numbers::pi : 1), Dimension::ofHalves(of));
}

}  // namespace pawl
