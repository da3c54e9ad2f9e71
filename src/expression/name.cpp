#include "expression/name.hpp"

#include "base/words.hpp"

namespace pawl {

Symbol Symbols::intern(std::string_view word) {
  const Symbol symbol = reserve(word);
  if (!isSpelt_[symbol]) spellings_[symbol] = word, isSpelt_[symbol] = true;
  return symbol;
}

std::optional<Symbol> Symbols::find(std::string_view word) const {
  const auto found = byUpperCase_.find(upperCase(word));
  return found != byUpperCase_.end() ? std::optional(found->second) : std::nullopt;
}

Symbol Symbols::reserve(std::string_view word) {
  const auto [entry, isNew] = byUpperCase_.try_emplace(upperCase(word), spellings_.size());
  if (isNew) spellings_.emplace_back(word), isSpelt_.push_back(false);
  return entry->second;
}

std::string Symbols::spellLastPart(const Name& name) const {
  std::string text = spellings_[name.symbol];
  for (size_t k = 0; k < name.count; ++k) text.append(k == 0 ? "[" : ", ").append(std::to_string(name.indices[k]));
  if (name.count > 0) text += ']';
  return text;
}

}  // namespace pawl
