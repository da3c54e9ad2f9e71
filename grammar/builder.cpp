#include "grammar/builder.hpp"

#include <algorithm>
#include <cctype>
#include <charconv>
#include <iterator>
#include <utility>

#include "base/error.hpp"
#include "base/words.hpp"

namespace pawl::syntax {
namespace {

constexpr int kDeepestNesting = 200, kDeepestTree = 2000;

Place covering(Place a, Place b) {
  const uint32_t begin = std::min(a.offset, b.offset);
  return {a.source, begin, std::max(a.offset + a.length, b.offset + b.length) - begin};
}

bool isWordCharacter(char c) { return std::isalnum(static_cast<unsigned char>(c)) != 0 || c == '_'; }

/// A word, or else one character.
std::string_view firstToken(std::string_view text) {
  const auto continues = [&](char c) { return isWordCharacter(text[0]) ? isWordCharacter(c) : (c & 0xC0) == 0x80; };
  return {text.begin(), std::find_if_not(text.begin() + 1, text.end(), continues)};
}

std::string_view hintFor(std::string_view found, char before) {
  if (std::isdigit(static_cast<unsigned char>(before)) != 0 && isWordCharacter(found[0])) {
    return "; a unit goes in brackets, as in 5[mm], and a product needs *";
  }
  if (found == ",") return "; a decimal takes a point, and a vector goes in ( )";
  if (found == "[") return "; a unit follows only a number, as in x * 1[mm]";
  if (found == "=") return "; to compare, write ==, and to set a variable, start with LET";
  if (found == "<" || found == ">") return "; join two comparisons with AND, and write != for not equal";
  if (found == "#" || found == "/" || found == "%") return "; a comment starts with --";
  if (found == "&" || found == "|" || found == "!") return "; write AND, OR and NOT";
  if (found == "*") return "; a power is written with ^";
  if (found == ";") return "; arguments are separated by commas, and each statement has its own line";
  if (found == "'") return "; a string is in double quotes";
  if (sameWord(found, "THEN") || sameWord(found, "DO")) return "; leave it out";
  if (std::isdigit(static_cast<unsigned char>(found[0])) != 0 || found == "\"")
    return "; arguments go in ( ), between commas";
  if ((found[0] & 0x80) != 0) return "; outside strings and comments, use plain ASCII letters, quotes and minus signs";
  return "";
}

}  // namespace

void Builder::startLine(std::string_view text) {
  line_ = {.place = placeOf(text)};
  stack_.clear(), held_.clear(), openings_.clear();
  nesting_ = 0;
}

Line Builder::finishLine() {
  if (line_.kind == Line::Kind::For) lineArguments();
  return std::move(line_);
}

Expr Builder::pop() {
  Expr top = std::move(stack_.back());
  stack_.pop_back();
  return top;
}

void Builder::number(std::string_view digits) {
  Expr& literal = stack_.emplace_back(Expr{.kind = Expr::Kind::Number, .place = placeOf(digits)});
  if (std::from_chars(digits.data(), digits.data() + digits.size(), literal.number).ec != std::errc()) {
    throw Error(literal.place, "this number is out of range; sizes go from 1e-308 to 1e308");
  }
}

void Builder::unit(std::string_view bracketed) {
  stack_.back().token = placeOf(bracketed.substr(1, bracketed.size() - 2));
  stack_.back().place = covering(stack_.back().place, placeOf(bracketed));
}

void Builder::leaf(Expr::Kind kind, std::string_view token) {
  const std::string_view inner = kind == Expr::Kind::Text ? token.substr(1, token.size() - 2) : token;
  stack_.push_back({.kind = kind, .place = placeOf(token), .token = placeOf(inner)});
}

void Builder::reduce(Expr::Kind kind, size_t operands, Place token, Place also) {
  Expr node{.kind = kind, .place = covering(token, also), .token = token};
  const auto first = stack_.end() - static_cast<ptrdiff_t>(operands);
  node.operands.assign(std::make_move_iterator(first), std::make_move_iterator(stack_.end()));
  stack_.erase(first, stack_.end());
  for (const Expr& operand : node.operands) {
    node.place = covering(node.place, operand.place);
    node.depth = std::max<uint16_t>(node.depth, operand.depth + 1);
  }
  if (node.depth > kDeepestTree) {
    throw Error(token, "an expression may chain at most {} operations; split it with LET", kDeepestTree);
  }
  stack_.push_back(std::move(node));
}

void Builder::apply(size_t operands) {
  reduce(Expr::Kind::Operator, operands, held_.back(), held_.back());
  held_.pop_back();
}

void Builder::option() { reduce(Expr::Kind::Option, 2, stack_.back().place, stack_.back().place); }

void Builder::component(std::string_view word) { reduce(Expr::Kind::Component, 1, placeOf(word), placeOf(word)); }

void Builder::open(std::string_view bracket) { openings_.push_back({stack_.size(), placeOf(bracket)}); }

void Builder::closeGroup(std::string_view bracket) {
  const auto [height, opening] = openings_.back();
  openings_.pop_back();
  const Place whole = covering(opening, placeOf(bracket));
  const size_t count = stack_.size() - height;
  if (count == 3) {
    reduce(Expr::Kind::Vector, 3, opening, whole);
  } else if (count == 1) {
    stack_.back().place = whole;
  } else {
    throw Error(whole, "expected three numbers in a vector, found {}; decimals take a point, not a comma", count);
  }
}

void Builder::closeIndex(std::string_view bracket) {
  reduce(Expr::Kind::Index, stack_.size() - openings_.back().height + 1, openings_.back().bracket, placeOf(bracket));
  openings_.pop_back();
}

/// Before the bracket stands `f`, or `f.X`, which means the same as f(...).X.
void Builder::closeCall(std::string_view bracket) {
  const size_t height = openings_.back().height;
  openings_.pop_back();
  const Expr& head = stack_[height - 1];
  const bool hasComponent = head.kind == Expr::Kind::Component;
  const Place last = head.token, function = hasComponent ? head.operands[0].token : head.token;
  stack_.erase(stack_.begin() + static_cast<ptrdiff_t>(height) - 1);
  reduce(Expr::Kind::Call, stack_.size() - height + 1, function, placeOf(bracket));
  if (hasComponent) reduce(Expr::Kind::Component, 1, last, last);
}

void Builder::startLineName() {
  stack_.push_back({.kind = Expr::Kind::Word, .place = line_.words.back(), .token = line_.words.back()});
}

void Builder::lineArguments() {
  line_.hasArguments = true;
  line_.arguments.assign(std::make_move_iterator(stack_.begin()), std::make_move_iterator(stack_.end()));
  stack_.clear();
}

void Builder::descend(const char* at) {
  if (++nesting_ > kDeepestNesting) {
    throw Error(placeOf({at, 1}), "an expression may nest at most {} deep; split it with LET", kDeepestNesting);
  }
}

void Builder::expected(std::string_view what, std::string_view rest) const {
  rest.remove_prefix(std::min(rest.find_first_not_of(" \t"), rest.size()));
  if (rest.empty()) throw Error(placeOf(rest), "expected {}, found the end of the line", what);
  const std::string_view found = firstToken(rest);
  const bool isShown = found.size() > 1 || std::isprint(static_cast<unsigned char>(found[0])) != 0;
  throw Error(placeOf(found), "expected {}, found {}{}", what, isShown ? found : "an unprintable character",
              hintFor(found, found.data() > text_ ? *(found.data() - 1) : ' '));
}

}  // namespace pawl::syntax
