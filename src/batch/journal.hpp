#pragma once

// Finished cases on the disk. Each process writes a new file of its own, from start to end, so no file system has to
// lock or append for two. Each record has a checksum, so a file that was cut short loses only its last one.

#include <chrono>
#include <filesystem>
#include <functional>
#include <map>
#include <string>
#include <vector>

#include "batch/descriptor.hpp"

namespace pawl {

/// Failures are Errors that name the file.
class JournalWriter {
 public:
  /// The file is `folder`/`stem`-N.journal, with the first N that is free. It is made when there is a record for it.
  JournalWriter(std::filesystem::path folder, std::string stem) : folder_(std::move(folder)), stem_(std::move(stem)) {}

  void add(uint64_t id, std::string_view bytes);
  /// What was added now outlasts a kill, and after some seconds a power cut too. It is cheap to call often.
  void flush();
  /// The same, and the records outlast a power cut and can be read on other machines at once.
  void sync();

 private:
  void create();

  std::filesystem::path folder_, path_;
  std::string stem_, unwritten_;
  Descriptor file_;
  bool isSynced_ = true;
  std::chrono::steady_clock::time_point syncedAt_ = std::chrono::steady_clock::now();
};

/// The journals in a folder, which need not exist, sorted by name.
std::vector<std::filesystem::path> journalsIn(const std::filesystem::path& folder);

using RecordVisitor = std::function<void(uint64_t id, std::string_view bytes)>;

/// Reads journals in the order of their ids, a few thousand records at a time.
class JournalReader {
 public:
  /// Takes note of the whole records that the files hold now.
  explicit JournalReader(std::vector<std::filesystem::path> files);

  /// An id that was written twice is visited once.
  void forEach(const RecordVisitor& visit) const;

 private:
  struct Stretch {
    size_t file;
    uint64_t begin, end;
  };

  std::vector<std::filesystem::path> files_;
  std::map<uint64_t, std::vector<Stretch>> windows_;  // where the records of each run of ids are
};

}  // namespace pawl
