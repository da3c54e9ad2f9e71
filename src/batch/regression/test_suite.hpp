#pragma once

// What `pawl test` does.

#include "language/macro.hpp"

namespace pawl {

struct TestOptions {
  MacroOptions macro;  // its folder is empty if no results are to be kept
  std::vector<std::filesystem::path> paths;
  std::vector<std::string> excluded;
  std::filesystem::path junit;
  std::optional<int> jobs;
  std::optional<double> timeout;
};

Status runTests(const TestOptions& options, Console console);

}  // namespace pawl
