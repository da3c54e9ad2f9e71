#include "language/full_name.hpp"

#include <span>

#include "base/error.hpp"
#include "grammar/syntax.hpp"

namespace pawl {
namespace {

using syntax::Expr;

std::optional<double> indexOf(const Expr& expr) {
  const bool isNegated = expr.kind == Expr::Kind::Operator && expr.token.text() == "-" && expr.operands.size() == 1;
  const Expr& number = isNegated ? expr.operands[0] : expr;
  if (number.kind != Expr::Kind::Number) return {};
  return isNegated ? -number.number : number.number;
}

std::optional<Node> nodeOf(const Expr& expr, const Symbols& symbols, std::string& unknownWord) {
  if (expr.kind != Expr::Kind::Word && expr.kind != Expr::Kind::Index && expr.kind != Expr::Kind::Component) return {};
  Node node{.op = Op::Indexed, .depth = expr.depth};
  if (expr.kind != Expr::Kind::Index) {
    const std::optional<Symbol> symbol = symbols.find(expr.token.text());
    if (!symbol) return unknownWord = expr.token.text(), std::nullopt;
    node.op = expr.kind == Expr::Kind::Word ? Op::Global : Op::Member, node.symbol = *symbol;
  }
  if (expr.kind == Expr::Kind::Word) return node;
  const std::optional<Node> base = nodeOf(expr.operands[0], symbols, unknownWord);
  if (!base) return {};
  node.operands.push_back(*base);
  for (const Expr& operand : std::span(expr.operands).subspan(1)) {
    const std::optional<double> index = indexOf(operand);
    if (!index) return {};
    node.operands.push_back({.constant = Value(*index)});
  }
  return node;
}

}  // namespace

FullName::FullName(std::string_view text, const Symbols& symbols) {
  const Source source("", std::string(text));
  ErrorList().attempt([&] { node = nodeOf(syntax::parseExpression(source), symbols, unknownWord); });
}

}  // namespace pawl
