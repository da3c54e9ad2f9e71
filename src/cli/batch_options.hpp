#pragma once

// What the subcommands for many runs share.

#include <CLI/CLI.hpp>
#include <optional>

namespace pawl {

/// Unlike CLI::Range, it refuses NaN.
CLI::Validator numberFrom(double least, double most);

/// --jobs and --timeout.
void addPoolOptions(CLI::App& command, std::optional<int>& jobs, std::optional<double>& timeout);

}  // namespace pawl
