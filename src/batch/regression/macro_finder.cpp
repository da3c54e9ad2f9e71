#include "batch/regression/macro_finder.hpp"

#include <fnmatch.h>

#include <algorithm>
#include <set>

#include "base/error.hpp"
#include "base/words.hpp"
#include "results/kept_command.hpp"

namespace pawl {
namespace {

namespace fs = std::filesystem;

bool isLeftOut(const fs::path& path, std::span<const std::string> excluded) {
  const auto matches = [&](const std::string& pattern) {
    return fnmatch(pattern.c_str(), path.c_str(), 0) == 0 || fnmatch(("*/" + pattern).c_str(), path.c_str(), 0) == 0;
  };
  // A folder of results holds copies of macros.
  return path.filename().string().starts_with('.') || hasKeptCommand(path) || std::ranges::any_of(excluded, matches);
}

std::vector<fs::path> macrosUnder(const fs::path& folder, std::span<const std::string> excluded) {
  std::vector<fs::path> files;
  for (fs::recursive_directory_iterator entry(folder), end; entry != end; ++entry) {
    if (isLeftOut(entry->path(), excluded)) {
      entry.disable_recursion_pending();
    } else if (sameWord(entry->path().extension().string(), ".macro") && !entry->is_directory()) {
      files.push_back(entry->path());
    }
  }
  std::ranges::sort(files);
  return files;
}

}  // namespace

std::vector<FoundMacro> findMacros(std::span<const fs::path> paths, std::span<const std::string> excluded) {
  std::vector<FoundMacro> found;
  std::set<fs::path> files, folders;
  const auto add = [&](const fs::path& file, fs::path stem) {
    if (!files.insert(fs::absolute(file).lexically_normal()).second) return;
    fs::path folder = stem.replace_extension().string() + ".out";
    for (int number = 2; !folders.insert(folder).second; ++number)
      folder = fmt::format("{}-{}.out", stem.string(), number);
    found.push_back({file.lexically_normal(), folder});
  };
  for (const fs::path& path : paths) {
    try {
      if (!fs::exists(path)) throw Error("there is no file or folder \"{}\"; check its name", path.string());
      if (!fs::is_directory(path)) {
        add(path, path.filename());
        continue;
      }
      for (const fs::path& file : macrosUnder(path, excluded)) add(file, file.lexically_relative(path));
    } catch (const fs::filesystem_error& problem) {
      throw Error("cannot search \"{}\": {}; check the permissions in it, or use --exclude", path.string(),
                  problem.code().message());
    }
  }
  if (found.empty()) throw Error("no file that ends in .macro was found; name another folder, or the files themselves");
  return found;
}

}  // namespace pawl
