#include "expression/variables.hpp"

#include "base/error.hpp"

namespace pawl {

Variables::Variables(const Symbols& symbols, const UnitSystem& modelUnits)
    : symbols_(&symbols), modelUnits_(&modelUnits), scopes_(1), prefixes_(1) {
  scopes_[0].plain.resize(symbols.size());
}

uint32_t Variables::asOwner(const Name& prefix) {
  if (prefixes_.size() > Name::kMostOwners) {
    throw Error("at most {} different names may stand before a dot; use a cluster for so many", Name::kMostOwners);
  }
  const auto [entry, isNew] = owners_.try_emplace(prefix, prefixes_.size());
  if (isNew) prefixes_.push_back(prefix);
  return entry->second;
}

Name Variables::prefixOf(const Name& name) const {
  Name prefix = prefixes_[name.owner];
  prefix.dots = name.dots > 0 ? name.dots - 1 : 0;
  return prefix;
}

std::optional<Name> Variables::outward(const Name& name) {
  if (name.isLocal || name.owner == 0) return {};
  Name moved = name;
  if (name.dots == 0) {
    moved.owner = prefixes_[name.owner].owner;
    return moved;
  }
  const std::optional<Name> prefix = outward(prefixOf(name));
  if (!prefix) return {};
  moved.owner = asOwner(*prefix);
  return moved;
}

Name Variables::outerTarget(const Name& name) {
  Name fresh = name;
  for (std::optional<Name> tried = name; tried; tried = outward(*tried)) {
    if (find(*tried) != nullptr) return *tried;
    Name head = *tried;
    while (head.dots > 0) head = prefixOf(head);
    if (head.owner == context.fileOwner) fresh = *tried;
  }
  return fresh;
}

std::string Variables::spell(const Name& name) const {
  const std::string last = symbols_->spellLastPart(name);
  return name.isLocal || name.owner == 0 ? last : spell(prefixes_[name.owner]) + '.' + last;
}

UnitsId Variables::idOf(const UnitSystem& units) const {
  return &units == modelUnits_ ? 0 : static_cast<UnitsId>(&units - unitSystems().data() + 1);
}

Value Variables::convert(Value value, UnitsId from, UnitsId to) const {
  if (from != to && value.isNumeric())
    value.vector = value.vector * unitFactor(system(from), system(to), value.dimension);
  return value;
}

}  // namespace pawl
