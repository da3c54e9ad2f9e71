#pragma once

#include "batch/plan.hpp"

namespace pawl {

/// A table with a column for each parameter and a row for each case, as spreadsheets save it. Its columns become
/// varied parameters of the runner. What could be misread is an Error at its place.
Axis readCaseTable(const std::filesystem::path& path, CaseRunner& runner);

}  // namespace pawl
