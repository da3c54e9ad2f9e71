#include "language/statement.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "base/words.hpp"
#include "language/statements/families.hpp"

namespace pawl {

std::string Range::describe() const {
  std::string lower = std::isinf(low) ? ""
                      : excludesLow   ? fmt::format("above {:g}", low)
                                      : fmt::format("{:g} or more", low);
  if (std::isinf(high)) return lower;
  return excludesLow ? fmt::format("{} and at most {:g}", lower, high) : fmt::format("from {:g} to {:g}", low, high);
}

Parameter Parameter::otherwise(std::string_view what) const {
  Parameter optional = *this;
  optional.isOptional = true;
  optional.fallback = what;
  return optional;
}

std::string describeKinds(ItemKinds kinds) {
  constexpr std::array<std::string_view, 8> kNames{"a body",   "a cluster",  "a group", "a supergroup",
                                                   "a marker", "a material", "GROUND",  "ALL"};
  std::vector<std::string_view> names;
  for (size_t kind = 0; kind < kNames.size(); ++kind) {
    if (((kinds >> kind) & 1U) != 0) names.push_back(kNames[kind]);
  }
  return alternatives(names);
}

std::string Parameter::describe() const {
  const std::string bounds = range.describe().empty() ? "" : ", " + range.describe();
  switch (type) {
    case Type::Number: return pawl::describe(dimension) + bounds;
    case Type::Whole: return "a whole number" + bounds;
    case Type::Flag: return "TRUE or FALSE";
    case Type::Triple: return "three numbers, each " + pawl::describe(dimension) + bounds;
    case Type::Numeric: return "a number or a vector";
    case Type::Live: return "a live expression";
    case Type::Printed: return "any values";
    case Type::Path: return "a file name in double quotes";
    case Type::Item: return describeKinds(kinds);
    case Type::NewItem:
    case Type::Label: return "a new name";
    case Type::Keyword: return std::string(name);
    default: return alternatives(choices);
  }
}

const Argument* Arguments::option(std::string_view name) const {
  const auto found = std::ranges::find(options, name, [](const Argument& given) { return given.parameter->name; });
  return found != options.end() ? &*found : nullptr;
}

std::optional<double> Arguments::number(std::string_view optionName) const {
  const Argument* given = option(optionName);
  return given != nullptr ? std::optional(given->number()) : std::nullopt;
}

std::string Statement::form() const {
  std::string list;
  for (const Parameter& parameter : positional) {
    const bool repeatsKeyword = list.ends_with(fmt::format(" {}", parameter.name));
    list += fmt::format("{}{}{}", list.empty() ? "" : ", ",
                        !repeatsKeyword                             ? parameter.name
                        : parameter.type == Parameter::Type::Triple ? "x, y, z"
                                                                    : "value",
                        parameter.type == Parameter::Type::Printed ? ", ..." : "");
  }
  if (!options.empty()) list += ", options";
  if (list.empty()) return std::string(name);
  return isBare ? fmt::format("{} {}", name, list) : fmt::format("{} ({})", name, list);
}

const std::vector<Statement>& statements() {
  static const std::vector<Statement> kTable = [] {
    std::vector<Statement> table;
    for (const auto addFamily :
         {addSettingStatements, addBodyStatements, addClusterStatements, addGroupStatements, addPropertyStatements,
          addMoveStatements, addContactStatements, addRunStatements, addReportStatements}) {
      addFamily(table);
    }
    return table;
  }();
  return kTable;
}

}  // namespace pawl
