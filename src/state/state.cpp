#include "state/state.hpp"

#include <array>
#include <bit>

namespace pawl {
namespace {

struct Hasher {
  uint64_t hash = 0;

  template <class Plain>
  void add(const Plain& plain) {
    for (const uint64_t word : std::bit_cast<std::array<uint64_t, sizeof(Plain) / 8>>(plain)) {
      hash = std::rotl((hash ^ word) * 0x9e3779b97f4a7c15U, 29);
    }
  }
  template <class Element>
  void add(const BigVector<Element>& elements) {
    for (const Element& element : elements) add(element);
  }
  template <class Element>
  void add(const std::map<BodyId, Element>& elements) {
    for (const auto& [id, element] : elements) {
      add(uint64_t{id});
      add(element);
    }
  }
};

}  // namespace

uint64_t fingerprint(const State& state) {
  Hasher hasher;
  State::forEachField(state, [&](const char*, const auto& field) { hasher.add(field); });
  return hasher.hash;
}

}  // namespace pawl
