#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <vector>

namespace pawl {

struct FoundMacro {
  std::filesystem::path file;
  std::filesystem::path folder;  // for its results: a relative path that no other has
};

/// The files among `paths`, and each *.macro at any depth in the folders, sorted within each. The search leaves out
/// hidden entries, pawl's results, and what matches a shell pattern of `excluded`. Throws if it finds none.
std::vector<FoundMacro> findMacros(std::span<const std::filesystem::path> paths, std::span<const std::string> excluded);

}  // namespace pawl
