#pragma once

#include <map>
#include <span>
#include <string>
#include <vector>

#include "base/error.hpp"
#include "language/expression_compiler.hpp"

namespace pawl {

/// Compiles lines to instructions: variables, blocks, functions and procedures here, and the rest from the table.
class FlowCompiler {
 public:
  FlowCompiler(Program& program, ExpressionCompiler& expressions, ErrorList& errors)
      : program_(program), expressions_(expressions), errors_(errors) {}

  /// Each line is emptied once it is compiled, which halves the memory that a long generated macro needs.
  void compile(std::span<syntax::Line> lines);

 private:
  struct Block {
    std::string_view word;  // what follows its END
    Place place;
    std::vector<uint32_t> heads;  // its Branches, its first instruction, or the Jump over a procedure
    std::vector<uint32_t> exits;  // the Jumps from the ends of an IF's clauses
    bool hasElse = false;
  };

  void declare(const syntax::Line& line);
  void compileLine(const syntax::Line& line, std::span<const syntax::Line> following);
  void compileAssignment(const syntax::Line& line, const std::string& verb);
  void compileFunction(const syntax::Line& line);
  void compileCall(const syntax::Line& line);
  void openProcedure(const syntax::Line& line, std::span<const syntax::Line> following);
  void checkParameterInProcedure(const syntax::Line& line, const Node& name) const;
  void openSubsystem(const syntax::Line& line);
  void openControl(const syntax::Line& line);
  void closeControlAtEndOfFile(const Source* next);
  void openFor(const syntax::Line& line);
  void addBranch(const syntax::Line& line);
  void addClause(const syntax::Line& line);
  void close(const syntax::Line& line, std::string_view word);
  std::vector<Symbol> argumentNames(const syntax::Line& line);

  uint32_t here() const { return static_cast<uint32_t>(program_.code.size()); }
  Instruction& emit(Instruction::Kind kind, Place place) {
    return program_.code.emplace_back(Instruction{kind, place});
  }

  Program& program_;
  ExpressionCompiler& expressions_;
  ErrorList& errors_;
  std::map<std::string, uint32_t> procedures_;
  std::vector<Block> blocks_;
  Procedure* procedure_ = nullptr;  // the one being compiled
};

}  // namespace pawl
