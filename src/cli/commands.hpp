#pragma once

// One file for each subcommand. Each adds itself to the program, and leaves its exit status in `status`.

#include <CLI/CLI.hpp>

#include "base/error.hpp"
#include "language/macro.hpp"

namespace pawl {

void addRunCommand(CLI::App& program, Status& status);
void addCheckCommand(CLI::App& program, Status& status);
void addHelpCommand(CLI::App& program, Status& status);

/// The options of every subcommand that reads a macro.
void addMacroOptions(CLI::App& command, MacroOptions& options);

}  // namespace pawl
