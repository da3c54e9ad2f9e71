#include "plugin/library.hpp"

#include <dlfcn.h>

#include <cfenv>

#include "base/error.hpp"

namespace pawl {
namespace {

namespace fs = std::filesystem;

constexpr uint32_t kMinors = 1000;

std::string spell(uint32_t version) { return fmt::format("{}.{}", version / kMinors, version % kMinors); }

void* open(const fs::path& file) {
  std::error_code ignored;
  if (!fs::is_regular_file(file, ignored)) {
    throw Error("--plugin: there is no file {}; give the library's path from the current folder", file.string());
  }
  // A library built with -ffast-math may turn off tiny numbers as it loads, which would change pawl's own bits.
  std::fenv_t arithmetic;
  std::fegetenv(&arithmetic);
  void* handle = dlopen(fs::absolute(file).c_str(), RTLD_NOW | RTLD_LOCAL);  // absolute, so that nothing is searched
  std::fesetenv(&arithmetic);
  if (handle != nullptr) return handle;
  throw Error("--plugin: {} cannot be loaded ({}); build it for this machine as a shared library, with -shared -fPIC",
              file.string(), dlerror());
}

template <class Pointer>
Pointer entry(void* handle, const char* name, const fs::path& file, std::string_view remedy) {
  if (void* address = dlsym(handle, name)) return reinterpret_cast<Pointer>(address);
  throw Error("--plugin: {} is no plug-in for pawl, as it has no {}; include pawl_plugin.h in its source, and {}",
              file.string(), name, remedy);
}

}  // namespace

Library::Library(const fs::path& file) : handle_(open(file), dlclose) {
  const uint32_t version = entry<decltype(&pawlPluginVersion)>(handle_.get(), "pawlPluginVersion", file,
                                                               "write PAWL_DEFINE_PLUGIN_VERSION there")();
  if (version / kMinors != PAWL_PLUGIN_VERSION / kMinors || version > PAWL_PLUGIN_VERSION) {
    throw Error(
        "--plugin: {} was built for version {} of the plug-in interface, and this pawl has {}; rebuild it with this "
        "pawl's pawl_plugin.h",
        file.string(), spell(version), spell(PAWL_PLUGIN_VERSION));
  }
  load_ = entry<decltype(load_)>(handle_.get(), "pawlPluginLoad", file, "define that function");
}

}  // namespace pawl
