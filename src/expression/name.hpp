#pragma once

#include <array>
#include <cstdint>
#include <deque>
#include <string>
#include <string_view>
#include <unordered_map>

namespace pawl {

using Symbol = uint32_t;

/// A word with its indices. `a[1][2]` and `a[1, 2]` are the same name.
struct Name {
  static constexpr size_t kMostIndices = 6;

  Symbol symbol;
  uint16_t scope;  // 0 if it is global; else the depth of the call that it belongs to
  uint16_t count;
  std::array<int32_t, kMostIndices> indices;

  bool operator==(const Name&) const = default;
};

struct NameHash {
  size_t operator()(const Name& name) const noexcept {
    size_t hash = name.symbol;
    for (size_t k = 0; k < name.count; ++k) hash = hash * 1'000'003 + static_cast<uint32_t>(name.indices[k]);
    return hash;
  }
};

/// Numbers the words of a macro, ignoring letter case and keeping the first spelling.
class Symbols {
 public:
  Symbol intern(std::string_view word);
  size_t size() const { return spellings_.size(); }
  const std::string& operator[](Symbol symbol) const { return spellings_[symbol]; }
  /// "cell[1, 2]".
  std::string spell(const Name& name) const;

 private:
  std::unordered_map<std::string, Symbol> byUpperCase_;
  std::deque<std::string> spellings_;
};

}  // namespace pawl
