#pragma once

// PARAMETERs, and the values that --set and merges give them.

#include <span>
#include <string>

#include "language/expression_compiler.hpp"
#include "language/session.hpp"

namespace pawl {

/// What a merge gives one of its file's parameters.
struct Override {
  std::string name;  // in full
  Value value;
  UnitsId units;
  Place key, place;
  bool isUsed = false;
};

/// A full name, whatever its spacing, its letter case and its way of writing indices.
std::string parameterKey(std::string_view name);

/// Compiles one NAME=VALUE of --set, or of the `option` that errors are to name.
void addSetting(const std::string& setting, Program& program, ExpressionCompiler& expressions,
                std::string_view option = "--set");

/// Registers and logs a PARAMETER, and gives its value: that of --set, else of the outermost merge, else its default.
Value declareParameter(Session& session, const Instruction& instruction, std::span<Override> overrides);

/// Throws for one that no PARAMETER has taken.
void checkOverridesUsed(const Session& session, std::span<const Override> overrides);
/// Throws for a --set of a name that is not there, and warns of one whose PARAMETER was not reached.
void checkSettingsUsed(const Session& session);

}  // namespace pawl
