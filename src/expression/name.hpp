#pragma once

#include <array>
#include <cstdint>
#include <deque>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

namespace pawl {

using Symbol = uint32_t;

/// A word with its indices, and what stands before its dot. `a[1][2]` and `a[1, 2]` are the same name.
struct Name {
  static constexpr size_t kMostIndices = 6, kMostDots = 31, kMostOwners = (1U << 23U) - 1;

  Symbol symbol;
  uint32_t count : 3;
  uint32_t dots : 5;  // how many were written; the parts before those come from the subsystem that was open
  uint32_t isLocal : 1;
  uint32_t owner : 23;  // of a local, the depth of its call; else its prefix in Variables, or 0 if it has none
  std::array<int32_t, kMostIndices> indices;

  bool isPlain() const { return count == 0 && (isLocal || owner == 0); }
  bool operator==(const Name& other) const {
    return symbol == other.symbol && count == other.count && isLocal == other.isLocal && owner == other.owner &&
           indices == other.indices;
  }
};

struct NameHash {
  size_t operator()(const Name& name) const noexcept {
    size_t hash = name.symbol + size_t{name.owner} * 0x9E3779B1U;
    for (size_t k = 0; k < name.count; ++k) hash = hash * 1'000'003 + static_cast<uint32_t>(name.indices[k]);
    return hash;
  }
};

/// Numbers the words of a macro, ignoring letter case and keeping the first spelling.
class Symbols {
 public:
  Symbol intern(std::string_view word);
  /// The same, but the next `intern` still decides the spelling.
  Symbol reserve(std::string_view word);
  std::optional<Symbol> find(std::string_view word) const;
  size_t size() const { return spellings_.size(); }
  const std::string& operator[](Symbol symbol) const { return spellings_[symbol]; }
  /// "cell[1, 2]", without a prefix.
  std::string spellLastPart(const Name& name) const;

 private:
  std::unordered_map<std::string, Symbol> byUpperCase_;
  std::deque<std::string> spellings_;
  std::vector<bool> isSpelt_;
};

}  // namespace pawl
