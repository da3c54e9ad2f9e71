#pragma once

#include <cstdint>
#include <deque>
#include <memory>
#include <string>
#include <vector>

#include "base/input_files.hpp"
#include "base/units.hpp"
#include "language/statement.hpp"

namespace pawl {

class Plugins;

/// A statement from the table, with its arguments compiled.
struct Command {
  struct Option {
    const Parameter* parameter;
    Node value;
  };

  const Statement* statement = nullptr;
  std::vector<Node> positional;
  std::vector<Option> options;

  /// Calls visit(node, parameter) for each argument. See Statement::parameterAt.
  template <class Self, class Visit>
  static void forEachArgument(Self& self, Visit visit) {
    for (size_t k = 0; k < self.positional.size(); ++k) visit(self.positional[k], self.statement->parameterAt(k));
    for (auto& option : self.options) visit(option.value, option.parameter);
  }
};

/// Blocks are compiled to jumps, so that the interpreter's position is plain data.
struct Instruction {
  enum class Kind : uint8_t {
    Command,
    Let,        // nodes: the name, the value
    LetGlobal,  // the same
    Parameter,  // nodes: the name, the default
    Branch,     // nodes: a condition; if it is false, go to `jump`
    Jump,
    ForStart,  // nodes: the name, from, to, and perhaps the step
    ForNext,   // `jump` is its ForStart
    Call,      // nodes: the arguments; `jump` is the procedure's number
    Return,
    ControlSystem,   // `command` holds its name and options
    When,            // nodes: the condition
    BeginSubsystem,  // nodes: the name
    EndSubsystem,
    Merge,  // nodes: the file, then each option's key and value; `jump` is the file's number as a procedure
  };

  Kind kind;
  Place place;
  uint32_t jump = 0;
  uint32_t end = 0;  // of what a rehearsal may skip: the first instruction after its whole block
  std::vector<Node> nodes;
  Command command;
};

/// A PROCEDURE, or a merged file.
struct Procedure {
  std::string name;
  size_t arguments = 0;
  std::vector<Symbol> locals;  // the arguments first
  uint32_t begin = 0, end = 0;
  Place place;
  const UnitSystem* units = nullptr;  // of a merged file
};

/// What --set gave.
struct Setting {
  std::string name;
  Node value;
  Place declaredAt;  // a PARAMETER that it may be meant for
};

/// A macro with its includes and merges, checked as far as text can be.
struct Program {
  std::deque<Source> files;      // the macro first
  std::deque<Source> arguments;  // from the command line
  std::shared_ptr<InputFiles> inputs;
  const UnitSystem* units = nullptr;
  bool statesUnits = false;
  std::shared_ptr<Plugins> plugins;  // null if there are none
  Symbols symbols;
  std::vector<Instruction> code;
  std::vector<Function> functions;
  std::vector<Procedure> procedures;
  std::vector<Setting> settings;
  uint32_t controlsBegin = 0, controlsEnd = 0;  // the code of --control, which runs just before the first analysis
  bool readsAngles = false, readsAxes = false;
  bool loadsNames = false;           // from a saved state, so the text does not tell them all
  std::vector<std::string> remarks;  // for the log
};

}  // namespace pawl
