#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "language/program.hpp"

namespace pawl {

/// A macro, and what the command line adds to it.
struct MacroInput {
  std::filesystem::path file;
  std::vector<std::string> settings;  // NAME=VALUE
  std::optional<std::string> until;
  std::vector<std::filesystem::path> controls, plugins;
  std::shared_ptr<InputFiles> files = std::make_shared<InputFiles>();
  uint32_t seedShift = 0;  // added to every seed, the default one too
};

/// Throws one Error that reports all that is wrong with the text, up to twenty faults.
std::unique_ptr<Program> compileMacro(const MacroInput& input);

}  // namespace pawl
