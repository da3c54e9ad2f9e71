#include "batch/optimize/constant.hpp"

#include "language/expression_compiler.hpp"

namespace pawl {

Value constantOf(std::string_view option, const std::string& text, const UnitSystem& units) {
  Program program{.units = &units, .statesUnits = true};
  const Source& source = program.arguments.emplace_back(std::string(option), text);
  const Node node = ExpressionCompiler(program).compile(syntax::parseExpression(source));
  if (node.op != Op::Constant || !node.constant.isNumber() || !std::isfinite(node.constant.number()))
    throw Error(node.place, "this is no constant number; write one such as 0.5 or 5[mm]");
  return node.constant;
}

}  // namespace pawl
