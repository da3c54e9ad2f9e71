#pragma once

// How the functions that ask the session are written into a formula. Each takes its call, frozen.

#include "language/live/lowering.hpp"
#include "state/quantities.hpp"

namespace pawl::form {

using Form = Typed(Lowering&, const Node& call);

Form time, interval, quantity, valueAt, derivative, integral, sumOver, meanOver, minOver, maxOver, countOver;

/// The items that a call of a quantity names, checked, with those that were left out filled in.
QuantityItems itemsOf(const Session& session, const Node& call, std::span<const Value> arguments, bool knowsEach);

/// The curve that a call names first, once `x` is checked against it. Null if a rehearsal cannot tell.
const Curve* curveOf(const Session& session, const Node& call, const Value& curve, const Value& x);

}  // namespace pawl::form
