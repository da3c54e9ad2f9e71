#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "expression/node.hpp"

namespace pawl {

/// A name such as bogie[1].wheel[2] that comes from outside the macro's text, when the program's words are fixed.
struct FullName {
  FullName(std::string_view text, const Symbols& symbols);

  std::optional<Node> node;  // nothing if the text is no name, or if the macro cannot be using it
  std::string unknownWord;   // in that case: the word of it that the macro nowhere has
};

}  // namespace pawl
