#include "import/dxf/tags.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <charconv>

#include "base/error.hpp"
#include "base/words.hpp"
#include "import/numbers.hpp"
#include "import/rows.hpp"

namespace pawl::dxf {
namespace {

using namespace std::string_view_literals;

/// Binary values are little-endian, and their code tells their type.
class BinaryReader {
 public:
  explicit BinaryReader(std::string_view bytes) : rest_(bytes), hasWideCodes_(bytes.size() > 1 && bytes[1] == 0) {}

  std::string text() {
    std::string text;
    for (std::string value; value != "EOF" && !rest_.empty();) {
      int code = hasWideCodes_ ? take<uint16_t>() : take<uint8_t>();
      if (!hasWideCodes_ && code == 255) code = take<uint16_t>();
      value = valueOf(code);
      std::ranges::replace_if(value, [](char c) { return c == '\n' || c == '\r'; }, ' ');
      text += fmt::format("{}\n{}\n", code, value);
      if (text.size() > Source::kLargest) throw Error("this DXF file is too large; export only the outlines");
      if (code != 0) value.clear();
    }
    return text;
  }

 private:
  std::string_view takeBytes(size_t count) {
    if (count > rest_.size()) throw Error("this binary DXF file is cut short; save it again");
    const std::string_view bytes = rest_.substr(0, count);
    rest_.remove_prefix(count);
    return bytes;
  }

  template <class Number>
  Number take() {
    std::array<char, sizeof(Number)> bytes{};
    std::ranges::copy(takeBytes(bytes.size()), bytes.begin());
    return std::bit_cast<Number>(bytes);
  }

  std::string valueOf(int code) {
    const auto isIn = [&](std::initializer_list<std::pair<int, int>> ranges) {
      return std::ranges::any_of(ranges, [&](auto range) { return code >= range.first && code <= range.second; });
    };
    if (isIn({{10, 59}, {110, 149}, {210, 239}, {460, 469}, {1010, 1059}})) return fmt::format("{}", take<double>());
    if (isIn({{60, 79}, {170, 179}, {270, 289}, {370, 389}, {400, 409}, {1060, 1070}}))
      return std::to_string(take<int16_t>());
    if (isIn({{90, 99}, {420, 429}, {440, 459}, {1071, 1071}})) return std::to_string(take<int32_t>());
    if (isIn({{160, 169}})) return std::to_string(take<int64_t>());
    if (isIn({{290, 299}})) return std::to_string(take<uint8_t>());
    const bool isChunk = isIn({{310, 319}, {1004, 1004}});
    const std::string_view bytes = takeBytes(isChunk ? take<uint8_t>() : std::min(rest_.find('\0'), rest_.size()) + 1);
    return isChunk ? "" : std::string(bytes.substr(0, bytes.size() - 1));
  }

  std::string_view rest_;
  bool hasWideCodes_;  // since R13
};

}  // namespace

double Tag::number() const {
  const double number = parseNumber(value.text()).value_or(kUndefined);
  if (!(std::abs(number) <= 1e30)) throw Error(value, "expected a number for code {}; save the file again", code);
  return number;
}

const Tag* Record::find(int code) const {
  const auto found = std::ranges::find(tags, code, &Tag::code);
  return found != tags.end() ? &*found : nullptr;
}

double Record::number(int code, double fallback) const {
  const Tag* tag = find(code);
  return tag != nullptr ? tag->number() : fallback;
}

double Record::required(int code) const {
  if (find(code) == nullptr) throw Error(place, "this {} lacks code {}; save the file again", type, code);
  return number(code);
}

bool Record::hasFlag(unsigned flag) const { return (static_cast<unsigned>(std::lround(number(70))) & flag) != 0; }

std::string Record::name(int code) const {
  const Tag* tag = find(code);
  return tag != nullptr ? upperCase(tag->value.text()) : "";
}

Vec3 Record::point(int code) const { return {required(code), required(code + 10), number(code + 20)}; }

std::vector<Vec3> Record::points(int code) const {
  std::vector<Vec3> all;
  for (const Tag& tag : tags) {
    if (tag.code == code) all.push_back({tag.number(), 0, 0});
    if (!all.empty() && (tag.code == code + 10 || tag.code == code + 20))
      all.back()[(tag.code - code) / 10] = tag.number();
  }
  return all;
}

std::vector<double> Record::numbers(int code) const {
  std::vector<double> all;
  for (const Tag& tag : tags) {
    if (tag.code == code) all.push_back(tag.number());
  }
  return all;
}

std::string textOf(std::string bytes) {
  constexpr std::string_view kBinary = "AutoCAD Binary DXF\r\n\x1a\0"sv;
  if (bytes.starts_with(kBinary)) return BinaryReader(std::string_view(bytes).substr(kBinary.size())).text();
  if (bytes.starts_with("AC10")) throw Error("this is a DWG file; save it as DXF");
  bytes.erase(bytes.find_last_not_of("\0\x1a"sv) + 1);
  if (bytes.find('\0') != std::string::npos) throw Error("this is UTF-16, or no DXF file; save it as ASCII DXF");
  return bytes;
}

std::vector<Tag> tagsOf(const Source& source) {
  std::string_view rest = source.text();
  const auto takeLine = [&] {
    const std::string_view line = rest.substr(0, rest.find('\n'));
    rest.remove_prefix(line.size() + 1);
    return trimmed(line).empty() ? line.substr(0, 0) : trimmed(line);
  };
  std::vector<Tag> tags;
  while (!rest.empty()) {
    const std::string_view word = takeLine();
    if (word.empty() || rest.empty()) continue;
    int code = 0;
    const auto [end, problem] = std::from_chars(word.data(), word.data() + word.size(), code);
    if (problem != std::errc() || end != word.data() + word.size())
      throw Error(placeOf(word, source), "expected a DXF group code, which is a whole number; save the file as DXF");
    const std::string_view value = takeLine();
    if (code == 0 && sameWord(value, "EOF")) break;
    if (code != 999) tags.push_back({code, placeOf(value, source)});
  }
  return tags;
}

std::vector<Record> recordsOf(std::span<const Tag> tags) {
  std::vector<Record> records;
  for (auto start = std::ranges::find(tags, 0, &Tag::code); start != tags.end();) {
    const auto end = std::ranges::find(start + 1, tags.end(), 0, &Tag::code);
    records.push_back({upperCase(start->value.text()), start->value, {start + 1, end}});
    start = end;
  }
  return records;
}

}  // namespace pawl::dxf
