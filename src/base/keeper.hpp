#pragma once

#include <functional>

namespace pawl {

class Archive;

/// Saves something to an archive, or loads it from one.
using Keeper = std::function<void(Archive&)>;

}  // namespace pawl
