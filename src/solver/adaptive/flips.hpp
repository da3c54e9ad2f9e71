#pragma once

#include <algorithm>
#include <cstdint>
#include <map>

#include "base/keeper.hpp"
#include "expression/switchboard.hpp"

namespace pawl {

/// Tells the two ways in which a switch can hold up a run.
class Flips {
 public:
  explicit Flips(double duration) : brief_(1e-7 * duration) {}

  /// Whether it drives itself straight back, as SIGN(v) does once friction has stopped a body.
  bool chatters(size_t which, double time) {
    constexpr uint32_t kMostFlips = 40;
    if (time > since_ + brief_) since_ = time, counts_.clear();
    return ++counts_[which] > kMostFlips;
  }

  /// What rests on a corner crosses it by the error of the dense output alone. That shows as a switch that flips at
  /// the very start of step after step, though each step ends on the side where it began. No true motion can do that,
  /// and the switch gets as much slack as those ends differ. `share` is of the step, and `endMargin` is at its end.
  void easeIfNoise(size_t which, double share, double endMargin, Switchboard& board) {
    Doubt& doubt = doubts_[which];
    doubt = share < 0.01 && endMargin >= 0 ? Doubt{doubt.flips + 1, std::max(doubt.margin, endMargin)} : Doubt{};
    if (doubt.flips < 3) return;
    board.slack.resize(std::max(board.slack.size(), which + 1));
    board.slack[which] = 2 * doubt.margin;
    doubt = {};
  }
  void keep(Archive& archive);

 private:
  struct Doubt {
    uint32_t flips = 0;
    double margin = 0;

    void keep(Archive& archive);
  };

  double brief_, since_ = 0;
  std::map<size_t, uint32_t> counts_;
  std::map<size_t, Doubt> doubts_;
};

}  // namespace pawl
