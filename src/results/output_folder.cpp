#include "results/output_folder.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <fstream>
#include <system_error>

#include "base/error.hpp"

namespace pawl {
namespace {

namespace fs = std::filesystem;

constexpr std::array kFiles{kLogFile, kEventFile, kSeriesFile, kSummaryFile};
constexpr std::string_view kDraft = ".part";

bool isOwnFile(const fs::directory_entry& entry) {
  const fs::path name = entry.path().extension() == kDraft ? entry.path().stem() : entry.path().filename();
  return entry.is_regular_file() && std::ranges::count(kFiles, name.string()) > 0;
}

template <class Action>
auto guarded(Status status, const fs::path& path, Action action) {
  try {
    return action();
  } catch (const std::system_error& problem) {
    throw Error(status, "cannot write \"{}\": {}; free some space, or choose another --out", path.string(),
                problem.code().message());
  }
}

void put(const fs::path& path, std::string_view text, std::ios::openmode mode) {
  std::ofstream stream(path, mode | std::ios::binary);
  stream << text;
  stream.close();
  if (!stream) throw std::system_error(errno, std::generic_category());
}

}  // namespace

OutputFolder::OutputFolder(const fs::path& path, bool overwrites)
    : path_(path.lexically_normal()), overwrites_(overwrites) {
  if (!path_.has_filename()) path_ = path_.parent_path();
  guarded(Status::BadInput, path_, [&] { return holdsResults(); });
}

OutputFolder::~OutputFolder() {
  if (descriptor_ >= 0) close(descriptor_);
}

bool OutputFolder::holdsResults() const {
  if (!fs::exists(path_)) return false;
  if (!fs::is_directory(path_)) throw Error("\"{}\" is a file, not a folder; choose another --out", path_.string());
  for (const fs::directory_entry& entry : fs::directory_iterator(path_)) {
    if (isOwnFile(entry)) continue;
    throw Error(
        R"(the folder "{}" holds "{}", which is not a result of pawl's; move that away, or choose another --out)",
        path_.string(), entry.path().filename().string());
  }
  return !fs::is_empty(path_);
}

/// A file system without locks is taken on trust.
void OutputFolder::lock() {
  fs::create_directories(path_);
  if (descriptor_ >= 0) close(descriptor_);
  descriptor_ = open(path_.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  if (flock(descriptor_, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
    throw Error("another pawl is writing to \"{}\"; wait for it, or choose another --out", path_.string());
  }
}

std::optional<fs::path> OutputFolder::claim() {
  return guarded(Status::BadInput, path_, [&]() -> std::optional<fs::path> {
    lock();
    if (!holdsResults()) return {};
    const std::vector<fs::path> files(fs::directory_iterator(path_), {});
    if (overwrites_) {
      for (const fs::path& file : files) fs::remove(file);
      return {};
    }
    // The files move and the folder stays, since it may be a link, a mount or the current folder.
    const fs::path folder = path_.filename() == "." || path_.filename() == ".." ? fs::canonical(path_) : path_;
    fs::path aside;
    for (int number = 1; aside.empty() || fs::exists(fs::symlink_status(aside)); ++number) {
      aside = fmt::format("{}.{}", folder.string(), number);
    }
    fs::create_directory(aside);
    for (const fs::path& file : files) {
      std::error_code isElsewhere;
      fs::rename(file, aside / file.filename(), isElsewhere);
      if (isElsewhere && fs::copy_file(file, aside / file.filename())) fs::remove(file);
    }
    return aside;
  });
}

void OutputFolder::append(std::string_view file, std::string_view text) const {
  guarded(Status::SimulationFailed, path_ / file, [&] { put(path_ / file, text, std::ios::app); });
}

void OutputFolder::replace(std::string_view file, bool isDurable,
                           const std::function<void(const fs::path&)>& write) const {
  guarded(Status::SimulationFailed, path_ / file, [&] {
    const fs::path draft = (path_ / file) += kDraft;
    write(draft);
    if (isDurable) {
      const int written = open(draft.c_str(), O_RDONLY | O_CLOEXEC);
      const int problem = fsync(written) != 0 ? errno : 0;
      close(written);
      if (problem == EIO || problem == ENOSPC || problem == EDQUOT)
        throw std::system_error(problem, std::generic_category());
    }
    fs::rename(draft, path_ / file);
  });
}

void OutputFolder::replace(std::string_view file, bool isDurable, std::string_view text) const {
  replace(file, isDurable, [&](const fs::path& draft) { put(draft, text, std::ios::trunc); });
}

}  // namespace pawl
