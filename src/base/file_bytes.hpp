#pragma once

#include "base/source.hpp"

namespace pawl {

enum class Content : uint8_t { Text, Any };

/// Throws an Error at `namedAt` if the file is unreadable, has more than `most` bytes, or has other content.
std::string readBytes(const std::filesystem::path& path, Place namedAt, size_t most, Content content);

}  // namespace pawl
