#pragma once

#include <optional>
#include <string_view>

#include "base/source.hpp"

namespace pawl {

/// The number that fills a cell, with a decimal point or a decimal comma. It is not finite if it is out of range.
std::optional<double> parseNumber(std::string_view cell);

/// Whether a cell is a number, a mistyped one, or the mark of a missing one.
bool isMeantAsNumber(std::string_view cell);

/// Reads the cells of one table, which must all use the same decimal mark.
class NumberReader {
 public:
  /// `usualMark` is the decimal mark that goes with the table's separator.
  explicit NumberReader(char usualMark) : usualMark_(usualMark) {}

  /// A finite number, or nothing for text. Throws for what is neither.
  std::optional<double> read(Place cell);

  /// Throws if no number has shown whether the mark in those like 1,234 sets off decimals or thousands.
  void finish() const;

 private:
  char usualMark_, mark_ = 0;
  Place example_;  // of `mark_`
  bool isSure_ = false;
};

}  // namespace pawl
