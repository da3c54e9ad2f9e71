#include "language/manual.hpp"

#include <algorithm>
#include <map>

#include "base/words.hpp"
#include "expression/builtins.hpp"
#include "language/expression_compiler.hpp"
#include "language/probes.hpp"
#include "language/statements/properties.hpp"

namespace pawl {
namespace {

const std::vector<std::string> kParameterHeadings{"", "takes", "default", "meaning"};

std::vector<std::string> rowOf(const Parameter& parameter, std::string_view suffix = "") {
  return {std::string(parameter.name).append(suffix), parameter.describe(), std::string(parameter.fallback),
          std::string(parameter.help)};
}

bool isProperty(const Parameter& parameter) {
  return std::ranges::any_of(properties(), [&](const Property& row) {
    return row.parameter.name == parameter.name && row.parameter.help == parameter.help &&
           row.parameter.fallback == parameter.fallback;
  });
}

ManualEntry entryOf(const Statement& statement) {
  ManualEntry entry{
      "Statements", statement.form(), {std::string(statement.name)}, std::string(statement.help), kParameterHeadings};
  if (const size_t space = statement.name.find(' '); space != std::string_view::npos) {
    entry.words.insert(entry.words.end(),
                       {std::string(statement.name.substr(0, space)), std::string(statement.name.substr(space + 1))});
  }
  if (!statement.positional.empty() && isProperty(statement.positional.back())) {  // one entry stands for all its rows
    entry.title = fmt::format("{} ({}, PROPERTY, values)", statement.name, statement.positional[0].name);
    entry.rows = {rowOf(statement.positional[0]), {"PROPERTY", "a body property", "", "Its values follow it."}};
    return entry;
  }
  std::vector<std::string_view> propertyNames;
  for (const Parameter& parameter : statement.positional) {
    entry.words.insert(entry.words.end(), parameter.choices.begin(), parameter.choices.end());
    if (parameter.type == Parameter::Type::Keyword) {
      entry.words.emplace_back(parameter.name);
    } else {
      entry.rows.push_back(rowOf(parameter));
    }
  }
  const bool takesProperties = std::ranges::all_of(statement.options, isProperty);
  for (const Parameter& option : statement.options) {
    if (takesProperties) {
      propertyNames.push_back(option.name);
      continue;
    }
    entry.rows.push_back(rowOf(option, " ="));
    entry.words.emplace_back(option.name);
    entry.words.insert(entry.words.end(), option.choices.begin(), option.choices.end());
  }
  if (!propertyNames.empty())
    entry.text += fmt::format(" An option is one of the body properties {}.", alternatives(propertyNames));
  return entry;
}

ManualEntry flowEntry() {
  std::string reserved;
  for (const std::string_view word : reservedWords()) reserved.append(" ").append(word);
  return {
      "Variables and flow",
      "",
      {"FLOW", "MERGE MODEL", "BEGIN SUBSYSTEM", "END SUBSYSTEM", "RESERVED", "SELECTION"},
      "The reserved words are" + reserved + ".",
      {"", "meaning"},
      {{"PARAMETER name = value", "A variable that --set may override."},
       {"LET name = value",
        "Sets a variable, which may be indexed. In a procedure it is local, unless written LET GLOBAL."},
       {"FUNCTION name(a, b) = expression", "Defines a function, for the whole macro. It hides a built-in one."},
       {"FOR i = a TO b STEP s ... END FOR", "Counts from a up to and including b. STEP is 1 if left out."},
       {"WHILE condition ... END WHILE", "Repeats while the condition is not 0."},
       {"IF condition ... ELSE IF condition ... ELSE ... END IF", "Takes the first clause whose condition is not 0."},
       {"WHEN condition ... END WHEN", "In later runs, carries out its statements each time the condition turns true."},
       {"PROCEDURE name(a, b) ... END PROCEDURE", "Defines a procedure, for the whole macro."},
       {"CALL name(a, b)", "Runs a procedure. An argument that is no variable names an item, or one to create."},
       {"INCLUDE (\"file\")", "Reads another file's statements here. The path is relative to this file."},
       {"BEGIN SUBSYSTEM name ... END SUBSYSTEM",
        "What is made or set inside has a full name such as name.frame, and the name stands for all its bodies."},
       {"MERGE MODEL (\"file\", NAME = name, parameter = value, ...)",
        "Builds another macro's model here, in that file's own units and up to its first RUN. With a NAME it is a "
        "subsystem."},
       {"TRUE, FALSE, PI", "1, 0 and 3.14159..."},
       {"AND, OR, NOT", "Logic on numbers, where anything but 0 is true."},
       {"ALL", "Stands for every body."},
       {"SELECTION", "The bodies that SELECT has chosen, as they are at the statement that names it."},
       {"EACH", "The body at hand, in CREATE FIELD, SUM_OVER and the like."},
       {"GROUND", "The fixed world, at the origin."},
       {"BEGIN SCRIPT name ... END SCRIPT", "Optional, and without effect."}},
      true};
}

ManualEntry propertyEntry() {
  ManualEntry entry{"Body properties",
                    "",
                    {"PROPERTIES"},
                    "Each is an option of CREATE OBJECT, and can be set later by SET PROPERTY.",
                    kParameterHeadings,
                    {},
                    true};
  for (const Property& row : properties()) entry.rows.push_back(rowOf(row.parameter));
  return entry;
}

ManualEntry quantityEntry() {
  ManualEntry entry{
      "Quantities",
      "",
      {"QUANTITIES"},
      "A cluster, a group or a supergroup counts as one thing, and a lone item that is left out means ALL. A vector's "
      "component follows the name or the call: POSITION.X(ball), POSITION(ball).X.",
      {"", "gives", "meaning"},
      {},
      true};
  for (const Probe& row : probes()) {
    if (row.help.empty()) continue;
    const Quantity* quantity = row.quantity;
    const std::string gives =
        quantity == nullptr ? "" : nameOf(quantity->dimension) + (quantity->isVector ? " (vector)" : "");
    entry.rows.push_back({row.name == "TIME" || row.name == "DT" ? std::string(row.name)
                                                                 : fmt::format("{}({})", row.name, row.arguments),
                          gives, std::string(row.help)});
  }
  return entry;
}

ManualEntry functionEntry() {
  ManualEntry entry{"Functions", "", {"FUNCTIONS"}, "Angles are in radians.", {"", "meaning"}, {}, true};
  for (const Builtin& row : builtins())
    entry.rows.push_back({fmt::format("{}({})", row.name, row.arguments), std::string(row.help)});
  return entry;
}

ManualEntry unitEntry() {
  ManualEntry entry{
      "Units",
      "",
      {"UNITS", "UNIT"},
      "A unit follows a number in square brackets, and its letter case counts. Units combine with *, /, ^ and round "
      "brackets: 9.81[m/s^2], 2[N*m].",
      {"", "units"}};
  for (const auto& [name, unit] : namedUnits()) {
    const std::string of = nameOf(unit.dimension);
    if (entry.rows.empty() || entry.rows.back()[0] != of) entry.rows.push_back({of, ""});
    entry.words.emplace_back(name);
    entry.rows.back()[1].append(entry.rows.back()[1].empty() ? "" : " ").append(name);
  }
  return entry;
}

ManualEntry materialEntry() {
  ManualEntry entry{"Materials",
                    "",
                    {"MATERIALS", "MATERIAL"},
                    "Typical values, built in. A macro's own name hides one.",
                    {"", "density in kg/m^3", "Young's modulus in GPa", "Poisson's ratio"},
                    {},
                    true};
  for (const Material& m : builtInMaterials(unitSystems()[0])) {
    entry.rows.push_back({m.name, show(m.density), show(m.youngModulus / 1e9), show(m.poissonRatio)});
  }
  return entry;
}

}  // namespace

std::vector<ManualEntry> manual() {
  std::vector<ManualEntry> entries{flowEntry()};
  for (const Statement& statement : statements()) {
    ManualEntry entry = entryOf(statement);
    if (std::ranges::count(entries, entry.title, &ManualEntry::title) == 0) entries.push_back(std::move(entry));
  }
  entries.insert(entries.end(), {propertyEntry(), quantityEntry(), functionEntry(), unitEntry(), materialEntry()});
  return entries;
}

}  // namespace pawl
