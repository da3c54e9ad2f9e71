#pragma once

#include <cstdint>
#include <string_view>

#include "base/random.hpp"

namespace pawl {

/// FNV-1a, which unlike std::hash is the same everywhere, with its bits well mixed at the end.
inline uint64_t hashOf(std::string_view bytes, uint64_t earlier = 0) {
  uint64_t hash = earlier ^ 0xcbf29ce484222325U;
  for (const unsigned char byte : bytes) hash = (hash ^ byte) * 0x100000001b3U;
  return Random{hash}.next();
}

}  // namespace pawl
