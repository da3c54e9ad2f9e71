#pragma once

#include <cstdint>

#include "language/program.hpp"

namespace pawl {

enum class Certainty : uint8_t {
  Known,
  NumbersUnknown,  // some are NaN, but every argument is there and of the right kind
  Unknown,
};

/// The number of `word` among the choices. Throws if it is none of them.
Value choiceOf(const Parameter& parameter, std::string_view word, Place place);

/// The value of an argument that is a new name, a choice or a label.
Value fetchWord(Session& session, const Node& node, const Parameter& parameter);

/// Checks a live argument, or what a function gives, once its statement has a sample of it.
void checkLive(const Argument& argument, const Value& sample);

/// Evaluates a command's arguments, matches them to its parameters, and checks their kinds, dimensions and ranges.
/// A number comes out in the model's units if its parameter has a dimension.
/// Without a session it looks only at constants, which is how text that has not run is checked.
Certainty bindArguments(const Command& command, Place place, Session* session, Arguments& bound);

}  // namespace pawl
