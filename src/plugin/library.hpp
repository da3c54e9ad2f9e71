#pragma once

#include <filesystem>
#include <memory>

#include "plugin/pawl_plugin.h"

namespace pawl {

/// An open shared library that is a plug-in of a version that this pawl serves.
class Library {
 public:
  /// Throws if it is anything else.
  explicit Library(const std::filesystem::path& file);

  void load(const PawlHost* host) const { load_(host); }
  bool isSameAs(const Library& other) const { return handle_ == other.handle_; }

 private:
  std::unique_ptr<void, int (*)(void*)> handle_;
  decltype(&pawlPluginLoad) load_;
};

}  // namespace pawl
