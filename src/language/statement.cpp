#include "language/statement.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "base/words.hpp"
#include "language/statements/drawings.hpp"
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

Parameter Parameter::live() const {
  Parameter varying = *this;
  varying.mayVary = true;
  return varying;
}

Parameter Parameter::repeated() const {
  Parameter several = *this;
  several.isRepeated = true;
  return several;
}

std::string describeKinds(ItemKinds kinds) {
  constexpr auto kNames = std::to_array<std::string_view>(
      {"a body", "a cluster", "a group", "a supergroup", "a marker", "a material", "GROUND", "ALL", "EACH",
       "a spring, damper or actuator", "a cylinder", "a rotary spring", "a force", "a curve", "a state",
       "a control system", "an element", "a source or a sink"});
  std::vector<std::string_view> names;
  for (size_t kind = 0; kind < kNames.size(); ++kind) {
    if (((kinds >> kind) & 1U) != 0) names.push_back(kNames[kind]);
  }
  return alternatives(names);
}

std::string Parameter::describe() const {
  const std::string bounds = (range.describe().empty() ? "" : ", " + range.describe()) + (mayVary ? ", live" : "");
  switch (type) {
    case Type::Number: return pawl::describe(dimension) + bounds;
    case Type::Whole: return "a whole number" + bounds;
    case Type::Flag: return "TRUE or FALSE";
    case Type::Triple: return "three numbers, each " + pawl::describe(dimension) + bounds;
    case Type::Numeric: return "a number or a vector";
    case Type::Live: return "a live expression";
    case Type::Any: return "any value";
    case Type::Function:
      return "a function or a curve" + (dimension.isKnown() ? " that gives " + pawl::describe(dimension) : "");
    case Type::Target: return "what is to be set";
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

const Parameter* Statement::parameterAt(size_t k) const {
  const auto certain = std::ranges::find(positional, Parameter::Type::Triple, &Parameter::type) - positional.begin();
  if (std::cmp_less(k, certain)) return &positional[k];
  const size_t group = std::ranges::count(positional, true, &Parameter::isRepeated), first = positional.size() - group;
  return group > 0 && certain == std::ssize(positional) ? &positional[first + (k - first) % group] : nullptr;
}

std::string Statement::form() const {
  std::string list;
  for (const Parameter& parameter : positional) {
    const bool repeatsKeyword = list.ends_with(fmt::format(" {}", parameter.name));
    list += fmt::format("{}{}{}", list.empty() ? "" : ", ",
                        !repeatsKeyword                             ? parameter.name
                        : parameter.type == Parameter::Type::Triple ? "x, y, z"
                                                                    : "value",
                        parameter.isRepeated && &parameter == &positional.back() ? ", ..." : "");
  }
  if (syntax == Syntax::Assignment) return fmt::format("{} {} = {}", name, positional[0].name, positional[1].name);
  if (syntax == Syntax::Equation) return fmt::format("{} ({} = {})", name, positional[0].name, positional[1].name);
  if (syntax == Syntax::Bare) return fmt::format("{} {}{}", name, list, options.empty() ? "" : " (options)");
  if (!options.empty()) list += ", options";
  return list.empty() ? std::string(name) : fmt::format("{} ({})", name, list);
}

const std::vector<Statement>& statements() {
  static const std::vector<Statement> kTable = [] {
    std::vector<Statement> table;
    for (const auto addFamily :
         {addSettingStatements,    addBodyStatements,       addSolidStatements,     addReliefStatement,
          addMeshStatements,       addCompoundStatement,    addClusterStatements,   addFlowStatements,
          addGroupStatements,      addPropertyStatements,   addSelectionStatements, addMoveStatements,
          addCopyStatements,       addReshapingStatements,  addContactStatements,   addNameRuleStatement,
          addForceStatements,      addSpringStatements,     addActuatorStatements,  addCurveStatements,
          addMotionStatements,     addControlStatements,    addRunStatements,       addSavedStateStatements,
          addReportStatements,     addContactLogStatements, addElementStatements,   addElementEditStatements,
          addDrawingFileStatements}) {
      addFamily(table);
    }
    return table;
  }();
  return kTable;
}

}  // namespace pawl
