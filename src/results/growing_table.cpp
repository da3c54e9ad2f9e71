#include "results/growing_table.hpp"

#include <utility>

namespace pawl {

namespace fs = std::filesystem;

void GrowingTable::flush(const OutputFolder& folder) {
  bytes += pending.size();
  if (!pending.empty()) folder.append(file, std::exchange(pending, {}));
}

bool GrowingTable::cutBack(const OutputFolder& folder, const fs::path& from) {
  if (bytes == 0) return folder.remove(file), true;
  const fs::path own = folder.path() / file;
  return whileWriting(own, [&] {
    std::error_code isMissing;
    if (from != folder.path() && fs::exists(from / file, isMissing)) fs::copy_file(from / file, own);
    const uintmax_t size = fs::file_size(own, isMissing);
    if (isMissing || size < bytes) {
      bytes = isMissing ? 0 : size;
      return false;
    }
    fs::resize_file(own, bytes);
    return true;
  });
}

/// A name starts with a letter or _, so no spreadsheet takes it for a formula; but its indices hold commas.
std::string csvName(const Model& model, BodyId id) {
  const std::string name = id != kNone ? model.nameOf(id) : "";
  return name.find(',') != std::string::npos ? '"' + name + '"' : name;
}

}  // namespace pawl
