#pragma once

#include <string>

#include "base/source.hpp"

namespace pawl::syntax {

/// The text with comments, and line ends inside brackets, made blank, so that each line that is left is one statement.
/// Offsets stay as they were. Throws for brackets and quotes that do not pair up.
std::string logicalLines(const Source& source);

}  // namespace pawl::syntax
