#include "parts/sequence.hpp"

#include <cmath>

#include "base/error.hpp"
#include "expression/formula_builder.hpp"

namespace pawl {
namespace {

using Join = Sequence::Join;

/// How many of the value, the slope and the second derivative must agree at a join.
size_t ordersAt(Join join) { return join == Join::Fillet ? 2 : static_cast<size_t>(join); }

/// The first terms of a segment's Taylor series at one end. They are limits from within, since a corner may be there.
Cubic limitOf(const Sequence& sequence, const Sequence::Segment& segment, double end, size_t orders) {
  constexpr auto kNames = std::to_array({"value", "slope", "second derivative"});
  FormulaBuilder builder;
  const Term x = builder.variable(builder.argument());
  Term y = builder.splice(segment.law, x);
  Cubic limit;
  for (size_t order = 0; order < orders; ++order, y = builder.derivative(y, x)) {
    const Formula formula = builder.finish(y);
    Switchboard board;
    board.take();
    const double within = formula(end + (end == 0 ? 1e-12 : -1e-12) * segment.length, &board);
    board.hold();
    limit.c[order] = formula(end, &board) / (order == 2 ? 2 : 1);
    if (std::isfinite(limit.c[order]) || (sequence.allowsUndefined && std::isnan(within))) continue;
    throw Error(segment.place,
                "this has no finite {} at the {} of its segment; check its range, or choose another join",
                kNames[order], end == 0 ? "start" : "end");
  }
  return limit;
}

/// One piece of the whole: a segment's law, if it has one, plus a cubic. Both start at the cubic's origin.
struct Piece {
  const Formula* law;
  Cubic added;
};

}  // namespace

Term follow(const Sequence& sequence, Term x) {
  const std::vector<Sequence::Segment>& segments = sequence.segments;
  const bool repeats = sequence.outside == Outside::Repeat;
  const size_t outerOrders = sequence.outside == Outside::Extend ? 2 : repeats ? 0 : 1;
  std::vector<Piece> pieces;
  Cubic reached = limitOf(sequence, segments[0], 0, outerOrders);  // how the curve so far ends
  reached.origin = sequence.start;
  if (!repeats) pieces.push_back({nullptr, reached});
  for (size_t k = 0; k < segments.size(); ++k) {
    const Sequence::Segment& segment = segments[k];
    const Cubic own = limitOf(sequence, segment, 0, ordersAt(segment.join));
    Cubic added{reached.origin};
    if (segment.join == Join::Fillet) {
      added.origin += sequence.filletLength;
      pieces.push_back(
          {nullptr, Cubic::between(reached.origin, reached.c[0], reached.c[1], added.origin, own.c[0], own.c[1])});
    } else {
      for (size_t order = 0; order < ordersAt(segment.join); ++order) added.c[order] = reached.c[order] - own.c[order];
    }
    pieces.push_back({&segment.law, added});
    const size_t orders = k + 1 < segments.size() ? ordersAt(segments[k + 1].join) : outerOrders;
    const Cubic end = limitOf(sequence, segment, segment.length, orders);
    reached = added.about(added.origin + segment.length);
    for (size_t order = 0; order < orders; ++order) reached.c[order] += end.c[order];
  }
  if (repeats) {
    x = intoWindow(x, sequence.start, reached.origin - sequence.start);
  } else {
    pieces.push_back({nullptr, reached.beyond(sequence.outside)});
  }

  const auto knots = std::make_shared<Knots>();
  for (size_t k = 1; k < pieces.size(); ++k) knots->push_back(pieces[k].added.origin);
  const Term number = pieceOf(knots, x);
  Term y;
  for (size_t k = 0; k < pieces.size(); ++k) {
    const auto& [law, added] = pieces[k];
    // An idle segment rests at 0, so that its corners and waves do not hold an integrator up.
    const Term isIdle = number - static_cast<double>(k), within = select(isIdle, 0, x - added.origin);
    y = select(isIdle, y, added(x) + (law != nullptr ? x.builder()->splice(*law, within) : 0));
  }
  return y;
}

}  // namespace pawl
