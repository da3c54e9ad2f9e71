#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "expression/formula.hpp"

namespace pawl {

/// One step of a control system or a WHEN block.
struct Action {
  enum class Kind : uint8_t {
    Assign,       // its outputs go to the cells from `target` on
    SetVelocity,  // and these two's to the bodies of `item`, from the axis `target` on
    SetSpin,
    Branch,  // if its output is 0, on to `jump`
    Edge,    // the same unless it has just turned true; the cell `target` remembers what it was
    Jump,
    Stop,
    Report,  // these two: the macro's statement `target`, with its outputs as the arguments
    Edit,    // it changes the model, so the run pauses for it
  };

  Kind kind;
  Place place;
  Formula formula;
  uint32_t target = 0, jump = 0;
  Item item{};
};

struct Control {
  enum class Timing : uint8_t { EveryCycle, Sampled, When };  // the first action of a When is its Edge

  std::string name;
  Timing timing;
  double interval = 0;
  uint32_t lastRun = 0;  // the cell that holds the time
  std::vector<Action> actions;
  std::vector<uint32_t> slides;  // of the markers that it moves
  bool isDeleted = false;
};

}  // namespace pawl
