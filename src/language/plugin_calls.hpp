#pragma once

// Where a macro calls a plug-in's function.

#include <span>

#include "language/probes.hpp"
#include "language/program.hpp"

namespace pawl {

struct PluginFunction;

/// Those of all the program's plug-ins.
std::span<const PluginFunction> pluginFunctions(const Program& program);

/// The one row of probes() that serves them all. No macro can spell its name, and it has no help.
Probe pluginProbe();

/// `call` holds the arguments.
Node callOfPlugin(const Program& program, const PluginFunction& function, Node call);

}  // namespace pawl
