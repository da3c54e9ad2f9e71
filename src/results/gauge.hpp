#pragma once

#include <vector>

#include "solver/observer.hpp"
#include "state/reading.hpp"

namespace pawl {

/// A live expression that is only looked at.
struct Gauge {
  Gauge() = default;
  explicit Gauge(Formula live) : formula(std::move(live)) { needs.add(formula); }

  Formula formula;
  Needs needs;

  /// A number comes as x. NaN where it is not defined, but a curve that has left its table fails the run.
  Vec3 read(const Snapshot& now) const {
    Reading reading(formula, now);
    if (!reading.take() && reading.fault().hasLeftRange) reading.fail("this", {});
    return reading.value();
  }
  Vec3 read(Stretch& step, double time) const { return read(step.at(time, needs.readsContacts())); }
};

/// What it takes to read all of some gauges.
inline Attention attentionFor(const std::vector<const Gauge*>& gauges) {
  Attention attention;
  for (const Gauge* gauge : gauges) {
    attention.contacts |= gauge->needs.readsContacts();
    for (const Item item : gauge->needs.items) {
      attention.bodies =
          std::max(attention.bodies, item == kEverything ? Attention::Bodies::All : Attention::Bodies::Watched);
    }
  }
  return attention;
}

}  // namespace pawl
