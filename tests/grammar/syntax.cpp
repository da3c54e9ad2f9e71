#include "grammar/syntax.hpp"

#include <doctest/doctest.h>

#include "base/error.hpp"

using namespace pawl;
using namespace pawl::syntax;

namespace {

/// The tree in prefix form.
std::string shapeOf(const Expr& expr) {
  if (expr.operands.empty()) return std::string(expr.place.text());
  std::string text = expr.kind == Expr::Kind::Index    ? "(index"
                     : expr.kind == Expr::Kind::Vector ? "(vector"
                                                       : "(" + std::string(expr.token.text());
  for (const Expr& operand : expr.operands) text += ' ' + shapeOf(operand);
  return text + ')';
}

}  // namespace

TEST_CASE("operators bind and associate as in mathematics") {
  const std::pair<std::string, std::string> rows[] = {{"a - b - c", "(- (- a b) c)"},
                                                      {"a / b * c", "(* (/ a b) c)"},
                                                      {"a + b * c ^ d", "(+ a (* b (^ c d)))"},
                                                      {"a ^ b ^ c", "(^ a (^ b c))"},
                                                      {"-a ^ b", "(- (^ a b))"},
                                                      {"a ^ -b", "(^ a (- b))"},
                                                      {"a OR b AND NOT c < d", "(OR a (AND b (NOT (< c d))))"},
                                                      {"order OR android", "(OR order android)"},
                                                      {"-f(a, b).X", "(- (X (f a b)))"},
                                                      {"(a, b, c) * d", "(* (vector a b c) d)"},
                                                      {"a[i].b.c[j].X", "(X (index (c (b (index a i))) j))"},
                                                      {"f.X(a.b)", "(X (f (b a)))"},
                                                      {"a[i, j]", "(index a i j)"}};
  for (const auto& [text, shape] : rows) CHECK(shapeOf(parseExpression(Source("f", text))) == shape);
}

TEST_CASE("a statement goes on while a bracket is open") {
  const Source source("f", "-- title\n\nCREATE OBJECT (a, -- (name\n\n  \") --\",\n  KEY = 1)\nEND GROUP");
  const std::vector<Line> lines = parseLines(source);
  REQUIRE(lines.size() == 2);
  CHECK(lines[0].words.size() == 2);
  REQUIRE(lines[0].arguments.size() == 3);
  CHECK(std::string(lines[0].arguments[1].token.text()) == ") --");
  CHECK(lines[0].arguments[2].kind == Expr::Kind::Option);
  CHECK(lines[1].place.line() == 7);
  CHECK_FALSE(lines[1].hasArguments);
}

TEST_CASE("malformed expressions are refused") {
  for (const std::string text : {"", "1 +", "(1, 2)", "(1, 2, 3, 4)", "1 2", "a[]", "f(1,)", "1..2", "1e400", "\"a",
                                 "a < b < c", "a.", "(2)[mm]"}) {
    INFO(text);
    CHECK_THROWS_AS(parseExpression(Source("f", text)), Error);
  }
}

TEST_CASE("depth is limited before the stack is") {
  constexpr size_t kDepth = 100'000;
  const std::pair<std::string, std::string> rows[] = {{"(", ")"}, {"f(", ")"},  {"a[", "]"}, {"- ", ""},
                                                      {"2^", ""}, {"NOT ", ""}, {"", "+1"},  {"", ".X"}};
  for (const auto& [before, after] : rows) {
    std::string head, tail;
    for (size_t k = 0; k < kDepth; ++k) head += before, tail += after;
    CHECK_THROWS_AS(parseExpression(Source("f", head.append("a").append(tail))), Error);
  }
}
