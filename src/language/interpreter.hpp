#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "language/binder.hpp"
#include "language/live/control_writer.hpp"
#include "language/parameters.hpp"
#include "language/session.hpp"

namespace pawl {

/// Where a program has got to. It is plain data, so that it can be copied.
struct Position {
  struct Loop {
    double from, step, turns, turn;
    Dimension dimension;
  };

  /// An open subsystem or merge, and how long the other lists were when it began.
  struct Opening {
    Context outer;
    size_t loops, calls, overrides;
    bool isMerge;
    std::set<BodyId> selected;  // the host's, as a merged file has a selection of its own
  };

  uint32_t next = 0;
  std::vector<Loop> loops;
  std::vector<uint32_t> calls;  // the Call and Merge instructions that have not returned
  std::vector<Opening> openings;
  std::vector<Override> overrides;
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
  /// Its position, and the whole session. In archiving.cpp.
  void keep(Archive& archive);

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
  /// Checks a LET of a local word. False if an index follows the word, so that the value is still to be stored.
  bool assignLocal(const Node& target, const Value& value);
  void assign(const Node& target, const Value& value, bool isGlobal);
  void startLoop(const Instruction& instruction);
  void enterLoop(uint32_t start);
  void call(const Instruction& instruction);
  void enter(const Procedure& procedure, std::vector<Binding> slots);
  void leave();
  void countTurn();
  /// Between two instructions: saves the macro if that is due, and stops it if that was asked for.
  void offerCheckpoint() const;
  void checkEnd() const;
  void explain(Error& error) const;

  /// A rehearsal needs a state of its own from here on.
  void ownState();
  void addControlFiles();

  // live/blocks.cpp
  /// Goes on until the instruction `end` is next, in the present call.
  void runTo(uint32_t end);
  void readBlock(const Instruction& head);
  void readFork(const Instruction& head, const Node& condition);
  void executeInBlock(const Instruction& instruction);
  void letInBlock(const Instruction& instruction);
  void callInBlock(const Instruction& instruction);
  void commandInBlock(const Instruction& instruction);

  // structure.cpp
  /// False if a rehearsal has skipped the whole of `head`. A merge may have no name.
  bool openSubsystem(const Instruction& head, const Node* name);
  void closeSubsystem();
  void merge(const Instruction& instruction);
  void endMerge();
  void endMergeAt(const Instruction& analysis);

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

  /// A control system or a WHEN block that is being read.
  struct Block {
    ControlWriter writer;
    uint16_t depth;                                      // of calls, at its head
    std::unordered_map<Name, uint32_t, NameHash> cells;  // of its LETs
    std::vector<std::pair<Name, Value>> constants;       // LETs whose values are known here, and their states
  };

  Session& session_;
  const Program& program_;
  Position at_;
  uint32_t current_ = 0;
  Arguments arguments_;
  bool isBound_ = false;             // arguments_ are those of the next instruction
  const State* uncopied_ = nullptr;  // most rehearsals change nothing, and so need no state of their own
  uint64_t rehearsedRuns_ = 0;
  std::unique_ptr<Block> block_;
};

}  // namespace pawl
