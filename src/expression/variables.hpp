#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

#include "base/keeper.hpp"
#include "expression/context.hpp"
#include "expression/value.hpp"

namespace pawl {

/// What a name stands for.
struct Binding {
  enum class Role : uint8_t {
    Unset,
    Variable,
    Item,       // the item's own name
    ReadOuter,  // a local that is not set, and whose word has been read as a global
    Array,      // a local that is set only with indices
  };

  Binding() = default;
  Binding(Role as, const Value& held, UnitsId in = 0) : role(as), units(in), value(held) {}

  Role role = Role::Unset;
  UnitsId units = 0;  // of the text that set it
  Value value;

  bool hasValue() const { return role == Role::Variable || role == Role::Item; }
};

/// Variables and the names of items: the global ones, and those of each procedure that is running.
class Variables {
 public:
  Variables(const Symbols& symbols, const UnitSystem& modelUnits);

  Context context;

  uint16_t depth() const { return static_cast<uint16_t>(scopes_.size() - 1); }
  /// `locals` are the words of the new frame's slots, and must outlive it.
  void enter(std::span<const Symbol> locals, std::vector<Binding> slots) {
    scopes_.push_back({std::move(slots), {}, locals});
  }
  void leave() { scopes_.pop_back(); }

  /// What a global word holds, if it needs no search and no conversion; else null.
  const Value* quick(Symbol symbol) const {
    const Binding& binding = scopes_.front().plain[symbol];
    return context.owner == 0 && binding.units == context.units ? &binding.value : nullptr;
  }
  /// The same for setting a variable that exists.
  Binding* quickVariable(Symbol symbol) {
    Binding& binding = scopes_.front().plain[symbol];
    return quick(symbol) != nullptr && binding.role == Binding::Role::Variable ? &binding : nullptr;
  }
  Binding& local(uint32_t slot) { return scopes_.back().plain[slot]; }

  /// Null if the name has no value.
  const Binding* find(const Name& name) const {
    const Scope& scope = scopes_[depthOf(name)];
    if (name.isPlain()) return scope.plain[slotOf(name)].hasValue() ? &scope.plain[slotOf(name)] : nullptr;
    const auto found = scope.indexed.find(name);
    return found != scope.indexed.end() && found->second.hasValue() ? &found->second : nullptr;
  }

  /// Makes a place for it if there is none.
  Binding& at(const Name& name) {
    Scope& scope = scopes_[depthOf(name)];
    return name.isPlain() ? scope.plain[slotOf(name)] : scope.indexed[name];
  }

  /// A word as a name in the open subsystem.
  Name own(Symbol symbol) const { return {.symbol = symbol, .owner = context.owner}; }
  /// The number that stands for `prefix` as a name's owner.
  uint32_t asOwner(const Name& prefix);
  /// What stands before the last dot of a name that has an owner.
  Name prefixOf(const Name& name) const;
  /// The same words as if written in the enclosing subsystem, which is the next place to look for them.
  std::optional<Name> outward(const Name& name);
  /// What LET GLOBAL sets: the nearest such name that has a value, or else a new one at the top level of the file.
  Name outerTarget(const Name& name);
  /// "bogie[1].wheel[2]".
  std::string spell(const Name& name) const;
  /// "bogie[1].", or nothing if no subsystem is open.
  std::string openPrefix() const { return context.owner == 0 ? "" : spell(prefixes_[context.owner]) + '.'; }

  const UnitSystem& system(UnitsId id) const { return id == 0 ? *modelUnits_ : unitSystems()[id - 1]; }
  UnitsId idOf(const UnitSystem& units) const;
  /// Anything but a number or a vector of a known dimension stays as it is.
  Value convert(Value value, UnitsId from, UnitsId to) const;

  /// Calls visit(name) for each name that has a value here.
  template <class Visit>
  void forEachName(Visit visit) const {
    for (const Scope* scope : {&scopes_.front(), &scopes_.back()}) {
      for (uint32_t slot = 0; slot < scope->plain.size(); ++slot) {
        if (scope->plain[slot].hasValue()) visit(Name{scope->locals.empty() ? slot : scope->locals[slot]});
      }
      for (const auto& [name, binding] : scope->indexed) visit(name);
    }
  }
  /// `locals` are those of each procedure that is running.
  void keep(Archive& archive, std::span<const std::span<const Symbol>> locals);

 private:
  struct Scope {
    std::vector<Binding> plain;
    std::unordered_map<Name, Binding, NameHash> indexed;
    std::span<const Symbol> locals;
  };

  static size_t depthOf(const Name& name) { return name.isLocal ? name.owner : 0; }
  size_t slotOf(const Name& name) const {
    if (!name.isLocal) return name.symbol;
    const std::span<const Symbol> locals = scopes_[name.owner].locals;
    return std::ranges::find(locals, name.symbol) - locals.begin();
  }

  const Symbols* symbols_;
  const UnitSystem* modelUnits_;
  std::vector<Scope> scopes_;
  std::vector<Name> prefixes_;  // by owner; the first is not used
  std::unordered_map<Name, uint32_t, NameHash> owners_;
};

}  // namespace pawl
