#include "import/heading.hpp"

#include <string>

#include "base/error.hpp"
#include "import/rows.hpp"

namespace pawl {
namespace {

std::string_view unbracketed(std::string_view text) {
  const bool isBracketed =
      (text.starts_with('[') && text.ends_with(']')) || (text.starts_with('(') && text.ends_with(')'));
  return isBracketed ? trimmed(text.substr(1, text.size() - 2)) : text;
}

std::string_view unitIn(std::string_view heading) {
  return unbracketed(trimmed(heading.substr(bareName(heading).size())));
}

std::optional<Unit> asUnit(std::string_view text) {
  std::optional<Unit> unit;
  if (!text.empty()) ErrorList().attempt([&] { unit = parseUnit(text); });
  return unit;
}

/// `t / ms`, `t in ms` or `t_ms`, unless that is more likely a name, as `v_m` or `x_min`, or a unit, as `km/h`.
std::optional<Column> withoutBrackets(std::string_view heading) {
  for (const std::string_view joint : {"/", " in ", "_"}) {
    const size_t at = joint == "/" ? heading.find(joint) : heading.rfind(joint);
    if (at == std::string_view::npos) continue;
    const std::string_view name = trimmed(heading.substr(0, at)), rest = trimmed(heading.substr(at + joint.size()));
    if (joint == "/" && name != "t" && !heading.starts_with(fmt::format("{} ", name)) && asUnit(heading)) continue;
    if (joint == "_" && (rest.size() < 2 || rest == "min" || rest == "in")) continue;
    if (const std::optional<Unit> unit = asUnit(rest)) return Column{std::string(name), unit, {}};
  }
  return {};
}

}  // namespace

std::string_view bareName(std::string_view heading) { return trimmed(heading.substr(0, heading.find_first_of("[("))); }

Column readHeading(std::string_view heading, std::string_view unitCell) {
  const std::string_view unit = unitIn(heading).empty() ? unbracketed(unitCell) : unitIn(heading);
  if (const std::optional<Column> found = unit.empty() ? withoutBrackets(heading) : std::nullopt) return *found;
  Column column{std::string(bareName(heading)), {}, {}};
  try {
    if (!unit.empty() && unit != "-") column.unit = parseUnit(unit);
  } catch (const Error&) {
    column.name += fmt::format(" [{}]", unit);
  }
  return column;
}

void requireKnownUnit(const Column& column) {
  try {
    if (const std::string_view unit = unitIn(column.name); !unit.empty()) parseUnit(unit);
  } catch (Error& error) {
    error.placeAt(column.place);
    throw;
  }
}

}  // namespace pawl
