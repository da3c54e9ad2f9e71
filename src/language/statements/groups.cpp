#include "language/session.hpp"
#include "language/statements/families.hpp"

namespace pawl {
namespace {

Workspace::Grouping& groupingOf(Session& session, ItemKind level) {
  return level == ItemKind::Group ? session.group : session.supergroup;
}

const char* wordOf(ItemKind level) { return level == ItemKind::Group ? "GROUP" : "SUPERGROUP"; }

void begin(Session& session, const Arguments& given, ItemKind level) {
  for (const ItemKind inner : {ItemKind::Group, level}) {
    const Workspace::Grouping& open = groupingOf(session, inner);
    if (open.open == kNone) continue;
    throw Error("the {0} of line {1} is still open; close it with END {0}, as only a GROUP nests, in a SUPERGROUP",
                wordOf(inner), open.begunAt.line());
  }
  const auto id = static_cast<uint32_t>(session.model.sets.size());
  if (!given.positional.empty()) session.declare(given[0], {level, id});
  session.model.sets.push_back({given.positional.empty()
                                    ? fmt::format("{} of line {}", wordOf(level), given.place.line())
                                    : session.spell(given[0])});
  groupingOf(session, level) = {id, id, given.place};
}

void end(Session& session, ItemKind level) {
  Workspace::Grouping& grouping = groupingOf(session, level);
  if (grouping.open == kNone) throw Error("this END {0} closes no BEGIN {0}; remove it", wordOf(level));
  grouping.open = kNone;
  if (session.group.open != kNone)
    throw Error("expected END GROUP first, for the group of line {}", session.group.begunAt.line());
}

}  // namespace

Item setNamedBy(const Session& session, const Argument& member, ItemKind level) {
  const Item item = member.item();
  if (item.kind != ItemKind::Body) return item;
  const Traits& traits = session.model.traitsOf(item.id);
  const uint32_t set = level == ItemKind::Group ? traits.group : traits.supergroup;
  if (set != kNone) return {level, set};
  if (level == ItemKind::Group && traits.cluster != kNone) return {ItemKind::Cluster, traits.cluster};
  throw Error(member.place(), "{0} is in no {1}; make it between BEGIN {1} and END {1}", session.model.nameOf(item),
              wordOf(level));
}

void addGroupStatements(std::vector<Statement>& table) {
  using enum Statement::Effect;
  using enum ItemKind;
  const Parameter name = parameter::newItem("Its name.").otherwise("none");
  table.push_back({"BEGIN GROUP",
                   Builds,
                   {name},
                   {},
                   [](Session& session, const Arguments& given) { begin(session, given, Group); },
                   "The bodies and clusters that are made from here on form a group. LAST_GROUP_NR names the latest.",
                   Statement::Syntax::Bare});
  table.push_back({"END GROUP",
                   Builds,
                   {},
                   {},
                   [](Session& session, const Arguments&) { end(session, Group); },
                   "Closes the group."});
  table.push_back(
      {"BEGIN SUPERGROUP",
       Builds,
       {name},
       {},
       [](Session& session, const Arguments& given) { begin(session, given, Supergroup); },
       "The bodies and groups that are made from here on form a supergroup. LAST_SUPERGROUP_NR names the latest.",
       Statement::Syntax::Bare});
  table.push_back({"END SUPERGROUP",
                   Builds,
                   {},
                   {},
                   [](Session& session, const Arguments&) { end(session, Supergroup); },
                   "Closes the supergroup."});
}

}  // namespace pawl
