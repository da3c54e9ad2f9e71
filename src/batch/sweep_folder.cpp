#include "batch/sweep_folder.hpp"

#include <fcntl.h>
#include <sys/file.h>

#include <algorithm>

#include "batch/hash.hpp"

namespace pawl {
namespace {

namespace fs = std::filesystem;

bool isDraft(const fs::path& path) { return path.filename().string().find(".part") != std::string::npos; }

void syncFile(const fs::path& path) {
  const Descriptor file(open(path.c_str(), O_RDONLY | O_CLOEXEC));
  if (fsync(file.number()) != 0 && errno != EINVAL) checkCall(-1);
}

/// Whether a journal's shard is one of `count`.
bool isOneOf(const fs::path& journal, uint64_t count) {
  return journal.filename().string().find(fmt::format("of{}-", count)) != std::string::npos;
}

}  // namespace

std::optional<fs::path> SweepFolder::clear(bool overwrites) { return claimed_.emplace(path_, overwrites).claim(); }

std::string SweepFolder::readIdentity() const {
  const fs::path file = journalFolder() / kIdentityFile;
  return fs::exists(file) ? readTextFile(file) : "";
}

std::string SweepFolder::readMark() const { return fmt::format("-{:016x}", hashOf(readIdentity())); }

void SweepFolder::settle(const std::string& identity) const {
  const auto found = [&] {
    fs::create_directories(path());
    // A sweep makes its journals' folder before all else, so whatever is seen without that is not a sweep's.
    const bool isEmpty = std::ranges::all_of(fs::directory_iterator(path()), isDraft, &fs::directory_entry::path);
    if (isEmpty) {
      const fs::path draft = makeDraftFolder(journalFolder());
      writeFile(draft / kIdentityFile, identity), syncFile(draft / kIdentityFile);
      std::error_code isTaken;
      fs::rename(draft, journalFolder(), isTaken);
      if (isTaken) fs::remove_all(draft);
    }
    return readIdentity();
  };
  if (whileWriting(path(), found, Status::BadInput) == identity) return;
  throw Error(
      "\"{}\" holds the results of another command or of other files, and other shards may be at work there; move it "
      "away, or choose another --out",
      path().string());
}

void SweepFolder::enter() {
  whileWriting(path(), [&] {
    mark_ = readMark();
    claimed_.reset();
    folderLock_ = Descriptor(open(path().c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC));
    if (flock(folderLock_.number(), LOCK_SH | LOCK_NB) != 0 && errno == EWOULDBLOCK)
      throw Error("another pawl is writing to \"{}\"; wait for it, or choose another --out", path().string());

    // A shard locks one byte of this file, and the whole sweep all of them.
    fs::create_directory(journalFolder());
    shardLock_ = Descriptor(open((journalFolder() / "lock").c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666));
    struct flock range{.l_type = F_WRLCK, .l_whence = SEEK_SET};
    if (!shard_.isWhole())
      range.l_start = static_cast<off_t>(shard_.count * Shard::kMost + shard_.index), range.l_len = 1;
    if (fcntl(shardLock_.number(), F_SETLK, &range) != 0 && (errno == EAGAIN || errno == EACCES)) {
      throw Error("another pawl is working on {} in \"{}\"; wait for it to end",
                  shard_.isWhole() ? "the cases" : fmt::format("shard {}/{}", shard_.index, shard_.count),
                  path().string());
    }
    for (const fs::directory_entry& entry : fs::directory_iterator(journalFolder())) {
      const bool isOwn = shard_.isWhole() || entry.path().filename().string().starts_with(shard_.name() + '.');
      std::error_code isInUse;
      if (isOwn && isDraft(entry.path())) fs::remove_all(entry.path(), isInUse);
    }
  });
}

void SweepFolder::leave() { folderLock_ = {}, shardLock_ = {}; }

std::vector<fs::path> SweepFolder::journals() const {
  if (readMark() != mark_) {
    throw Error(
        "another pawl has taken \"{0}\" meanwhile; unless it had --overwrite, resume this one in \"{0}.1\" or the "
        "like",
        path().string());
  }
  std::vector<fs::path> files = journalsIn(journalFolder());
  std::erase_if(files, [&](const fs::path& file) { return file.filename().string().find(mark_) == std::string::npos; });
  return files;
}

std::vector<fs::path> SweepFolder::journalsOfShard() const {
  std::vector<fs::path> files = journals();
  std::erase_if(files, [&](const fs::path& file) {
    return isOneOf(file, shard_.count) && !file.filename().string().starts_with(shard_.name() + '-');
  });
  return files;
}

/// Each shard leaves its mark before it looks for the others', so at least the last one sees them all.
bool SweepFolder::finishShard() const {
  if (shard_.isWhole()) return true;
  return whileWriting(journalFolder(), [&] {
    writeFile(journalFolder() / (shard_.name() + ".done"), "");
    const std::string ending = fmt::format("of{}.done", shard_.count);
    uint64_t marks = 0;
    for (const fs::directory_entry& entry : fs::directory_iterator(journalFolder()))
      marks += entry.path().string().ends_with(ending) ? 1 : 0;
    const auto isAlike = [&](const fs::path& file) { return isOneOf(file, shard_.count); };
    return marks == shard_.count || !std::ranges::all_of(journals(), isAlike);
  });
}

void SweepFolder::publish(std::span<const std::string_view> files,
                          const std::function<void(const fs::path&)>& write) const {
  whileWriting(path() / files[0], [&] {
    const fs::path draft = makeDraftFolder(journalFolder() / shard_.name());
    try {
      write(draft);
      for (const std::string_view file : files) syncFile(draft / file);
      for (const std::string_view file : files) fs::rename(draft / file, path() / file);
    } catch (...) {
      fs::remove_all(draft);  // the disk may be full
      throw;
    }
    fs::remove(draft);
  });
}

}  // namespace pawl
