#include "grammar/logical_lines.hpp"

#include <algorithm>
#include <vector>

#include "base/error.hpp"

namespace pawl::syntax {
namespace {

bool isOneOf(char c, std::string_view set) { return set.find(c) != std::string_view::npos; }

/// `a--b` might be a subtraction or a comment.
bool touchesBothSides(std::string_view text, size_t at) {
  return at > 0 && !isOneOf(text[at - 1], " \t\n") && !isOneOf(text[at + 2], " \t\n-");
}

char closerOf(char bracket) { return bracket == '(' ? ')' : ']'; }

void checkClosing(const Source& source, const std::vector<size_t>& open, size_t at) {
  const char found = source.text()[at];
  if (open.empty()) throw Error(source.at(at), "this {} closes no bracket", found);
  const char wanted = closerOf(source.text()[open.back()]);
  if (found != wanted) throw Error(source.at(at), "expected {}, found {}", wanted, found);
}

}  // namespace

std::string logicalLines(const Source& source) {
  std::string text = source.text();
  std::vector<size_t> open;
  const auto blank = [&](size_t from, size_t to) { std::fill(text.data() + from, text.data() + to, ' '); };
  for (size_t i = 0; i < text.size(); ++i) {
    const std::string_view two = std::string_view(text).substr(i, 2);
    if (text[i] == '"') {
      const size_t start = std::exchange(i, text.find_first_of("\"\n", i + 1));
      if (text[i] != '"') throw Error(source.at(start), "this string has no closing quote on its line");
    } else if (two == "--") {
      if (touchesBothSides(text, i)) {
        throw Error(source.at(i, 2),
                    "-- touches both sides; put a space before it for a comment, or write - - to subtract");
      }
      blank(i, text.find('\n', i));
    } else if (two == "\xC2\xA0") {  // a no-break space, as pasted from a manual
      blank(i, i + 2);
    } else if (isOneOf(text[i], "([")) {
      open.push_back(i);
    } else if (isOneOf(text[i], ")]")) {
      checkClosing(source, open, i);
      open.pop_back();
    } else if (text[i] == '\n' && !open.empty()) {
      text[i] = ' ';
    }
  }
  if (!open.empty()) {
    throw Error(source.at(open[0]), "this bracket is never closed; expected {}", closerOf(text[open[0]]));
  }
  return text;
}

}  // namespace pawl::syntax
