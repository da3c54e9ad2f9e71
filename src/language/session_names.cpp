// The names of items: making them, finding those that no statement made, and explaining those that are missing.

#include <algorithm>
#include <cctype>

#include "base/words.hpp"
#include "language/session.hpp"

namespace pawl {
namespace {

constexpr std::string_view kLastGroup = "LAST_GROUP_NR", kLastSupergroup = "LAST_SUPERGROUP_NR", kEach = "EACH";

/// sonar's O7 and E1, which move on to each new item that is given them.
bool isRegister(std::string_view name) {
  return name.size() > 1 && std::string_view("OoEe").find(name[0]) != std::string_view::npos &&
         std::ranges::all_of(name.substr(1), [](unsigned char c) { return std::isdigit(c) != 0; });
}

bool isInReach(const Name& other, const Name& wanted) {
  return other.owner == wanted.owner || (wanted.dots == 0 && (other.isLocal || other.owner == 0));
}

/// The first name that has the same word and another prefix; empty if there is none.
std::string namesakeElsewhere(const Variables& variables, const Name& wanted) {
  std::string first;
  variables.forEachName([&](const Name& other) {
    if (other.symbol != wanted.symbol || isInReach(other, wanted)) return;
    const std::string spelling = variables.spell(other);
    if (first.empty() || spelling < first) first = spelling;
  });
  return first;
}

/// Its id is kNone if the word has no such value.
Item builtInItem(const Workspace& workspace, std::string_view word) {
  if (sameWord(word, kLastGroup)) return {ItemKind::Group, workspace.group.last};
  if (sameWord(word, kLastSupergroup)) return {ItemKind::Supergroup, workspace.supergroup.last};
  if (sameWord(word, kEach)) return {ItemKind::Each, 0};
  for (uint32_t k = 0; k < builtInNames().size(); ++k) {
    if (sameWord(word, builtInNames()[k])) return {ItemKind::Material, k};
  }
  return {ItemKind::Material, kNone};
}

/// Each selection that is read gets a set of its own, so that a law or a series keeps the bodies that it was given.
Item selectionOf(Session& session) {
  Model& model = session.model;
  if (session.selection == kNone || model.sets[session.selection].isDeleted) {
    std::erase_if(session.selected, [&](BodyId id) { return !model.exists(id); });
    if (session.selected.empty() && session.doubt == Doubt::None)
      throw Error("nothing is selected; use SELECT OBJECT first");
    session.selection = session.subsystems.add(model, "SELECTION");
    model.sets.back().members.assign(session.selected.begin(), session.selected.end());
  }
  return {ItemKind::Supergroup, session.selection};
}

}  // namespace

const std::vector<std::string_view>& builtInNames() {
  static const std::vector<Material> kMaterials = builtInMaterials(unitSystems()[0]);
  static const std::vector<std::string_view> kNames = [] {
    std::vector<std::string_view> names = namesOf(kMaterials);  // first, so that each stands at its material's id
    names.insert(names.end(), {kLastGroup, kLastSupergroup, kEach});
    return names;
  }();
  return kNames;
}

void Session::declare(const Name& name, Place place, Item item) {
  Binding& binding = variables.at(name);
  const bool isVariable = binding.role == Binding::Role::Variable && binding.value.kind != Value::Kind::Unknown;
  if (isVariable || name.isLocal) {
    throw Error(place, "{} is a variable, and variables and items share one set of names; choose another",
                variables.spell(name));
  }
  const bool isTaken = binding.role == Binding::Role::Item && model.exists(binding.value.item) &&
                       !isRegister(program.symbols.spellLastPart(name));
  if (isTaken || clusterOf(name) != nullptr) {
    throw Error(place, "{} {}; {}", variables.spell(name),
                isTaken ? "already exists" : "would be a particle of the cluster of that name",
                variables.context.isMerged() ? "choose another name, or give each merge a NAME of its own"
                                             : "choose another name, or index it, as in ball[i]");
  }
  binding = {Binding::Role::Item, Value(item)};
  subsystems.enrol(model, item, subsystemOf(name));
}

uint32_t Session::subsystemOf(const Name& name) const {
  if (name.owner == variables.context.owner) return variables.context.subsystem;
  if (name.owner == 0) return kNone;
  const Name prefix = variables.prefixOf(name);
  const Binding* binding = variables.find(prefix);
  const bool isSubsystem =
      binding != nullptr && binding->role == Binding::Role::Item && subsystems.isSubsystem(binding->value.item);
  return isSubsystem ? binding->value.item.id : subsystemOf(prefix);
}

std::string Session::spellAsWritten(const Name& name, Place place) const {
  std::string text = variables.spell(name);
  const std::string& word = program.symbols[name.symbol];
  const std::string_view written = place.text().substr(name.dots > 0 ? place.text().rfind('.') + 1 : 0, word.size());
  return sameWord(written, word) ? text.replace(text.rfind('.') + 1, word.size(), written) : text;
}

void Session::checkItem(const Value& value, ItemKinds kinds, std::string_view subject, Place place) const {
  const bool isItem = value.kind == Value::Kind::Item;
  if (value.kind == Value::Kind::Unknown || (isItem && doubt == Doubt::Names)) return;
  if (isItem && value.item.kind == ItemKind::Each && (anyOf(ItemKind::Each) & kinds) == 0 &&
      (anyOf(ItemKind::Body) & kinds) != 0) {
    throw Error(place, "EACH is the body at hand in CREATE FIELD, SUM_OVER and the like; name a body here");
  }
  if (!isItem || (anyOf(value.item.kind) & kinds) == 0) {
    throw Error(place, "for {}, expected {}, found {}", subject, describeKinds(kinds),
                isItem ? describeKinds(anyOf(value.item.kind)) : value.kindName());
  }
  if (!model.exists(value.item)) {
    throw Error(place, "{} has been deleted; use it only before the DELETE, or the COMPOUND that took it in",
                nameOf(value.item));
  }
}

const BodySet* Session::clusterOf(const Name& particle) const {
  if (particle.count == 0) return nullptr;
  Name whole = particle;
  whole.indices[--whole.count] = 0;
  const Binding* binding = variables.find(whole);
  const bool isCluster =
      binding != nullptr && binding->value.kind == Value::Kind::Item && binding->value.item.kind == ItemKind::Cluster;
  return isCluster && model.exists(binding->value.item) ? &model.sets[binding->value.item.id] : nullptr;
}

Value Session::resolve(const Name& name) {
  if (const BodySet* cluster = clusterOf(name)) {
    const int32_t number = name.indices[name.count - 1];
    if (number >= 1 && number <= std::ssize(cluster->members))
      return Value(Item{ItemKind::Body, cluster->members[number - 1]});
    if (number >= 1 && doubt == Doubt::Particles) return {};
  }
  if (doubt == Doubt::Names) return {};
  if (program.symbols[name.symbol] == "SELECTION") return Value(selectionOf(*this));
  if (variables.context.isMerged() && program.symbols[name.symbol] == "ALL")
    return Value(Item{ItemKind::Supergroup, variables.context.merge});
  const Item item = name.isPlain() ? builtInItem(*this, program.symbols[name.symbol]) : Item{ItemKind::Body, kNone};
  return item.id != kNone ? Value(item) : Value(name);
}

/// Throws if the fault in a dotted name lies before its last dot.
void Session::refusePrefix(const Name& name, Place place) const {
  bool isInUse = false;
  variables.forEachName([&](const Name& other) { isInUse |= !other.isLocal && other.owner == name.owner; });
  if (isInUse) return;
  const Name prefix = variables.prefixOf(name);
  const Binding* binding = variables.find(prefix);
  if (binding == nullptr && prefix.dots == 0 && prefix.owner != 0) return;  // it may be one of an outer subsystem
  if (binding == nullptr) refuse(prefix, place);
  if (binding->value.isVector()) {
    throw Error(place, "{} is a vector; expected X, Y, Z or ABS after its dot, found {}", variables.spell(prefix),
                program.symbols[name.symbol]);
  }
}

void Session::refuse(const Name& name, Place place) const {
  if (name.dots > 0) refusePrefix(name, place);
  const std::string spelling = variables.spell(name);
  if (const BodySet* cluster = clusterOf(name)) {
    throw Error(place, "there is no {}; {} has {} particles, counted from 1", spelling, cluster->name,
                cluster->members.size());
  }
  std::vector<std::string_view> words;
  std::optional<std::pair<Name, Name>> namesakes;  // the first and the last with the same word
  variables.forEachName([&](const Name& other) {
    if (!isInReach(other, name)) return;
    if (other.symbol != name.symbol) {
      const std::string& word = program.symbols[other.symbol];
      if (words.empty() || words.back() != word) words.emplace_back(word);
      return;
    }
    if (!namesakes) namesakes = {other, other};
    if (other.indices < namesakes->first.indices) namesakes->first = other;
    if (other.indices > namesakes->second.indices) namesakes->second = other;
  });
  if (namesakes) {
    const std::string first = variables.spell(namesakes->first), last = variables.spell(namesakes->second);
    throw Error(place, "there is no {}; there {}", spelling,
                first == last ? "is only " + first : "are " + first + " to " + last);
  }
  const std::string elsewhere = namesakeElsewhere(variables, name);
  const std::string hint =
      elsewhere.empty() ? suggestion(program.symbols[name.symbol], words) : "; did you mean " + elsewhere + "?";
  throw Error(place, "{} has no value at this point{}", spelling,
              hint.empty() ? "; set or create it before it is used" : hint);
}

}  // namespace pawl
