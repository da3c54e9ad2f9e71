#include "expression/name.hpp"

#include "base/words.hpp"

namespace pawl {

Symbol Symbols::intern(std::string_view word) {
  const auto [entry, isNew] = byUpperCase_.try_emplace(upperCase(word), spellings_.size());
  if (isNew) spellings_.emplace_back(word);
  return entry->second;
}

std::string Symbols::spell(const Name& name) const {
  std::string text = spellings_[name.symbol];
  for (size_t k = 0; k < name.count; ++k) text.append(k == 0 ? "[" : ", ").append(std::to_string(name.indices[k]));
  if (name.count > 0) text += ']';
  return text;
}

}  // namespace pawl
