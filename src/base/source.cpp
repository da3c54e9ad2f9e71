#include "base/source.hpp"

#include <algorithm>
#include <cctype>

#include "base/error.hpp"
#include "base/file_bytes.hpp"

namespace pawl {
namespace {

bool startsCharacter(char byte) { return (static_cast<unsigned char>(byte) & 0xC0U) != 0x80U; }
size_t characters(std::string_view text) { return std::ranges::count_if(text, startsCharacter); }

/// Control characters would act on the reader's terminal.
std::string printable(std::string_view text) {
  std::string shown(text);
  std::ranges::replace_if(shown, [](unsigned char c) { return std::iscntrl(c) != 0; }, ' ');
  return shown;
}

}  // namespace

std::string_view Place::text() const { return std::string_view(source->text()).substr(offset, length); }

int Place::line() const { return source->lineAt(offset); }

std::string Place::where() const {
  const uint32_t start = source->lineStart(line());
  const size_t column = characters(std::string_view(source->text()).substr(start, offset - start)) + 1;
  return fmt::format("{}:{}:{}", source->name(), line(), column);
}

std::string Place::excerpt() const {
  constexpr size_t kContext = 160;  // bytes shown on each side, for generated lines of any length
  const std::string_view all = source->text();
  const size_t at = std::min<size_t>(offset, all.size() - 1);
  size_t begin = std::max<size_t>(source->lineStart(line()), at - std::min(at, kContext));
  size_t end = std::min(all.find('\n', at), at + kContext);
  while (begin < at && !startsCharacter(all[begin])) ++begin;
  while (end > at && !startsCharacter(all[end])) --end;
  const size_t width = characters(all.substr(at, std::min<size_t>(length, end - at)));
  std::string text = fmt::format("  {}\n  {}^{}\n", printable(all.substr(begin, end - begin)),
                                 std::string(characters(all.substr(begin, at - begin)), ' '),
                                 std::string(std::max<size_t>(width, 1) - 1, '~'));
  for (Place from = source->includedFrom(); from.source != nullptr; from = from.source->includedFrom()) {
    text += fmt::format("{}: note: included from here\n", from.where());
  }
  return text;
}

Source::Source(std::string name, std::string text, Place includedFrom)
    : name_(std::move(name)), text_(std::move(text)), includedFrom_(includedFrom), lineStarts_{0} {
  size_t kept = 0;  // in place, as a table may be large
  for (size_t i = text_.starts_with("\xEF\xBB\xBF") ? 3 : 0; i < text_.size(); ++i) {
    if (text_[i] != '\r' || text_[i + 1] != '\n') text_[kept++] = text_[i] == '\r' ? '\n' : text_[i];
  }
  text_.resize(kept);
  if (!text_.ends_with('\n')) text_ += '\n';
  for (uint32_t i = 0; i + 1 < text_.size(); ++i) {
    if (text_[i] == '\n') lineStarts_.push_back(i + 1);
  }
}

int Source::lineAt(uint32_t offset) const {
  return static_cast<int>(std::ranges::upper_bound(lineStarts_, offset) - lineStarts_.begin());
}

std::string readTextFile(const std::filesystem::path& path, Place namedAt) {
  return readBytes(path, namedAt, Source::kLargest, Content::Text);
}

bool hasDriveLetter(std::string_view path) {
  return path.size() > 2 && std::isalpha(static_cast<unsigned char>(path[0])) != 0 && path[1] == ':';
}

std::filesystem::path resolvePath(std::string_view path, const Source& naming) {
  std::string portable(path.substr(hasDriveLetter(path) ? 2 : 0));
  std::ranges::replace(portable, '\\', '/');
  const std::filesystem::path relative = portable;
  return std::filesystem::path(naming.name()).parent_path() / (hasDriveLetter(path) ? relative.filename() : relative);
}

}  // namespace pawl
