#pragma once

#include <map>
#include <optional>

#include "language/live/lowering.hpp"
#include "language/program.hpp"
#include "model/model.hpp"

namespace pawl {

/// Turns the statements of one control system or WHEN block into its actions.
class ControlWriter {
 public:
  /// For a WHEN block `name` is empty.
  ControlWriter(Session& session, std::string name, Control::Timing timing, double interval);

  Item item() const { return {ItemKind::Control, index_}; }
  bool isWhen() const { return control().timing == Control::Timing::When; }
  /// Whether what is added now depends on a condition.
  bool isConditional() const { return openForks_ > 0; }

  /// Opens a stretch of actions that is skipped unless the frozen condition is true, or for an edge, has just turned
  /// so.
  uint32_t fork(const Node& frozen, bool isEdge, Place place);
  /// Ends that stretch, and opens the one for the other case.
  uint32_t otherwise(uint32_t fork);
  void join(uint32_t fork);

  /// Keeps a frozen number or vector in a nameless state, whose cells start at `cell` unless that is kNone.
  Value keep(const Node& frozen, uint32_t& cell);
  /// Has the run carry out a statement, with the values that its arguments then have.
  void add(const Command& command, Place place);
  /// Makes the forces that it sets act.
  void finish();

 private:
  struct ExternalLoad {
    Place place;
    std::array<bool, 6> isSet;
    uint32_t first = 0;  // of its six cells
  };

  Control& control() const;
  Action& emit(Action::Kind kind, Place place, Formula formula = {}, uint32_t target = 0);
  /// False unless the run can set it by itself.
  bool addSetting(const Command& command, Place place);
  void defer(const Command& command, Place place);

  Session& session_;
  uint32_t index_;
  int openForks_ = 0;
  std::map<BodyId, ExternalLoad> loads_;
};

}  // namespace pawl
