#pragma once

// A macro from start to end: what `pawl run` and `pawl check` do.

#include <filesystem>

#include "language/compiler.hpp"
#include "results/output.hpp"

namespace pawl {

struct MacroOptions {
  MacroInput input;
  std::filesystem::path folder;  // empty for NAME.out in the current folder
  int threads = 1;
  bool overwrites = false;
  bool isStrict = false;  // a warning fails the macro
};

/// Both report every failure on the console, and throw nothing of pawl's.
Status runMacro(const MacroOptions& options, Console console);
Status checkMacro(const MacroOptions& options, Console console);

}  // namespace pawl
