#pragma once

#include "batch/case_runner.hpp"

namespace pawl {

/// Runs a case as `pawl run` would, into a folder of its own, and goes on from what that folder holds.
/// `options` are those of the whole batch.
Answer runKeptCase(CaseRunner& runner, const Case& values, MacroOptions options, const std::filesystem::path& folder);

}  // namespace pawl
