#pragma once

#include <string>
#include <string_view>

#include "language/session.hpp"

namespace pawl {

/// What `pawl check --geometry NAME` prints, for a body or for each one of a set.
std::string listGeometry(Session& session, std::string_view name);

}  // namespace pawl
