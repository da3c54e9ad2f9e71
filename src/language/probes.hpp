#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "expression/evaluator.hpp"
#include "language/live/forms.hpp"
#include "state/quantities.hpp"

namespace pawl {

class Session;

/// One row of the table of functions that ask the session: every quantity, and a few more.
struct Probe {
  enum class Quoted : uint8_t { None, FunctionFirst, EachSecond };  // an argument that is not simply evaluated

  std::string_view name;
  std::string arguments;
  size_t fewest, most;
  World::Timing timing;
  Value (*ask)(Session&, const Node& call, std::span<const Value>);
  form::Form* form;  // if it is live
  std::string_view help;
  const Quantity* quantity = nullptr;
  bool takesLabel = false;
  Dimension dimension = dimension::kBare;  // if it answers in the model's units, for a merged file to convert
  Quoted quoted = Quoted::None;
};

const std::vector<Probe>& probes();

}  // namespace pawl
