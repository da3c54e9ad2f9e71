#include "import/numbers.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <string>

#include "base/error.hpp"
#include "base/words.hpp"

namespace pawl {
namespace {

constexpr std::string_view kDigits = "0123456789";
constexpr std::string_view kTypesetMinus = "−";

bool startsWithDigit(std::string_view text) { return !text.empty() && text[0] >= '0' && text[0] <= '9'; }

std::string_view withoutSign(std::string_view cell) {
  if (cell.starts_with(kTypesetMinus)) return cell.substr(kTypesetMinus.size());
  return cell.substr(cell.starts_with('+') || cell.starts_with('-') ? 1 : 0);
}

/// Whether a cell could have its thousands set off: 1,234 or 12 345.6, but not 0,234 or 1,2345.
bool mayBeGrouped(std::string_view cell) {
  cell = withoutSign(cell);
  const size_t mark = cell.find_first_not_of(kDigits);
  if (mark == 0 || mark > 3 || cell.starts_with('0')) return false;
  if (cell.find_first_not_of("0123456789.,' \u00a0\u202f\u2019") != std::string_view::npos) return false;
  const std::string_view group = cell.substr(std::min(cell.find_first_of(kDigits, mark), cell.size()));
  return std::min(group.find_first_not_of(kDigits), group.size()) == 3;
}

}  // namespace

std::optional<double> parseNumber(std::string_view cell) {
  std::string_view digits = withoutSign(cell);
  if (digits.starts_with('-') || digits.ends_with(',')) return {};
  std::string withPoint;
  if (const size_t comma = digits.find(','); comma != std::string_view::npos) {
    withPoint = digits;
    withPoint[comma] = '.';
    digits = withPoint;
  }
  double size = HUGE_VAL;  // what is out of range leaves it so
  const auto [end, problem] = std::from_chars(digits.data(), digits.data() + digits.size(), size);
  if (problem == std::errc::invalid_argument || end != digits.data() + digits.size()) return {};
  return cell.starts_with('-') || cell.starts_with(kTypesetMinus) ? -size : size;
}

bool isMeantAsNumber(std::string_view cell) {
  static constexpr auto kMissing = std::to_array<std::string_view>({"nan", "inf", "na", "n/a", "null", "none", "?"});
  const std::string_view digits = withoutSign(cell);
  return startsWithDigit(digits.substr(digits.starts_with('.') || digits.starts_with(',') ? 1 : 0)) ||
         (cell.starts_with('#') && cell.size() > 1) ||
         std::ranges::any_of(kMissing, [&](std::string_view word) { return sameWord(word, digits); });
}

std::optional<double> NumberReader::read(Place cell) {
  const std::string_view text = cell.text();
  const std::optional<double> number = parseNumber(text);
  if (!number && mayBeGrouped(text)) throw Error(cell, "{} has a thousands separator; write it without", text);
  if (!number) return {};
  if (!std::isfinite(*number)) throw Error(cell, "{} is not a finite number; correct it or delete the row", text);

  const auto* mark = std::ranges::find_if(text, [](char c) { return c == '.' || c == ','; });
  if (mark == text.end()) return number;
  if (mark_ != 0 && *mark != mark_) {
    throw Error(cell, "{} is ambiguous beside {} in line {}; use one decimal mark and no thousands separators", text,
                example_.text(), example_.line());
  }
  if (mark_ == 0) example_ = cell;
  mark_ = *mark;
  isSure_ = isSure_ || mark_ == usualMark_ || !mayBeGrouped(text);
  return number;
}

void NumberReader::finish() const {
  if (mark_ == 0 || isSure_) return;
  throw Error(example_, "the mark in {0} may set off decimals or thousands; write {0}0 for decimals, or leave it out",
              example_.text());
}

}  // namespace pawl
