#include "language/help.hpp"

#include <algorithm>
#include <set>
#include <sstream>

#include "base/error.hpp"
#include "base/words.hpp"
#include "language/manual.hpp"

namespace pawl {
namespace {

using Row = std::vector<std::string>;

std::string wrapped(const std::string& text, size_t indent) {
  constexpr size_t kWidth = 100;
  std::string lines, line;
  std::istringstream words(text);
  for (std::string word; words >> word;) {
    if (!line.empty() && indent + line.size() + word.size() >= kWidth)
      lines += std::string(indent, ' ') + std::exchange(line, {}) + '\n';
    line += (line.empty() ? "" : " ") + word;
  }
  return lines + std::string(indent, ' ') + line + '\n';
}

std::string topicOf(const Row& row) { return row[0].substr(0, row[0].find_first_of(" (,")); }

/// Whether `word` stands in the row's first two cells as a whole word in capitals, as a name or a choice does.
bool mentions(const Row& row, const std::string& word) {
  std::string cells = ' ' + row[0] + ' ' + row[1] + ' ';
  std::ranges::replace_if(cells, [](char c) { return c == '(' || c == ','; }, ' ');
  return cells.find(' ' + word + ' ') != std::string::npos;
}

std::string plainRow(const ManualEntry& entry, const Row& row) {
  std::string text;
  for (size_t k = 1; k < row.size(); ++k) {
    const std::string& heading = entry.headings[k];
    if (row[k].empty()) continue;
    text += heading == "meaning"
                ? row[k] + ' '
                : fmt::format("{}{}: {}. ", upperCase(heading.substr(0, 1)), heading.substr(1), row[k]);
  }
  return "  " + row[0] + '\n' + wrapped(text, 6);
}

std::string markdownRow(const Row& row, bool isBody) {
  std::string line = "|";
  for (size_t k = 0; k < row.size(); ++k) line += isBody && k == 0 ? " `" + row[k] + "` |" : " " + row[k] + " |";
  return line + '\n';
}

}  // namespace

std::string helpIndex() {
  std::string text, section, list;
  const auto finishSection = [&] {
    if (!list.empty()) text += section + '\n' + wrapped(list.substr(0, list.size() - 2), 2) + '\n';
    list.clear();
  };
  std::set<std::string> listed;
  for (const ManualEntry& entry : manual()) {
    if (entry.section != section) finishSection();
    section = entry.section;
    if (!entry.title.empty() && listed.insert(entry.words[0]).second) list += entry.words[0] + ", ";
    for (size_t k = 0; entry.rowsAreTopics && k < entry.rows.size(); ++k) list += topicOf(entry.rows[k]) + ", ";
  }
  finishSection();
  return text + "`pawl help WORD` explains any of these, an option, or UNITS.\n";
}

std::string helpOn(std::string_view word) {
  const std::string wanted = upperCase(word);
  std::string text;
  std::vector<std::string> known;
  for (const ManualEntry& entry : manual()) {
    const bool isWhole =
        std::ranges::any_of(entry.words, [&](const std::string& own) { return sameWord(own, wanted); });
    std::string rows;
    for (const Row& row : entry.rows) {
      if (isWhole || (entry.rowsAreTopics && mentions(row, wanted))) rows += plainRow(entry, row);
      if (entry.rowsAreTopics) known.push_back(topicOf(row));
    }
    known.insert(known.end(), entry.words.begin(), entry.words.end());
    if (!isWhole && rows.empty() && entry.text.find(' ' + wanted + " names") == std::string::npos) continue;
    text += (text.empty() ? "" : "\n") + (entry.title.empty() ? entry.section : entry.title) + '\n' +
            wrapped(entry.text, 2) + rows;
  }
  if (!text.empty()) return text;
  const std::string hint = suggestion(word, std::vector<std::string_view>(known.begin(), known.end()));
  throw Error("there is no help on {}{}", word, hint.empty() ? "; `pawl help` lists the words" : hint);
}

std::string referenceMarkdown() {
  std::string text =
      "# Reference\n\nEvery statement, property, quantity and function. `pawl help --markdown` writes this page from "
      "the tables that\n"
      "check and run macros, and `pawl help WORD` shows one entry. [The language](language.md) explains how they fit "
      "together.\n";
  std::string section;
  for (const ManualEntry& entry : manual()) {
    if (std::exchange(section, entry.section) != entry.section) text += "\n## " + section + '\n';
    if (!entry.title.empty()) text += "\n### `" + entry.title + "`\n";
    text += '\n' + wrapped(entry.text, 0);
    if (entry.rows.empty()) continue;
    text += '\n' + markdownRow(entry.headings, false) + markdownRow(Row(entry.headings.size(), "---"), false);
    for (const Row& row : entry.rows) text += markdownRow(row, true);
  }
  return text;
}

}  // namespace pawl
