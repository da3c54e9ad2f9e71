#include "batch/shard.hpp"

#include <algorithm>
#include <charconv>

#include "base/error.hpp"

namespace pawl {
namespace {

/// 0 for what is no whole number.
uint64_t wholeNumber(std::string_view text) {
  uint64_t number = 0;
  return std::from_chars(text.begin(), text.end(), number).ptr == text.end() ? number : 0;
}

}  // namespace

Shard Shard::parse(std::string_view text) {
  const size_t slash = std::min(text.find('/'), text.size());
  const Shard shard{wholeNumber(text.substr(0, slash)), wholeNumber(text.substr(std::min(slash + 1, text.size())))};
  if (shard.index < 1 || shard.index > shard.count || shard.count > kMost)
    throw Error("expected I/N after --shard, with I from 1 to N and N up to {}, found \"{}\"", kMost, text);
  return shard;
}

}  // namespace pawl
