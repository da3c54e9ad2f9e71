#include "base/file_bytes.hpp"

#include <array>
#include <cerrno>
#include <cstdio>
#include <memory>
#include <system_error>

#include "base/error.hpp"

namespace pawl {

std::string readBytes(const std::filesystem::path& path, Place namedAt, size_t most, Content content) {
  const auto refusal = [&](std::string_view why) {
    return Error(namedAt, "cannot read \"{}\": {}", path.string(), why);
  };
  const auto close = [](FILE* open) { static_cast<void>(std::fclose(open)); };
  const std::unique_ptr<FILE, decltype(close)> file(std::fopen(path.c_str(), "rb"), close);
  if (!file) throw refusal(std::generic_category().message(errno));
  std::error_code hasNoSize;  // as a pipe has none
  const uintmax_t size = std::filesystem::file_size(path, hasNoSize);
  std::string bytes;
  std::array<char, 16384> buffer{};
  while (std::feof(file.get()) == 0) {
    const std::string_view piece(buffer.data(), std::fread(buffer.data(), 1, buffer.size(), file.get()));
    if (std::ferror(file.get()) != 0) throw refusal(std::generic_category().message(errno));
    if (content == Content::Text && piece.find('\0') != std::string_view::npos)
      throw refusal("it is binary or UTF-16; save it as UTF-8 text");
    bytes += piece;
    if ((hasNoSize ? bytes.size() : size) > most)
      throw refusal(fmt::format("it is past the limit of {} MiB", most >> 20U));
  }
  return bytes;
}

}  // namespace pawl
