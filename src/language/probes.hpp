#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "expression/evaluator.hpp"
#include "state/quantities.hpp"

namespace pawl {

class Session;

/// One row of the table of functions that ask the session: every quantity, and a few more.
struct Probe {
  std::string_view name;
  std::string arguments;
  size_t fewest, most;
  World::Timing timing;
  Value (*ask)(Session&, const Node& call, std::span<const Value>);
  std::string_view help;
  const Quantity* quantity = nullptr;
  bool takesLabel = false;
  Dimension dimension = dimension::kBare;  // if it answers in the model's units, for a merged file to convert
};

const std::vector<Probe>& probes();

}  // namespace pawl
