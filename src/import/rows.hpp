#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

#include "base/source.hpp"

namespace pawl {

/// One row of a table. Its views point into the Source, so each of them has a Place.
struct Row {
  std::string_view text;                // after the # of a comment
  std::vector<std::string_view> cells;  // without their quotes and the blanks round them
  bool isComment = false;

  /// The cells up to the last that is not empty.
  size_t width() const;
};

/// Splits text into rows and cells. The separator ' ' stands for any run of blanks.
class RowReader {
 public:
  RowReader(std::string_view text, char separator) : rest_(text), separator_(separator) {}

  /// Reads the next row that is not empty, or returns false. The row is reused so that reading allocates nothing.
  bool next(Row& row);

 private:
  void skipBlanks();
  bool endsCell(char c) const;
  bool takeQuoted(std::string_view& cell);
  std::string_view takePlain();
  void takeRow(Row& row);

  std::string_view rest_;
  char separator_;
};

std::string_view trimmed(std::string_view text);

/// Where `part`, a view into the source's text, stands.
inline Place placeOf(std::string_view part, const Source& source) {
  return source.at(part.data() - source.text().data(), part.size());
}

}  // namespace pawl
