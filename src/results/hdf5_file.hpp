#pragma once

#include <filesystem>

#include "results/outcome.hpp"

namespace pawl {

/// Writes the whole of results.h5, as docs/output.md describes it, with plain contiguous datasets.
void writeHdf5(const std::filesystem::path& path, const Outcome& outcome);

}  // namespace pawl
