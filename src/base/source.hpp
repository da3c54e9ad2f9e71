#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace pawl {

class Source;

/// A stretch of a user's text. The Source must outlive it.
struct Place {
  const Source* source = nullptr;
  uint32_t offset = 0;
  uint32_t length = 0;

  std::string_view text() const;
  int line() const;
  /// "file:line:column"; the column counts characters.
  std::string where() const;
  /// The source line, a caret under the place, and the chain of includes that led to the file.
  std::string excerpt() const;
};

/// The text of one file, without a byte-order mark and with every line ended by '\n'.
class Source {
 public:
  static constexpr size_t kLargest = size_t{256} << 20U;  // bytes

  Source(std::string name, std::string text, Place includedFrom = {});
  Source(const Source&) = delete;
  Source& operator=(const Source&) = delete;

  const std::string& name() const { return name_; }
  const std::string& text() const { return text_; }
  Place includedFrom() const { return includedFrom_; }
  Place at(size_t offset, size_t length = 1) const {
    return {this, static_cast<uint32_t>(offset), static_cast<uint32_t>(length)};
  }
  int lineAt(uint32_t offset) const;
  uint32_t lineStart(int line) const { return lineStarts_[line - 1]; }

 private:
  std::string name_, text_;
  Place includedFrom_;
  std::vector<uint32_t> lineStarts_;
};

/// The bytes of a text file. Throws an Error at `namedAt` if it is unreadable, too large or not text.
std::string readTextFile(const std::filesystem::path& path, Place namedAt = {});

/// Whether a path starts like `C:\`, and so cannot be followed here.
bool hasDriveLetter(std::string_view path);

/// The file that `path` means when `naming` holds it: beside that file, with `\` separating folders too.
std::filesystem::path resolvePath(std::string_view path, const Source& naming);

}  // namespace pawl
