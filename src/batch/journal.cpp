#include "batch/journal.hpp"

#include <fcntl.h>
#include <zlib.h>

#include <algorithm>
#include <fstream>

#include "batch/bytes.hpp"
#include "results/outcome.hpp"
#include "results/output_folder.hpp"

namespace pawl {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kEnding = ".journal";
constexpr auto kSyncEvery = std::chrono::seconds(5);
constexpr uint64_t kWindow = 2048;      // ids that are sorted at a time
constexpr uint64_t kSmallRecord = 512;  // bytes; a larger one is not held in memory meanwhile

struct Header {
  uint64_t id, size;
  uint32_t version, checksum;
};

uint32_t checksumOf(const Header& header, std::string_view bytes) {
  const uLong start = crc32_z(0, reinterpret_cast<const Bytef*>(&header), offsetof(Header, checksum));
  return static_cast<uint32_t>(
      bytes.empty() ? start : crc32_z(start, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size()));
}

class Cursor {
 public:
  Header header{};

  Cursor(const fs::path& path, uint64_t start) : path_(path), stream_(path, std::ios::binary), next_(start) {
    stream_.seekg(static_cast<std::streamoff>(start));
    require();
  }

  /// Where the record after the present one starts.
  uint64_t next() const { return next_; }

  /// False if the record would reach past `end`.
  bool readHeader(uint64_t end) {
    if (end - next_ < sizeof header) return false;
    stream_.read(reinterpret_cast<char*>(&header), sizeof header);
    require();
    if (header.size > end - next_ - sizeof header) return false;
    next_ += sizeof header + header.size;
    return true;
  }

  void readBytes(std::string& bytes) {
    bytes.resize(header.size);
    stream_.read(bytes.data(), static_cast<std::streamsize>(bytes.size()));
    require();
  }

  void skipBytes() {
    if (header.size > kSmallRecord) stream_.seekg(static_cast<std::streamoff>(next_));
    if (header.size <= kSmallRecord) stream_.ignore(static_cast<std::streamsize>(header.size));
  }

 private:
  void require() const {
    if (!stream_)
      throw Error(Status::SimulationFailed, "cannot read \"{}\"; check its permissions and its disk", path_.string());
  }

  const fs::path& path_;
  std::ifstream stream_;
  uint64_t next_;
};

}  // namespace

void JournalWriter::add(uint64_t id, std::string_view bytes) {
  Header header{id, bytes.size(), kFormatVersion, 0};
  header.checksum = checksumOf(header, bytes);
  unwritten_ += pack(header);
  unwritten_ += bytes;
}

void JournalWriter::create() {
  fs::create_directories(folder_);
  for (int number = 1; !file_.isOpen(); ++number) {
    path_ = folder_ / fmt::format("{}-{}{}", stem_, number, kEnding);
    const int opened = open(path_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (opened >= 0 || errno != EEXIST) file_ = Descriptor(opened);
  }
}

void JournalWriter::flush() {
  if (!unwritten_.empty()) {
    if (!file_.isOpen()) whileWriting(folder_, [&] { create(); });
    whileWriting(path_, [&] { file_.writeAll(std::exchange(unwritten_, {})); });
    isSynced_ = false;
  }
  if (!isSynced_ && std::chrono::steady_clock::now() > syncedAt_ + kSyncEvery) sync();
}

void JournalWriter::sync() {
  syncedAt_ = std::chrono::steady_clock::now();
  flush();
  if (std::exchange(isSynced_, true)) return;
  whileWriting(path_, [&] {
    if (fdatasync(file_.number()) != 0 && errno != EINVAL) checkCall(-1);  // some file systems have no such thing
  });
}

std::vector<fs::path> journalsIn(const fs::path& folder) {
  std::vector<fs::path> files;
  std::error_code isMissing;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder, isMissing)) {
    if (entry.path().extension() == kEnding) files.push_back(entry.path());
  }
  std::ranges::sort(files);
  return files;
}

JournalReader::JournalReader(std::vector<fs::path> files) : files_(std::move(files)) {
  constexpr uint64_t kWorthReadingOver = 1 << 16;
  std::string bytes;
  for (size_t file = 0; file < files_.size(); ++file) {
    Cursor cursor(files_[file], 0);
    const uint64_t size = fs::file_size(files_[file]);
    for (uint64_t begin = 0; cursor.readHeader(size); begin = cursor.next()) {
      cursor.readBytes(bytes);
      if (cursor.header.checksum != checksumOf(cursor.header, bytes)) break;
      checkFormatVersion(static_cast<int>(cursor.header.version), files_[file]);
      std::vector<Stretch>& stretches = windows_[cursor.header.id / kWindow];
      if (stretches.empty() || stretches.back().file != file || begin - stretches.back().end > kWorthReadingOver)
        stretches.push_back({file, begin, begin});
      stretches.back().end = cursor.next();
    }
  }
}

void JournalReader::forEach(const RecordVisitor& visit) const {
  struct Slot {
    std::optional<Stretch> record;
    std::string bytes;  // if it is small
  };
  std::vector<Slot> slots(kWindow);
  const auto gather = [&](uint64_t window, const Stretch& stretch) {
    Cursor cursor(files_[stretch.file], stretch.begin);
    for (uint64_t begin = stretch.begin; cursor.readHeader(stretch.end); begin = cursor.next()) {
      Slot& slot = slots[cursor.header.id % kWindow];
      const bool isWanted = cursor.header.id / kWindow == window && !slot.record;
      if (isWanted) slot.record = {stretch.file, begin, cursor.next()};
      isWanted&& cursor.header.size <= kSmallRecord ? cursor.readBytes(slot.bytes) : cursor.skipBytes();
    }
  };
  std::string large;
  for (const auto& [window, stretches] : windows_) {
    for (const Stretch& stretch : stretches) gather(window, stretch);
    for (uint64_t k = 0; k < kWindow; ++k) {
      const std::optional<Stretch> record = std::exchange(slots[k].record, {});
      if (!record) continue;
      const bool isLarge = record->end - record->begin > sizeof(Header) + kSmallRecord;
      if (isLarge) {
        Cursor cursor(files_[record->file], record->begin);
        cursor.readHeader(record->end), cursor.readBytes(large);
      }
      visit(window * kWindow + k, isLarge ? large : slots[k].bytes);
    }
  }
}

}  // namespace pawl
