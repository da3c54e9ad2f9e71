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

}  // namespace

std::string_view bareName(std::string_view heading) { return trimmed(heading.substr(0, heading.find_first_of("[("))); }

Column readHeading(std::string_view heading, std::string_view unitCell) {
  const std::string_view unit = unitIn(heading).empty() ? unbracketed(unitCell) : unitIn(heading);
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
