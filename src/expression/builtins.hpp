#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "expression/term.hpp"
#include "expression/value.hpp"

namespace pawl {

/// One row of the table of built-in functions.
struct Builtin {
  enum class Takes : uint8_t { PureNumbers, LikeNumbers, AnyNumbers, Vectors, Either };

  std::string_view name, arguments;
  size_t fewest, most;
  Takes takes;
  Value (*call)(std::span<const Value>);  // null for CHOOSE, which is an operator
  /// The same in a formula. A number is the first of its three terms, and the others are 0.
  Terms (*form)(std::span<const Terms>, bool isVector);
  std::string_view help;
};

constexpr size_t kMostFunctionArguments = 64;

std::span<const Builtin> builtins();

}  // namespace pawl
