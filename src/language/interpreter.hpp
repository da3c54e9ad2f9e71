#pragma once

#include <cstdint>
#include <vector>

#include "language/binder.hpp"
#include "language/session.hpp"

namespace pawl {

/// Where a program has got to. It is plain data, so that it can be copied.
struct Position {
  struct Loop {
    double from, step, turns, turn;
    Dimension dimension;
  };

  uint32_t next = 0;
  std::vector<Loop> loops;
  std::vector<uint32_t> calls;  // the Call instructions that have not returned
  uint64_t turnsSinceRun = 0;
};

/// Carries out a program's instructions on a session.
class Interpreter {
 public:
  explicit Interpreter(Session& session, Position position = {})
      : session_(session), program_(session.program), at_(std::move(position)) {}

  /// Goes on to the first analysis without making it, and rehearses the rest. Returns that analysis's arguments, or
  /// null if the program ended first.
  ///
  /// The rehearsal runs on a copy of the session with all analyses skipped and all measurements unknown. So whatever
  /// does not depend on results fails now, by the same checks that would have failed it days later.
  const Arguments* runToFirstAnalysis();
  void runToEnd();

  /// Runs `step`, and gives any Error the present place and the chain of calls.
  template <class Step>
  void placingErrors(Step step) const {
    try {
      step();
    } catch (Error& error) {
      explain(error);
      throw;
    }
  }

 private:
  /// False if it stopped before an analysis.
  bool run(bool stopsAtAnalysis);
  void execute(const Instruction& instruction);
  void command(const Instruction& instruction);
  void assign(const Node& target, const Value& value, bool isGlobal);
  void setParameter(const Instruction& instruction);
  void startLoop(const Instruction& instruction);
  void enterLoop(uint32_t start);
  void call(const Instruction& instruction);
  void countTurn();
  void checkEnd() const;
  void explain(Error& error) const;

  // rehearsal.cpp
  void rehearseRest();
  void raiseDoubt(Doubt doubt);
  /// Whether the command in arguments_ can be carried out. It may put stand-ins for numbers that are not known.
  bool canRehearse(Statement::Effect effect, Certainty certainty);
  void skipCommand(Statement::Effect effect);
  /// In a rehearsal, forgets whatever instructions [begin, end) might have changed.
  void skip(uint32_t begin, uint32_t end, bool isSameFrame, std::vector<bool>& isProcedureSkipped);
  void forget(const Node& target, bool isGlobal, bool isSameFrame);
  void skipBlock(const Instruction& head);

  Session& session_;
  const Program& program_;
  Position at_;
  uint32_t current_ = 0;
  Arguments arguments_;
  bool isBound_ = false;             // arguments_ are those of the next instruction
  const State* uncopied_ = nullptr;  // most rehearsals change nothing, and so need no state of their own
  uint64_t rehearsedRuns_ = 0;
};

}  // namespace pawl
