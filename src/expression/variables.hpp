#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <unordered_map>
#include <vector>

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

  Role role = Role::Unset;
  Value value;

  bool hasValue() const { return role == Role::Variable || role == Role::Item; }
};

/// Variables and the names of items: the global ones, and those of each procedure that is running.
class Variables {
 public:
  explicit Variables(size_t symbols) : scopes_(1) { scopes_[0].plain.resize(symbols); }

  uint16_t depth() const { return static_cast<uint16_t>(scopes_.size() - 1); }
  /// `locals` are the words of the new frame's slots, and must outlive it.
  void enter(std::span<const Symbol> locals, std::vector<Binding> slots) {
    scopes_.push_back({std::move(slots), {}, locals});
  }
  void leave() { scopes_.pop_back(); }

  Binding& global(Symbol symbol) { return scopes_.front().plain[symbol]; }
  Binding& local(uint32_t slot) { return scopes_.back().plain[slot]; }

  /// Null if the name has no value.
  const Binding* find(const Name& name) const {
    const Scope& scope = scopes_[name.scope];
    if (name.count == 0) return scope.plain[slotOf(name)].hasValue() ? &scope.plain[slotOf(name)] : nullptr;
    const auto found = scope.indexed.find(name);
    return found != scope.indexed.end() && found->second.hasValue() ? &found->second : nullptr;
  }

  /// Makes a place for it if there is none.
  Binding& at(const Name& name) {
    return name.count > 0 ? scopes_[name.scope].indexed[name] : scopes_[name.scope].plain[slotOf(name)];
  }

  /// Calls visit(name) for each name that has a value here.
  template <class Visit>
  void forEachName(Visit visit) const {
    for (const Scope* scope : {&scopes_.front(), &scopes_.back()}) {
      for (uint32_t slot = 0; slot < scope->plain.size(); ++slot) {
        if (scope->plain[slot].hasValue()) visit(Name{scope->locals.empty() ? slot : scope->locals[slot], 0, 0, {}});
      }
      for (const auto& [name, binding] : scope->indexed) visit(name);
    }
  }

 private:
  struct Scope {
    std::vector<Binding> plain;
    std::unordered_map<Name, Binding, NameHash> indexed;
    std::span<const Symbol> locals;
  };

  size_t slotOf(const Name& name) const {
    const std::span<const Symbol> locals = scopes_[name.scope].locals;
    return name.scope == 0 ? name.symbol : std::ranges::find(locals, name.symbol) - locals.begin();
  }

  std::vector<Scope> scopes_;
};

}  // namespace pawl
