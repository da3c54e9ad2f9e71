#pragma once

#include <string>

#include "results/outcome.hpp"

namespace pawl {

/// The text of summary.json.
std::string summaryOf(const Outcome& outcome);

/// Done or ExpectationFailed, if the file is a summary that says so.
std::optional<Status> statusIn(const std::filesystem::path& file);

}  // namespace pawl
