#pragma once

#include <functional>
#include <vector>

#include "solver/observer.hpp"

namespace pawl {

/// A live expression, as the results layer sees it.
struct Gauge {
  std::function<Vec3(const Snapshot&)> read;  // a number comes as x
  std::vector<Item> items;                    // whose bodies it reads
  bool readsContacts = false;
};

/// What it takes to read all of some gauges.
inline Attention attentionFor(const std::vector<const Gauge*>& gauges) {
  Attention attention;
  for (const Gauge* gauge : gauges) {
    attention.contacts |= gauge->readsContacts;
    for (const Item item : gauge->items) {
      attention.bodies =
          std::max(attention.bodies, item == kEverything ? Attention::Bodies::All : Attention::Bodies::Watched);
    }
  }
  return attention;
}

}  // namespace pawl
