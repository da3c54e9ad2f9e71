#pragma once

#include <string>

#include "results/outcome.hpp"

namespace pawl {

/// The text of summary.json.
std::string summaryOf(const Outcome& outcome);

}  // namespace pawl
