#pragma once

#include <string_view>

#include "base/error.hpp"
#include "base/vec3.hpp"
#include "import/numbers.hpp"
#include "import/rows.hpp"

namespace pawl {

/// Splits a mesh's text at blanks. A # starts a comment, and a \ at the end of a line continues it.
class WordReader {
 public:
  static constexpr double kFarthest = 1e30;  // keeps the fifth power, as in an inertia, finite

  explicit WordReader(const Source& source) : source_(&source), rest_(source.text()) {}

  /// Empty at the end of the line.
  Place nextInLine() {
    while (!rest_.empty() && rest_[0] != '\n') {
      if (rest_[0] == '#') {
        rest_.remove_prefix(rest_.find('\n'));
      } else if (const size_t skipped = gapAt(0); skipped > 0) {
        rest_.remove_prefix(skipped);
      } else {
        break;
      }
    }
    size_t length = 0;
    while (length < rest_.size() && gapAt(length) == 0) ++length;
    const Place word = placeOf(rest_.substr(0, length), *source_);
    rest_.remove_prefix(length);
    return word;
  }

  /// Empty at the end of the text.
  Place next() {
    while (true) {
      const Place word = nextInLine();
      if (word.length > 0 || rest_.size() <= 1) return word;
      rest_.remove_prefix(1);
    }
  }

  void skipLine() {
    while (nextInLine().length > 0) continue;
  }

  /// The next three numbers of the line.
  Vec3 point() {
    Vec3 point;
    for (int axis = 0; axis < 3; ++axis) {
      const Place word = nextInLine();
      if (word.length == 0) throw Error(word, "this vertex has no {}; give it three coordinates", "xyz"[axis]);
      point[axis] = parseNumber(word.text()).value_or(kUndefined);
      if (!(std::abs(point[axis]) <= kFarthest))
        throw Error(word, "\"{:.40}\" is not a number within {:g} of 0; correct it", word.text(), kFarthest);
    }
    return point;
  }

 private:
  /// The length of the blank or the continuation there, or 0.
  size_t gapAt(size_t at) const {
    if (rest_[at] != '\\') return static_cast<unsigned char>(rest_[at]) <= ' ' ? 1 : 0;
    const size_t end = rest_.find_first_not_of(" \t", at + 1);
    return rest_[end] == '\n' && end + 1 < rest_.size() ? end + 1 - at : 0;
  }

  const Source* source_;
  std::string_view rest_;
};

}  // namespace pawl
