#include "results/output_folder.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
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

constexpr std::array kFiles{kLogFile,        kEventFile,  kContactFile, kSeriesFile,  kSummaryFile,
                            kCheckpointFile, kSweepTable, kSweepSeries, kHistoryTable};
constexpr std::array kFolders{kInputFolder, kCheckpointFolder, kStateFolder,  kJournalFolder,
                              kCaseFolder,  kSlurmFolder,      kDrawingFolder};
constexpr std::string_view kDraft = ".part";

/// NAME.part for one of pawl's files, or NAME.part0 and so on for one of its folders.
bool isDraft(const fs::path& path) {
  const std::string name = path.stem(), ending = path.extension();
  const bool isNumbered =
      ending.starts_with(kDraft) && ending.find_first_not_of("0123456789", kDraft.size()) == std::string::npos;
  return (ending == kDraft && std::ranges::count(kFiles, name) > 0) ||
         (isNumbered && std::ranges::count(kFolders, name) > 0);
}

/// A user may well have a folder named inputs, so folders count as pawl's only beside its record of the command.
bool isOwn(const fs::directory_entry& entry) {
  const std::string whole = entry.path().filename().string(),
                    name = isDraft(entry) ? entry.path().stem().string() : whole;
  if (entry.is_regular_file()) return std::ranges::count(kFiles, name) > 0;
  if (name == kJournalFolder && fs::exists(entry.path() / kIdentityFile)) return true;  // a sweep makes it first
  if (name != whole && !fs::exists(entry.path())) return true;  // another shard has just put its draft in place
  return entry.is_directory() && !entry.is_symlink() && std::ranges::count(kFolders, name) > 0 &&
         (name != whole || fs::exists(entry.path().parent_path() / kInputFolder / kCommandFile));
}

/// The inputs come last, as they vouch for the other folders if this is cut short.
std::vector<fs::path> entriesOf(const fs::path& folder) {
  std::vector<fs::path> entries(fs::directory_iterator(folder), {});
  std::ranges::stable_partition(entries, [](const fs::path& entry) { return entry.filename() != kInputFolder; });
  return entries;
}

/// A folder becomes a draft first, so that no half of one is ever taken for the whole.
void discardEntry(const fs::path& entry) {
  std::error_code isFolder, isTaken;
  fs::remove(entry, isFolder);
  if (!isFolder) return;
  const fs::path doomed = isDraft(entry) ? entry : fs::path(entry) += kDraft;
  fs::rename(entry, doomed, isTaken);
  fs::remove_all(isTaken ? entry : doomed);
}

void syncFile(const fs::path& path) {
  const int written = open(path.c_str(), O_RDONLY | O_CLOEXEC);
  const int problem = fsync(written) != 0 ? errno : 0;
  close(written);
  if (problem == EIO || problem == ENOSPC || problem == EDQUOT)
    throw std::system_error(problem, std::generic_category());
}

void put(const fs::path& path, std::string_view text, std::ios::openmode mode) {
  std::ofstream stream(path, mode | std::ios::binary);
  stream << text;
  stream.close();
  if (!stream) throw std::system_error(errno, std::generic_category());
}

}  // namespace

void writeFile(const fs::path& path, std::string_view text) { put(path, text, std::ios::trunc); }

fs::path makeDraftFolder(const fs::path& final) {
  for (int number = 0;; ++number) {
    fs::path draft = fmt::format("{}{}{}", final.string(), kDraft, number);
    // fs::create_directory would fail if another process's draft went away at that moment.
    if (mkdir(draft.c_str(), 0777) == 0) return draft;
    if (errno != EEXIST) throw std::system_error(errno, std::generic_category());
  }
}

OutputFolder::OutputFolder(const fs::path& path, bool overwrites, bool isResumed)
    : path_(path.lexically_normal()), overwrites_(overwrites) {
  if (!path_.has_filename()) path_ = path_.parent_path();
  if (!isResumed) whileWriting(path_, [&] { return holdsResults(); }, Status::BadInput);
}

OutputFolder::~OutputFolder() {
  if (descriptor_ >= 0) close(descriptor_);
}

bool OutputFolder::holdsResults() const {
  if (!fs::exists(path_)) return false;
  if (!fs::is_directory(path_)) throw Error("\"{}\" is a file, not a folder; choose another --out", path_.string());
  for (const fs::directory_entry& entry : fs::directory_iterator(path_)) {
    if (isOwn(entry)) continue;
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
    throw Error("another pawl is writing to \"{}\"; wait for it to end", path_.string());
  }
}

std::optional<fs::path> OutputFolder::claim() {
  if (descriptor_ >= 0) return {};
  const auto clear = [&]() -> std::optional<fs::path> {
    lock();
    if (!holdsResults()) return {};
    const std::vector<fs::path> files = entriesOf(path_);
    if (overwrites_) {
      std::ranges::for_each(files, discardEntry);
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
      if (isElsewhere) fs::copy(file, aside / file.filename(), fs::copy_options::recursive), fs::remove_all(file);
    }
    return aside;
  };
  return whileWriting(path_, clear, Status::BadInput);
}

void OutputFolder::reenter() {
  whileWriting(path_, [&] {
    lock();
    for (const fs::path& entry : entriesOf(path_)) {
      if (isDraft(entry)) fs::remove_all(entry);
    }
  });
}

void OutputFolder::remove(std::string_view file) const {
  whileWriting(path_ / file, [&] { fs::remove(path_ / file); });
}

void OutputFolder::sync(std::string_view file) const {
  whileWriting(path_ / file, [&] { syncFile(path_ / file); });
}

void OutputFolder::append(std::string_view file, std::string_view text) const {
  whileWriting(path_ / file, [&] { put(path_ / file, text, std::ios::app); });
}

void replaceFile(const fs::path& file, bool isDurable, const std::function<void(const fs::path&)>& write) {
  whileWriting(file, [&] {
    const fs::path draft = fs::path(file) += kDraft;
    try {
      write(draft);
      if (isDurable) syncFile(draft);
    } catch (...) {
      std::error_code ignored;
      fs::remove(draft, ignored);  // on a full disk, its room is wanted
      throw;
    }
    fs::rename(draft, file);
  });
}

void OutputFolder::replace(std::string_view file, bool isDurable, std::string_view text) const {
  replace(file, isDurable, [&](const fs::path& draft) { writeFile(draft, text); });
}

}  // namespace pawl
