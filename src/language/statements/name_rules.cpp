// Interaction rules for bodies whose names fit patterns.

#include "language/session.hpp"
#include "language/statements/families.hpp"
#include "model/name_patterns.hpp"

namespace pawl {
namespace {

enum class Touch : uint8_t { True, False, Radial, Axial };

/// In a subsystem, it is for the names within that.
std::string patternOf(Session& session, const Argument& given) {
  if (given.value.kind != Value::Kind::Text || given.value.text.text().empty()) {
    throw Error(given.place(),
                "expected a pattern in double quotes, such as \"pin*\"; for an item, use SET INTERACTION");
  }
  std::string pattern = session.variables.openPrefix().append(given.value.text.text());
  session.uncheckedPatterns.emplace(pattern, given.place());
  return pattern;
}

/// An empty cluster counts, as a source may fill it.
bool fitsAny(const Model& model, std::string_view pattern) {
  for (const BodySet& set : model.sets) {
    if (!set.isDeleted && set.particle.cluster != kNone && clusterFits(set, pattern)) return true;
  }
  for (BodyId id = 0; id < model.bodies.size(); ++id) {
    if (model.exists(id) && model.traitsOf(id).cluster == kNone && bodyFits(model, id, pattern)) return true;
  }
  return false;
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

void checkNamePatterns(Session& session) {
  for (const auto& [pattern, place] : std::exchange(session.uncheckedPatterns, {})) {
    if (fitsAny(session.model, pattern)) continue;
    session.warn("patterns", place,
                 fmt::format("no body fits \"{}\" at the start of the run; a pattern must fit the whole name of a body "
                             "or a cluster, so mend it or add a *",
                             pattern));
  }
}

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
