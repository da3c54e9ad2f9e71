#pragma once

#include "language/expression_compiler.hpp"

namespace pawl {

/// The nodes of a MERGE MODEL instruction.
std::vector<Node> compileMergeArguments(const syntax::Line& line, ExpressionCompiler& expressions);

/// Whether the key of a merge's option is NAME, and so no parameter of the file.
bool isMergeName(Place key);

/// Compiles each file that the program merges, once, as a procedure with units and functions of its own.
void compileMerges(Program& program, ExpressionCompiler& expressions);

}  // namespace pawl
