#include "import/rows.hpp"

#include <algorithm>

namespace pawl {
namespace {

bool isBlank(char c) { return c == ' ' || c == '\t' || c == '\n'; }
bool opensBracket(std::string_view text) { return text.starts_with('[') || text.starts_with('('); }

/// A spreadsheet's error value, such as #N/A or #DIV/0!, starts a row of data that must not vanish.
bool startsComment(std::string_view text) {
  if (text.starts_with('"')) text.remove_prefix(1);
  if (!text.starts_with('#')) return false;
  const std::string_view word = text.substr(0, text.find_first_of(" \t,;\"\n"));
  return word.size() < 3 || (word != "#N/A" && word != "#NV" && !word.ends_with('!') && !word.ends_with('?'));
}

}  // namespace

std::string_view trimmed(std::string_view text) {
  while (!text.empty() && isBlank(text.front())) text.remove_prefix(1);
  while (!text.empty() && isBlank(text.back())) text.remove_suffix(1);
  return text;
}

size_t Row::width() const {
  size_t count = cells.size();
  while (count > 0 && cells[count - 1].empty()) --count;
  return count;
}

bool RowReader::next(Row& row) {
  while (!rest_.empty()) {
    skipBlanks();
    row.isComment = startsComment(rest_);
    if (row.isComment) {
      // A quote in a comment must not reach into the next line.
      const std::string_view line = rest_.substr(0, rest_.find('\n'));
      RowReader(line.substr(line.find('#') + 1), separator_).takeRow(row);
      rest_.remove_prefix(std::min(line.size() + 1, rest_.size()));
    } else {
      takeRow(row);
    }
    if (row.width() > 0) return true;
  }
  return false;
}

void RowReader::takeRow(Row& row) {
  const std::string_view start = rest_;
  row.cells.clear();
  skipBlanks();
  while (true) {
    std::string_view cell;
    row.cells.push_back(trimmed(takeQuoted(cell) ? cell : takePlain()));
    skipBlanks();
    if (rest_.empty() || rest_.front() == '\n') break;
    if (rest_.front() == separator_) rest_.remove_prefix(1);
    skipBlanks();
  }
  row.text = start.substr(0, start.size() - rest_.size());
  if (!rest_.empty()) rest_.remove_prefix(1);
}

void RowReader::skipBlanks() {
  while (rest_.starts_with(' ') || (separator_ != '\t' && rest_.starts_with('\t'))) rest_.remove_prefix(1);
}

bool RowReader::endsCell(char c) const { return c == '\n' || c == separator_ || (separator_ == ' ' && c == '\t'); }

/// Quotes that do not enclose a whole cell are ordinary text.
bool RowReader::takeQuoted(std::string_view& cell) {
  if (!rest_.starts_with('"')) return false;
  size_t close = rest_.find('"', 1);
  while (close != std::string_view::npos && rest_.substr(close).starts_with("\"\"")) close = rest_.find('"', close + 2);
  if (close == std::string_view::npos) return false;
  const size_t after = separator_ == ' ' ? close + 1 : rest_.find_first_not_of(' ', close + 1);
  if (after < rest_.size() && !endsCell(rest_[after])) return false;
  cell = rest_.substr(1, close - 1);
  rest_.remove_prefix(close + 1);
  return true;
}

std::string_view RowReader::takePlain() {
  const auto endFrom = [&](size_t at) {
    while (at < rest_.size() && !endsCell(rest_[at])) ++at;
    return at;
  };
  size_t end = endFrom(0);
  // Between blanks, `x [mm]` is still one cell.
  if (separator_ == ' ' && !opensBracket(rest_) && rest_.substr(end).starts_with(' ') &&
      opensBracket(rest_.substr(end + 1))) {
    end = endFrom(std::min(rest_.find_first_of("])\n", end), rest_.size()));
  }
  const std::string_view cell = rest_.substr(0, end);
  rest_.remove_prefix(end);
  return cell;
}

}  // namespace pawl
