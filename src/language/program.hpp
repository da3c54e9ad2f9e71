#pragma once

#include <cstdint>
#include <deque>
#include <string>
#include <vector>

#include "base/units.hpp"
#include "language/statement.hpp"

namespace pawl {

/// A statement from the table, with its arguments compiled.
struct Command {
  struct Option {
    const Parameter* parameter;
    Node value;
  };

  const Statement* statement = nullptr;
  std::vector<Node> positional;
  std::vector<Option> options;
};

/// Blocks are compiled to jumps, so that the interpreter's position is plain data.
struct Instruction {
  enum class Kind : uint8_t {
    Command,
    Let,        // nodes: the name, the value
    LetGlobal,  // the same
    Parameter,  // nodes: the name, the default, and perhaps what --set gave
    Branch,     // nodes: a condition; if it is false, go to `jump`
    Jump,
    ForStart,  // nodes: the name, from, to, and perhaps the step
    ForNext,   // `jump` is its ForStart
    Call,      // nodes: the arguments; `jump` is the procedure's number
    Return,
  };

  Kind kind;
  Place place;
  uint32_t jump = 0;
  uint32_t end = 0;  // of a Branch or a ForStart: the first instruction after its whole block
  std::vector<Node> nodes;
  Command command;
};

struct Procedure {
  std::string name;
  size_t arguments = 0;
  std::vector<Symbol> locals;  // the arguments first
  uint32_t begin = 0, end = 0;
  Place place;
};

/// A macro with its includes, checked as far as text can be.
struct Program {
  std::deque<Source> files;      // the macro first
  std::deque<Source> arguments;  // from the command line
  const UnitSystem* units = nullptr;
  bool statesUnits = false;
  Symbols symbols;
  std::vector<Instruction> code;
  std::vector<Function> functions;
  std::vector<Procedure> procedures;
  bool readsAngles = false;
  std::vector<std::string> remarks;  // for the log
};

}  // namespace pawl
