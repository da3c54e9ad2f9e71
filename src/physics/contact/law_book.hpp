#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <unordered_map>
#include <vector>

#include "physics/contact/pair_rules.hpp"

namespace pawl {

/// The laws that one thread has met, each once. It is filled on demand, because with a property of its own on every
/// body there are too many pairs of kinds to list.
class LawBook {
 public:
  /// kNone if the two pass through each other.
  uint32_t indexOf(const PairRules& rules, BodyId a, BodyId b) {
    const uint32_t x = rules.kindOf(a), y = rules.kindOf(b);
    const uint64_t key = uint64_t{std::min(x, y)} << 32U | std::max(x, y);
    Recent& recent = recent_[(x * y + x + y) % recent_.size()];
    if (recent.key != key) recent = {key, lookUp(rules, key, a, b)};
    return recent.index;
  }

  const ContactLaw& operator[](uint32_t index) const { return laws_[index]; }
  const LawConstants* constants() const { return constants_.data(); }
  size_t pairsMet() const { return byKinds_.size(); }

 private:
  struct Recent {
    uint64_t key = UINT64_MAX;
    uint32_t index = kNone;
  };
  using Identity = std::array<uint64_t, sizeof(ContactLaw) / sizeof(uint64_t)>;

  uint32_t lookUp(const PairRules& rules, uint64_t key, BodyId a, BodyId b);

  std::array<Recent, 64> recent_;
  std::unordered_map<uint64_t, uint32_t> byKinds_;
  std::map<Identity, uint32_t> byValue_;
  std::vector<ContactLaw> laws_;
  std::vector<LawConstants> constants_;
};

}  // namespace pawl
