#pragma once

#include <string_view>
#include <vector>

#include "grammar/syntax.hpp"

namespace pawl::syntax {

/// Builds the tree on a stack as the grammar recognises its pieces, which are views into the logical lines.
class Builder {
 public:
  Builder(const Source& source, const char* text) : source_(source), text_(text) {}

  void startLine(std::string_view text);
  Line finishLine();
  Expr pop();

  void number(std::string_view digits);
  void unit(std::string_view bracketed);
  void leaf(Expr::Kind kind, std::string_view token);

  /// Keeps an operator until its operands are on the stack.
  void hold(std::string_view token) { held_.push_back(placeOf(token)); }
  void apply(size_t operands);
  void option();
  void component(std::string_view word);

  /// What is pushed between an opening and its closing becomes the operands.
  void open(std::string_view bracket);
  void closeGroup(std::string_view bracket);
  void closeIndex(std::string_view bracket);
  void closeCall(std::string_view bracket);

  void setKind(Line::Kind kind) { line_.kind = kind; }
  void lineWord(std::string_view word) { line_.words.push_back(placeOf(word)); }
  void startLineName();
  void finishLineName() { line_.name = pop(); }
  void lineArguments();
  void lineValue() { line_.value = pop(); }

  /// Around each step of recursion, so that no text can overflow the stack.
  void descend(const char* at);
  void ascend() { --nesting_; }

  [[noreturn]] void expected(std::string_view what, std::string_view rest) const;

 private:
  struct Opening {
    size_t height;
    Place bracket;
  };

  Place placeOf(std::string_view piece) const { return source_.at(piece.data() - text_, piece.size()); }
  /// Makes the top `operands` into one node that covers them and `also`.
  void reduce(Expr::Kind kind, size_t operands, Place token, Place also);

  const Source& source_;
  const char* text_;
  Line line_;
  std::vector<Expr> stack_;
  std::vector<Place> held_;
  std::vector<Opening> openings_;
  int nesting_ = 0;
};

}  // namespace pawl::syntax
