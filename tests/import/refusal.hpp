#pragma once

#include <doctest/doctest.h>

#include <string>
#include <string_view>

#include "base/error.hpp"

namespace pawl {

/// Checks that `read` refuses the text at `place` ("line:column") with a message that holds `words`.
template <class Read>
void checkRefusal(const Read& read, std::string_view text, std::string_view place, std::string_view words) {
  std::string report = "accepted";
  try {
    read(Source("t", std::string(text)));
  } catch (const Error& error) {
    report = error.what();
  }
  INFO(std::string(text), "\n", report);
  CHECK(report.starts_with(fmt::format("t:{}: ", place)));
  CHECK(report.find(words) < report.find('\n'));
}

}  // namespace pawl
