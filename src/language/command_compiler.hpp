#pragma once

#include "grammar/syntax.hpp"
#include "language/expression_compiler.hpp"
#include "language/program.hpp"

namespace pawl {

/// Finds a line's row in the statement table, and compiles and checks its arguments.
Command compileCommand(const syntax::Line& line, ExpressionCompiler& expressions);

/// A line's last word with its indices and dots, as an expression.
syntax::Expr trailingName(const syntax::Line& line);

}  // namespace pawl
