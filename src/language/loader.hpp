#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <vector>

#include "grammar/syntax.hpp"
#include "language/program.hpp"

namespace pawl {

/// The lines of a macro, with those of each included file in place of its INCLUDE. The files go to `program`.
std::vector<syntax::Line> loadLines(const std::filesystem::path& macro, Program& program, Place mergedAt = {});

/// The units that a file states, or null. Throws if it states them in the wrong place.
const UnitSystem* statedUnits(std::span<const syntax::Line> lines);

/// Those of a file that states none.
const UnitSystem& sonarUnits();

/// A line's words in upper case, with single spaces.
std::string wordsOf(const syntax::Line& line, size_t count = SIZE_MAX);

/// For the log, if the path in these quotes has a drive letter; else empty.
std::string remarkOnPath(Place quoted);

}  // namespace pawl
