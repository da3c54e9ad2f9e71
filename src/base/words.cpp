#include "base/words.hpp"

#include <algorithm>
#include <numeric>

namespace pawl {
namespace {

char upper(char c) { return c >= 'a' && c <= 'z' ? static_cast<char>(c - 'a' + 'A') : c; }
char lower(char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c; }

/// Letters to insert, delete, replace or swap to make `a` into `b`.
size_t editDistance(std::string_view a, std::string_view b) {
  std::vector<size_t> before(b.size() + 1), above(b.size() + 1), row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (size_t i = 1; i <= a.size(); ++i) {
    before.swap(above);
    above.swap(row);
    row[0] = i;
    for (size_t j = 1; j <= b.size(); ++j) {
      row[j] = std::min({above[j] + 1, row[j - 1] + 1, above[j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1)});
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) row[j] = std::min(row[j], before[j - 2] + 1);
    }
  }
  return row.back();
}

}  // namespace

std::string upperCase(std::string_view text) {
  std::string changed(text);
  std::ranges::transform(changed, changed.begin(), upper);
  return changed;
}

std::string lowerCase(std::string_view text) {
  std::string changed(text);
  std::ranges::transform(changed, changed.begin(), lower);
  return changed;
}

bool sameWord(std::string_view a, std::string_view b) { return std::ranges::equal(a, b, {}, upper, upper); }

std::string suggestion(std::string_view word, std::span<const std::string_view> known) {
  constexpr size_t kLongest = 64;
  const std::string wanted = upperCase(word.substr(0, kLongest));
  std::string_view best;
  size_t tooFar = 2 + wanted.size() / 4;
  for (const std::string_view candidate : known) {
    const std::string spelling = upperCase(candidate.substr(0, kLongest));
    const bool isPart = wanted.size() > 3 && spelling.find(wanted) != std::string::npos;
    const size_t distance = std::min(editDistance(wanted, spelling), isPart ? size_t{2} : kLongest);
    if (distance < tooFar && distance < std::max(wanted.size(), spelling.size())) {
      best = candidate;
      tooFar = distance;
    }
  }
  return best.empty() ? "" : "; did you mean " + std::string(best) + "?";
}

std::string alternatives(std::span<const std::string_view> words) {
  std::string text;
  for (size_t i = 0; i < words.size(); ++i) {
    if (i > 0) text += i + 1 < words.size() ? ", " : " or ";
    text += words[i];
  }
  return text;
}

}  // namespace pawl
