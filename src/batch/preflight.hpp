#pragma once

#include "batch/plan.hpp"

namespace pawl {

/// Builds the models of a few cases, without running them, until one succeeds. So the macro's files are noted as
/// inputs. Returns the report of a mistake that fails them all alike, such as a wrong unit; else nothing.
std::optional<std::string> findCommonMistake(const Plan& plan, CaseRunner& runner, PoolOptions options);

/// Notes as inputs the files that string values name.
void noteNamedFiles(const Plan& plan, CaseRunner& runner);

}  // namespace pawl
