#pragma once

#include "batch/sweep_folder.hpp"
#include "language/macro.hpp"

namespace pawl {

/// Makes the folder that of a sweep or an optimisation, or if that `continues` joins it there, and has the macro's
/// files read from its copies. `plan` is all that decides the cases, apart from the macro and the options of `run`.
/// Returns where earlier results were moved to, if anywhere.
std::optional<std::filesystem::path> startFolder(SweepFolder& folder, const MacroOptions& macro, const Program& program,
                                                 std::string_view plan, bool continues);

}  // namespace pawl
