#include "batch/journal.hpp"

#include <doctest/doctest.h>

#include <fstream>

using namespace pawl;
namespace fs = std::filesystem;

namespace {

struct Folder {
  fs::path path = fs::temp_directory_path() / ("pawl-journal-" + std::to_string(getpid()));
  ~Folder() { fs::remove_all(path); }

  std::vector<uint64_t> ids() const;
};

std::string bytesFor(uint64_t id) {
  std::string bytes(id % 700, static_cast<char>(id));
  return bytes;
}

std::vector<uint64_t> Folder::ids() const {
  std::vector<uint64_t> found;
  JournalReader(journalsIn(path)).forEach([&](uint64_t id, std::string_view bytes) {
    REQUIRE(bytes == bytesFor(id));
    found.push_back(id);
  });
  return found;
}

}  // namespace

TEST_CASE("records of several journals come back in order, each once") {
  constexpr uint64_t kCount = 5003;
  const Folder folder;
  JournalWriter first(folder.path, "a"), second(folder.path, "a");
  for (uint64_t k = 0; k < kCount; ++k) {
    const uint64_t id = k * 1777 % kCount;
    if (id % 3 != 0) first.add(id, bytesFor(id));
    if (id % 3 != 1) second.add(id, bytesFor(id));
  }
  first.flush(), second.flush();
  const std::vector<uint64_t> ids = folder.ids();
  REQUIRE(ids.size() == kCount);
  for (uint64_t k = 0; k < kCount; ++k) REQUIRE(ids[k] == k);
}

TEST_CASE("a journal that is cut at any byte, or that goes on with zeros, gives its whole records") {
  const Folder folder;
  JournalWriter writer(folder.path, "a");
  std::vector<uint64_t> ends;
  for (uint64_t id = 1; id <= 4; ++id)
    writer.add(id, bytesFor(id)), writer.flush(), ends.push_back(fs::file_size(journalsIn(folder.path)[0]));
  const fs::path file = journalsIn(folder.path)[0];
  for (uint64_t size = ends.back(); size > 0; --size) {
    while (!ends.empty() && ends.back() > size) ends.pop_back();
    fs::resize_file(file, size);
    REQUIRE(folder.ids().size() == ends.size());
    fs::resize_file(file, size + 100);
    REQUIRE(folder.ids().size() == ends.size());
  }
}
