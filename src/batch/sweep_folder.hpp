#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "batch/journal.hpp"
#include "batch/shard.hpp"
#include "results/output_folder.hpp"

namespace pawl {

/// The folder of a sweep, which its shards share from any number of machines.
///
/// All that they need of the file system is that making a file or a folder, and renaming it, is atomic. Locks only
/// turn a second process away from a shard; where they do not reach, it repeats the work and harms nothing.
class SweepFolder {
 public:
  /// Refuses a folder that holds anything but pawl's results. It changes nothing yet.
  SweepFolder(const std::filesystem::path& path, Shard shard)
      : path_(OutputFolder(path, false).path()), shard_(shard) {}

  const std::filesystem::path& path() const { return path_; }

  /// Moves earlier results aside or deletes them, as a run does, and tells where they went.
  std::optional<std::filesystem::path> clear(bool overwrites);
  /// Makes the folder that of the sweep with this identity, unless it is already. Throws if it holds anything else.
  void settle(const std::string& identity) const;
  /// Keeps runs out of the folder, and other processes out of the shard.
  void enter();
  /// For a worker, which may outlive its parent by a moment, and must not keep the next one out.
  void leave();

  JournalWriter newJournal() const { return {journalFolder(), shard_.name() + mark_}; }
  std::vector<std::filesystem::path> journals() const;
  /// Those that may hold cases of this shard.
  std::vector<std::filesystem::path> journalsOfShard() const;
  /// Notes that the shard has all its cases. False if other shards are known to be still missing some.
  bool finishShard() const;

  /// Has `write` make files in a draft folder, and then moves them into place in the given order.
  void publish(std::span<const std::string_view> files,
               const std::function<void(const std::filesystem::path&)>& write) const;

 private:
  std::filesystem::path journalFolder() const { return path() / kJournalFolder; }
  std::string readIdentity() const;
  std::string readMark() const;

  std::filesystem::path path_;
  std::optional<OutputFolder> claimed_;  // keeps all others out from `clear` to `enter`
  Shard shard_;
  /// From the identity, in each journal's name. Without locks, a new sweep could take the folder from a running shard.
  std::string mark_;
  Descriptor folderLock_, shardLock_;
};

}  // namespace pawl
