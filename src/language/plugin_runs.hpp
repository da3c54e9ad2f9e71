#pragma once

// Where plug-ins take part in a macro. Without plug-ins, each of these does nothing.

#include <filesystem>
#include <span>
#include <string>

#include "language/program.hpp"

namespace pawl {

class Extension;
class Session;

/// Once the program's units are known.
void loadPlugins(std::span<const std::filesystem::path> files, Program& program);
/// A line for each.
std::string describePlugins(const Program& program);

/// Before a run, or the check of one.
void startPlugins(Session& session, bool isCheck);
/// For a RunOrder. It may be null.
Extension* pluginExtension(const Session& session);
void finishPlugins(Session& session, Place run);

}  // namespace pawl
