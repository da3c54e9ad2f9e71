#pragma once

// A macro from start to end: what `pawl run` and `pawl check` do.

#include <filesystem>

#include "language/compiler.hpp"
#include "results/output.hpp"

namespace pawl {

struct MacroOptions {
  MacroInput input;
  std::vector<std::string> words;  // the command line, which is kept with the results
  std::filesystem::path folder;
  int threads = 1;
  bool overwrites = false, isQuiet = false;
  bool isStrict = false;            // a warning fails the macro
  std::vector<std::string> listed;  // the items whose geometry a check lists

  std::optional<double> mostSeconds, checkpointEvery;  // of wall time
  uint32_t keptCheckpoints = 0;
  bool resumes = false;             // go on with what the folder holds; input.files point to its copies
  std::filesystem::path startFrom;  // or else from this checkpoint, in a new folder
};

/// Both report every failure on the console, and throw nothing of pawl's.
Status runMacro(const MacroOptions& options, Console console);
Status checkMacro(const MacroOptions& options, Console console);

}  // namespace pawl
