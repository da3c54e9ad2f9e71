#pragma once

// An Archive as an HDF5 file, with a dataset for each column.

#include <filesystem>
#include <functional>
#include <string_view>

#include "base/archive.hpp"

namespace pawl {

/// `kind` says what the file is for: "checkpoint" or "state". Throws std::system_error.
void writeArchive(const std::filesystem::path& path, std::string_view kind, const Keeper& keep);
/// Throws an Error if the file is of another kind, of a later version, or damaged.
void readArchive(const std::filesystem::path& path, std::string_view kind, const Keeper& keep);

}  // namespace pawl
