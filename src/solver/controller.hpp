#pragma once

#include <optional>
#include <vector>

#include "base/keeper.hpp"
#include "solver/run.hpp"
#include "state/reading.hpp"

namespace pawl {

/// Runs the control systems and WHEN blocks of one run. All that they remember is in the State's cells.
///
/// A statement that changes the model cannot be carried out while an integrator holds it. The controller then pauses
/// at that statement, and the leg ends at that instant.
class Controller {
 public:
  /// `stagehand` may be null if no control holds a statement.
  Controller(const Model& model, State& state, Observer& observer, Stagehand* stagehand);

  bool hasWork() const { return !everyCycle_.empty() || !sampled_.empty() || !whens_.empty(); }
  bool hasInstants() const { return !sampled_.empty() || !whens_.empty(); }
  /// The first of the systems that run every cycle and remember the last, or act on it. Null if they all only set
  /// values from the present state, or stop the run, so that they are smooth functions like any force law.
  const Action* firstWithMemory() const { return withMemory_; }
  /// The bodies that it reads or sets are all among the items.
  const Needs& needs() const { return needs_; }
  /// Throws if a run would never get through its samples.
  void checkSamples(double duration) const;
  /// The next instant after `time` at which a sampled system is due, or else `end`.
  double nextSample(double time, double end) const;

  /// The systems of every cycle, if they have no memory, or else only their assignments, as a trial.
  void evaluate(Switchboard* board, double interval = 0);
  /// Shows the conditions of the WHEN blocks to the board.
  void watch(Switchboard& board) const;

  // An instant at the end of a leg, where `next` is 0, belongs to the next one. Only WHEN blocks fire there.
  void runEveryCycle(double next);
  /// The sampled systems that are due, then WHEN blocks until none fires. False if nothing ran.
  bool runInstant(double next);

  bool isPaused() const { return pause_.has_value(); }
  bool hasStopped() const { return hasStopped_; }
  /// Why the leg must end at this instant, if it must.
  std::optional<Ending> verdict() const;
  /// Carries out the statement that it paused at, and all else that is due at this instant.
  void resume();
  /// Takes in a change of the model.
  void survey();
  void keep(Archive& archive);

 private:
  struct Cursor {
    uint32_t control, action;
    double interval;
  };

  void findMemory();
  bool start(uint32_t control, double interval);
  /// False if it got no further than a WHEN's condition.
  bool carryOut(Cursor at, Switchboard* board, bool isTrial);
  /// False if the run must pause first.
  bool act(const Action& action, const Reading& values, double interval);
  void setMotion(const Action& action, const Reading& values);
  bool fires(const Action& edge, double truth);

  const Model& model_;
  State& state_;
  Observer& observer_;
  Stagehand* stagehand_;
  std::vector<uint32_t> everyCycle_, sampled_, whens_;
  const Action* withMemory_ = nullptr;
  Needs needs_;
  std::vector<double> arguments_;
  std::optional<Cursor> pause_;
  bool mayEdit_ = false, hasStopped_ = false;
  double next_ = 0;
  double lastFiring_ = -1;
  uint32_t firings_ = 0;  // at that time
};

}  // namespace pawl
