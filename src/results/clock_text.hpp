#pragma once

#include <fmt/core.h>

#include <cmath>
#include <cstdint>
#include <string>

namespace pawl {

/// "5 s", "2 min 05 s" or "1 h 02 min".
inline std::string clockText(double seconds) {
  if (!(seconds < 1e9)) return "years";
  const int64_t whole = std::llround(seconds);
  if (whole < 60) return fmt::format("{} s", whole);
  if (whole < 3600) return fmt::format("{} min {:02} s", whole / 60, whole % 60);
  return fmt::format("{} h {:02} min", whole / 3600, whole / 60 % 60);
}

}  // namespace pawl
