#include "batch/optimize/answer_book.hpp"

#include <fstream>

#include "batch/bytes.hpp"

namespace pawl {

const Answer* AnswerBook::find(const std::string& request) const {
  const auto found = answers_.find(request);
  return found != answers_.end() ? &found->second : nullptr;
}

void AnswerBook::add(const std::string& request, const Answer& answer) {
  const std::string packed = packAnswer(answer);
  writer_.add(written_++, pack(request, packed));
  writer_.flush();
  note(request, packed);
}

void AnswerBook::read() {
  for (const std::filesystem::path& file : folder_.journals()) {
    // NFS tells a file's true size only once it is opened.
    const std::streamoff size = std::ifstream(file, std::ios::ate).tellg();
    Bookmark& bookmark = bookmarks_[file];
    if (std::exchange(bookmark.size, size) == size) continue;
    JournalReader({file}).forEach([&](uint64_t record, std::string_view bytes) {
      if (record < bookmark.records) return;
      bookmark.records = record + 1;
      std::string request, packed;
      Unpacker{bytes}(request, packed);
      note(request, packed);
    });
  }
}

void AnswerBook::note(const std::string& request, std::string_view packed) {
  const auto [entry, isNew] = answers_.try_emplace(request, unpackAnswer(packed));
  // Any order would do that all tasks share. The verdict is packed first, so this one prefers a case that finished.
  if (isNew || packed >= packAnswer(entry->second)) return;
  entry->second = unpackAnswer(packed);
  isRevised_ = true;
}

}  // namespace pawl
