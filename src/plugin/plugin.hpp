#pragma once

#include <deque>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "base/error.hpp"
#include "expression/value.hpp"
#include "physics/forces/extension.hpp"
#include "plugin/function.hpp"
#include "plugin/library.hpp"

namespace pawl {

/// What all plug-ins of a macro share.
struct PluginCommons {
  const UnitSystem& units;
  std::span<const std::string_view> reservedWords;
  std::string (*describeKinds)(ItemKinds);
  std::function<void(std::string_view)> log;
  std::vector<PluginFunction> functions;
};

/// The value of a full name, in the model's units. Throws if it has none.
using NameFinder = std::function<Value(std::string_view)>;

/// One call of a plug-in: what it may use, and what came of it.
struct Visit {
  enum class Phase : uint8_t { Load, Start, Forces, StepEnd, Finish };

  Phase phase;
  const Snapshot* now = nullptr;
  State* settable = nullptr;
  std::span<Load> loads;
  const NameFinder* find = nullptr;
  bool isCheck = false;

  Extension::Reply reply;
  std::optional<std::string> fault;
};

/// One plug-in. It is its own table of host functions, so that they can find it without a global.
class Plugin : public PawlHost {
 public:
  Plugin(const std::filesystem::path& file, PluginCommons& shared);
  Plugin(const Plugin&) = delete;
  Plugin& operator=(const Plugin&) = delete;
  ~Plugin();

  /// Calls what the plug-in has for that phase, and throws its fault once its frames are gone.
  Extension::Reply receive(Visit given);

  PawlHandle handleFor(Item item);
  /// Throws for a bad handle.
  Item itemOf(PawlHandle handle) const;
  std::span<const Item> items() const { return items_; }
  /// A copy that lasts as long as a handle.
  const char* keep(std::string_view words) { return texts_.emplace_back(words).c_str(); }

  Library library;
  PluginCommons& commons;
  std::string name, unitSystemName;
  PawlPlugin callbacks{};
  Visit* visit = nullptr;  // while it is being called

 private:
  std::vector<Item> items_;
  PawlHandle firstHandle_ = 1;  // none is used twice, so that one of an earlier run is noticed
  std::deque<std::string> texts_;
};

/// What C calls a phase.
const char* callbackOf(Visit::Phase phase);

/// In host.cpp.
PawlHost hostFunctions();

}  // namespace pawl
