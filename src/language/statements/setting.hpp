#pragma once

#include <optional>
#include <string_view>

#include "language/session.hpp"

namespace pawl {

/// What stands left of the = in SET VALUE, or what SET RATE names.
struct Target {
  Item item;                  // a state, or what the quantity is of
  std::string_view quantity;  // empty for a state
  std::optional<uint32_t> axis;
  bool isVector;  // the whole of it
  Dimension dimension;

  /// Throws unless the value fits. For a rate, `per` is time.
  void check(const Value& value, Place place, Dimension per = dimension::kRatio) const;
};

/// Nothing if a rehearsal cannot tell. Throws for what cannot be set.
std::optional<Target> targetOf(Session& session, const Node& node);

}  // namespace pawl
