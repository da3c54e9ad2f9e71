#include "language/live/forms.hpp"

#include <algorithm>

#include "language/live/law_writer.hpp"
#include "language/probes.hpp"
#include "language/session.hpp"

namespace pawl::form {
namespace {

using Kind = Sensor::Kind;

Typed aggregate(Lowering& lowering, const Node& call, Kind kind, bool counts = false) {
  Session& session = lowering.session;
  const Value bodies = lowering.part(call.operands[0]).sample;
  session.checkItem(bodies, kBodies, probes()[call.index].name, call.operands[0].place);
  const size_t mark = lowering.builder.mark();
  const bool knewEach = std::exchange(lowering.knowsEach, true);
  const Typed term =
      counts ? Typed::number(select(lowering.numberIn(call.operands[1]).terms[0], 1, 0), dimension::kRatio.implied())
             : lowering.part(call.operands[1]);
  lowering.knowsEach = knewEach;
  if (term.isUnknown() || bodies.kind == Value::Kind::Unknown) return Typed::unknown();
  if (!term.sample.isNumeric()) {
    throw Error(call.operands[1].place, "expected a number or a vector, found {}; write one such as MASS(EACH)",
                term.sample.kindName());
  }
  const auto formula = std::make_shared<const Formula>(lowering.builder.finish(term.outputs()));
  if (lowering.builder.dependOnOuter(term.outputs(), mark)) {
    throw Error(call.place, "this cannot depend on the argument of a curve or a derivative; take that out of it");
  }
  lowering.builder.place = call.place;
  return Typed::of(lowering.builder.read({kind, 0, {bodies.item}, formula}), term.sample.isVector(),
                   term.sample.dimension);
}

}  // namespace

Typed time(Lowering& lowering, const Node& /*call*/) {
  return Typed::number(lowering.builder.read({Kind::Time})[0], dimension::kTime.implied());
}

Typed interval(Lowering& lowering, const Node& call) {
  if (!lowering.knowsInterval) {
    throw Error(call.place,
                "DT is the interval of a CONTROLSYSTEM, and means nothing here; to integrate, use SET RATE");
  }
  return Typed::number(lowering.builder.read({Kind::Interval})[0], dimension::kTime.implied());
}

QuantityItems itemsOf(const Session& session, const Node& call, std::span<const Value> arguments, bool knowsEach) {
  const Quantity& row = *probes()[call.index].quantity;
  QuantityItems items{row.reads == Reads::Overlap ? kGround : kEverything, kGround, kGround};
  for (size_t k = 0; k < arguments.size(); ++k) {
    const bool takesEach = knowsEach && (row.accepts[k] & anyOf(ItemKind::Body)) != 0;
    session.checkItem(arguments[k], row.accepts[k] | (takesEach ? anyOf(ItemKind::Each) : 0), row.name,
                      call.operands[k].place);
    if (arguments[k].kind == Value::Kind::Item) items[k] = arguments[k].item;
  }
  return items;
}

Typed quantity(Lowering& lowering, const Node& call) {
  std::vector<Value> arguments;
  arguments.reserve(call.operands.size());
  for (const Node& operand : call.operands) arguments.push_back(lowering.part(operand).sample);
  const Quantity& row = *probes()[call.index].quantity;
  const QuantityItems items = itemsOf(lowering.session, call, arguments, lowering.knowsEach);
  lowering.builder.place = call.place;
  return Typed::of(lowering.builder.read(sensorOf(row.name, items)), row.isVector, row.dimension.implied());
}

const Curve* curveOf(const Session& session, const Node& call, const Value& curve, const Value& x) {
  if (curve.kind == Value::Kind::Unknown || session.doubt == Doubt::Names) return nullptr;
  if (curve.kind != Value::Kind::Item || curve.item.kind != ItemKind::Curve) {
    throw Error(call.operands[0].place,
                "expected a function or a curve, found {}; an index goes in [ ], and a product needs *",
                curve.kind == Value::Kind::Item ? describeKinds(anyOf(curve.item.kind)) : curve.kindName());
  }
  const Curve& found = session.model.curves[curve.item.id];
  session.evaluator.expect(x, Value::Kind::Number, call.operands[1]);
  if (clash(x.dimension, found.abscissa)) {
    throw Error(call.place, "{} is a curve over {}, and is given {}; check the units", found.name,
                describe(found.abscissa), describe(x.dimension));
  }
  if (x.dimension == dimension::kSpin && found.abscissa == dimension::kFrequency) {
    throw Error(call.place,
                "{} is over Hz or 1/min, which could mean turns or radians; write [rev/s], [rpm] or [rad/s]",
                found.name);
  }
  return &found;
}

Typed valueAt(Lowering& lowering, const Node& call) {
  const Session& session = lowering.session;
  const Typed x = lowering.numberIn(call.operands[1]);
  const Curve* curve = curveOf(session, call, lowering.part(call.operands[0]).sample, x.sample);
  if (curve == nullptr) return Typed::number(kUndefined);
  lowering.builder.place = call.place;
  const Term y = lowering.builder.splice(curve->law, x.terms[0] * session.toModelUnits(curve->abscissa));
  return Typed::number(y / session.toModelUnits(curve->ordinate), curve->ordinate);
}

Typed derivative(Lowering& lowering, const Node& call) {
  const Typed x = lowering.numberIn(call.operands[1]);
  const Term variable = lowering.builder.variable(x.terms[0]);
  const Typed y = lowering.applyPart(call.operands[0], Typed::number(variable, x.sample.dimension));
  if (!y.sample.isVector() && !lowering.session.evaluator.expect(y.sample, Value::Kind::Number, call.operands[0]))
    return y;
  Terms slopes;
  std::ranges::transform(y.terms, slopes.begin(),
                         [&](Term term) { return lowering.builder.derivative(term, variable); });
  return Typed::of(slopes, y.sample.isVector(), y.sample.dimension / x.sample.dimension);
}

Typed integral(Lowering& lowering, const Node& call) {
  const Typed from = lowering.numberIn(call.operands[1]), to = lowering.numberIn(call.operands[2]);
  const Dimension along = common(from.sample.dimension, to.sample.dimension, call.place);
  Dimension of = dimension::kBare;
  const auto integrand = [&](Term x) {
    const Typed y = lowering.applyPart(call.operands[0], Typed::number(x, along));
    lowering.session.evaluator.expect(y.sample, Value::Kind::Number, call.operands[0]);
    of = y.sample.dimension;
    return y.terms[0];
  };
  // As a variable, even a constant end is left to the formula, which can say why it fails.
  const Term area = integralOf(lowering, call.place, integrand, from.terms[0], lowering.builder.variable(to.terms[0]));
  return Typed::number(area, of * along);
}

Typed sumOver(Lowering& lowering, const Node& call) { return aggregate(lowering, call, Kind::Sum); }
Typed meanOver(Lowering& lowering, const Node& call) { return aggregate(lowering, call, Kind::Mean); }
Typed minOver(Lowering& lowering, const Node& call) { return aggregate(lowering, call, Kind::Least); }
Typed maxOver(Lowering& lowering, const Node& call) { return aggregate(lowering, call, Kind::Greatest); }
Typed countOver(Lowering& lowering, const Node& call) { return aggregate(lowering, call, Kind::Sum, true); }

}  // namespace pawl::form
