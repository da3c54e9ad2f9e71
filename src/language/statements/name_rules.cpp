// Interaction rules for bodies whose names fit patterns.

#include "language/session.hpp"
#include "language/statements/families.hpp"

namespace pawl {
namespace {

enum class Touch : uint8_t { True, False, Radial, Axial };

/// In a subsystem, it is for the names within that.
std::string patternOf(const Session& session, const Argument& given) {
  if (given.value.kind != Value::Kind::Text || given.value.text.text().empty()) {
    throw Error(given.place(),
                "expected a pattern in double quotes, such as \"pin*\"; for an item, use SET INTERACTION");
  }
  return session.variables.openPrefix().append(given.value.text.text());
}

void addNameRule(Session& session, const Arguments& given) {
  const auto touch = static_cast<Touch>(given[2].choice());
  session.model.contact.byName.push_back({patternOf(session, given[0]),
                                          patternOf(session, given[1]),
                                          {.interacts = touch != Touch::False,
                                           .direction = touch == Touch::Radial  ? ContactDirection::Radial
                                                        : touch == Touch::Axial ? ContactDirection::Axial
                                                                                : ContactDirection::Any}});
}

}  // namespace

void addNameRuleStatement(std::vector<Statement>& table) {
  using namespace parameter;
  table.push_back(
      {"SET INTERACTION_BY_NAME",
       Statement::Effect::Changes,
       {{"a", Type::Any, "A pattern in double quotes, in which * stands for any text and ? for one character."},
        {"b", Type::Any, "The same, for the other side."},
        choice("touch", {"TRUE", "FALSE", "RADIAL", "AXIAL"},
               "Whether they collide. The last two are as DIRECTION in SET INTERACTION.")},
       {},
       addNameRule,
       "Overrides INTERACTION_MODE for all pairs whose names fit, later ones too. Only a rule for two bodies ranks "
       "higher."});
}

}  // namespace pawl
