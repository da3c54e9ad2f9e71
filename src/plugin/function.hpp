#pragma once

#include <memory>
#include <string>

#include "expression/formula.hpp"
#include "plugin/pawl_plugin.h"

namespace pawl {

/// A function that a plug-in has added to the language.
struct PluginFunction {
  /// Throws if `given` makes no sense.
  explicit PluginFunction(const PawlFunction& given);

  std::string name;
  size_t arguments;
  std::shared_ptr<const Routine> routine;
};

/// Null if it is none of these.
std::shared_ptr<const Routine> loadForeign(Archive& archive, std::span<const PluginFunction> functions);

}  // namespace pawl
