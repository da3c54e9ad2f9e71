#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace pawl {

/// One topic of `pawl help` and of docs/reference.md.
struct ManualEntry {
  std::string section, title;
  std::vector<std::string> words;  // that look it up
  std::string text;
  std::vector<std::string> headings;
  std::vector<std::vector<std::string>> rows;
  bool rowsAreTopics = false;  // the first word of a row looks up that row alone
};

/// Made from the tables that the compiler and the interpreter use.
std::vector<ManualEntry> manual();

}  // namespace pawl
