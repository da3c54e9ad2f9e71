#pragma once

#include <filesystem>
#include <map>
#include <string>

namespace pawl {

/// The files that a command reads. Once they have been copied to its results, the copies are read in their place.
struct InputFiles {
  std::map<std::string, std::filesystem::path> copies;  // by the path as it was named; empty until there is one
  std::filesystem::path base;                           // the current folder of the command, if it is resumed

  /// Notes a file as an input, and tells where to read it.
  std::filesystem::path locate(const std::filesystem::path& named) {
    const std::filesystem::path& copy = copies[named.string()];
    return copy.empty() ? base / named : copy;
  }
};

}  // namespace pawl
