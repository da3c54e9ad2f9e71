#include "physics/contact/law_book.hpp"

#include <bit>

namespace pawl {

uint32_t LawBook::lookUp(const PairRules& rules, uint64_t key, BodyId a, BodyId b) {
  const auto [byKinds, isNewPair] = byKinds_.try_emplace(key, kNone);
  if (!isNewPair) return byKinds->second;
  const std::optional<ContactLaw> law = rules.lawOf(a, b);
  if (!law) return kNone;
  const auto [byValue, isNewLaw] = byValue_.try_emplace(std::bit_cast<Identity>(*law), laws_.size());
  if (isNewLaw) {
    laws_.push_back(*law);
    constants_.push_back(law->terms);
  }
  return byKinds->second = byValue->second;
}

}  // namespace pawl
