#pragma once

#include <string>
#include <string_view>

namespace pawl {

/// The words that `pawl help` knows.
std::string helpIndex();
/// All that the manual has on one word or statement. Throws an Error with the nearest spelling if that is nothing.
std::string helpOn(std::string_view word);
/// The text of docs/reference.md.
std::string referenceMarkdown();

}  // namespace pawl
