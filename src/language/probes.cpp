#include "language/probes.hpp"

#include <algorithm>

#include "base/words.hpp"
#include "language/plugin_calls.hpp"
#include "language/session.hpp"
#include "language/statements/drawings.hpp"

namespace pawl {
namespace {

using Values = std::span<const Value>;
using enum World::Timing;

Value typed(Vec3 value, bool isVector, Dimension of) { return isVector ? Value(value, of) : Value(value.x, of); }

Value measure(Session& session, const Node& call, Values arguments) {
  const Quantity& quantity = *probes()[call.index].quantity;
  const QuantityItems items = form::itemsOf(session, call, arguments, false);
  if (session.isRehearsal()) return typed(kUndefinedVector, quantity.isVector, quantity.dimension.implied());
  const Vec3 value = quantity.measure(session.snapshot(quantity.reads), items);
  if (!isFinite(value)) {
    throw Error(call.place, "{} is not defined here; check that there are bodies in what it names{}", quantity.name,
                std::ranges::count(quantity.accepts, kFrames) > 0
                    ? ", and give a particle a marker before reading its axes"
                    : "");
  }
  return typed(value, quantity.isVector, quantity.dimension.implied());
}

Value time(Session& session, const Node& /*call*/, Values /*none*/) {
  return Value(session.isRehearsal() ? kUndefined : session.snapshot(Reads::Motion).time(), dimension::kTime.implied());
}

/// The value that a formula has now. A rehearsal knows it only if it reads nothing but its argument.
Value presentValue(Session& session, const Node& call, const Formula& formula, double argument, const Value& sample) {
  const bool readsModel =
      !std::ranges::all_of(formula.sensors(), [](const Sensor& s) { return s.kind == Sensor::Kind::Argument; });
  if (!sample.isNumeric() || (session.isRehearsal() && readsModel)) return sample;
  Needs needs;
  needs.add(formula);
  const Snapshot now = session.snapshot(needs.most);
  Reading reading(formula, now, {&argument, 1});
  if (reading.take()) return typed(reading.value(), sample.isVector(), sample.dimension);
  if (session.isRehearsal() && !reading.fault().hasLeftRange) return sample;
  throw Error(call.place, "{}", reading.fault().reason);
}

/// For what only a formula can work out.
Value throughFormula(Session& session, const Node& call, Values arguments) {
  Node frozen{Op::Probe, call.depth, call.index, 0, call.place};
  for (size_t k = 0; k < arguments.size(); ++k)
    frozen.operands.push_back({.place = call.operands[k].place, .constant = arguments[k]});
  for (size_t k = 0; k < call.operands.size(); ++k) {  // only now, as freezing moves the arguments
    if (call.operands[k].op == Op::Quoted) frozen.operands[k] = session.evaluator.freeze(call.operands[k]);
  }
  Lowering lowering(session);
  const Typed value = lowering.part(frozen);
  return presentValue(session, call, lowering.builder.finish(value.outputs()), 0, value.sample);
}

Value valueAt(Session& session, const Node& call, Values arguments) {
  const Curve* curve = form::curveOf(session, call, arguments[0], arguments[1]);
  if (curve == nullptr || !arguments[1].isDefined()) return Value(kUndefined);
  const double x = arguments[1].number() * session.toModelUnits(curve->abscissa);
  const double y = presentValue(session, call, curve->law, x, Value(kUndefined)).number();
  return Value(y / session.toModelUnits(curve->ordinate), curve->ordinate);
}

Value random(Session& session, const Node& call, Values bounds) {
  if (std::ranges::any_of(bounds, [](const Value& v) { return !v.isNumber() && v.kind != Value::Kind::Unknown; })) {
    throw Error(call.place, "RANDOM takes two numbers; for a vector, call it three times");
  }
  const Dimension of = common(bounds[0].dimension, bounds[1].dimension, call.place);
  return Value(
      session.isRehearsal() ? kUndefined : session.state.random.uniform(bounds[0].number(), bounds[1].number()), of);
}

Value reached(Session& session, const Node& /*call*/, Values /*none*/) {
  return session.isRehearsal() ? Value(kUndefined) : Value::truth(session.wasReached);
}

template <Vec3 (*kStatistic)(const Track&)>
Value tracked(Session& session, const Node& call, Values label) {
  if (session.doubt == Doubt::Names || !label[0].isDefined()) return {};
  Variables& variables = session.variables;
  const std::string name = variables.spell(label[0].name);
  auto found = session.tracks.end();
  for (std::optional<Name> tried = label[0].name; tried && found == session.tracks.end();
       tried = variables.outward(*tried))
    found = session.tracks.find(lowerCase(variables.spell(*tried)));
  if (found == session.tracks.end()) {
    std::vector<std::string_view> known;
    known.reserve(session.tracks.size());
    for (const auto& [other, declared] : session.tracks) known.emplace_back(other);
    const std::string hint = suggestion(name, known);
    throw Error(call.operands[0].place, "there is no track named {}{}", name,
                hint.empty() ? "; make it with TRACK before a RUN" : hint);
  }
  const auto& [index, kind, of] = found->second;
  const Track& track = session.instruments.tracks[index];
  if (!track.hasRun) throw Error(call.place, "{} has not been through a RUN yet; put its TRACK before one", name);
  const Vec3 value = session.isRehearsal() ? kUndefinedVector : kStatistic(track);
  if (!session.isRehearsal() && !isFinite(value)) {
    throw Error(call.place, "{} was not defined all through the last RUN; guard its roots and divisions with CHOOSE",
                name);
  }
  return session.isRehearsal() && kind == Value::Kind::Unknown
             ? Value()
             : typed(value / session.toModelUnits(of), kind == Value::Kind::Vector, of);
}

template <bool kIsRadius>
Value ofCam(Session& session, const Node& call, Values cam) {
  return camFigure(session, call, cam[0], kIsRadius);
}

Vec3 least(const Track& track) { return track.least; }
Vec3 greatest(const Track& track) { return track.greatest; }
Vec3 mean(const Track& track) { return track.mean(); }

Probe quoting(std::string_view name, const char* arguments, form::Form* form, std::string_view help) {
  const size_t count = std::ranges::count(std::string_view(arguments), ',') + 1;
  return {.name = name,
          .arguments = arguments,
          .fewest = count,
          .most = count,
          .timing = Live,
          .ask = throughFormula,
          .form = form,
          .help = help,
          .quoted = *arguments == 'f' ? Probe::Quoted::FunctionFirst : Probe::Quoted::EachSecond};
}

std::vector<Probe> makeProbes() {
  constexpr Dimension kTime = dimension::kTime;
  std::vector<Probe> rows = {
      {"TIME", "", 0, 0, Live, time, form::time, "The time of the model. It needs no brackets.", nullptr, false, kTime},
      {"DT", "", 0, 0, Live, throughFormula, form::interval, "In a control system, the time since it last ran.",
       nullptr, false, kTime},
      {"RANDOM", "low, high", 2, 2, Refused, random, nullptr, "A uniform random number; see SET SEED. It is not live."},
      {"REACHED", "", 0, 0, Frozen, reached, nullptr, "Whether UNTIL ended the last RUN."},
      {"MIN_OF", "track", 1, 1, Frozen, tracked<least>, nullptr, "A track's least value in the last RUN.", nullptr,
       true},
      {"MAX_OF", "track", 1, 1, Frozen, tracked<greatest>, nullptr, "A track's greatest value in the last RUN.",
       nullptr, true},
      {"MEAN_OF", "track", 1, 1, Frozen, tracked<mean>, nullptr, "A track's mean over the time of the last RUN.",
       nullptr, true},
      {"MAX_PRESSURE_ANGLE", "cam", 1, 1, Frozen, ofCam<false>, nullptr, "The largest pressure angle of a CAM element.",
       nullptr, false, dimension::kAngle},
      {"MIN_CURVATURE_RADIUS", "cam", 1, 1, Frozen, ofCam<true>, nullptr,
       "Its least radius of curvature, convex or concave.", nullptr, false, dimension::kLength},
      {"VALUE_AT", "curve, x", 2, 2, Live, valueAt, form::valueAt,
       "curve(x), for a curve whose name has an index or a dot."},
      quoting("DERIVATIVE", "f, x", form::derivative, "The exact derivative of a function or a curve, at x."),
      quoting("INTEGRAL", "f, a, b", form::integral, "The integral of a function or a curve from a to b."),
      quoting("SUM_OVER", "item, value", form::sumOver,
              "The sum of a value over bodies. In it, EACH names the body at hand."),
      quoting("MEAN_OVER", "item, value", form::meanOver, "Its plain mean."),
      quoting("MIN_OVER", "item, value", form::minOver, "Its least value; for a vector, that of each component."),
      quoting("MAX_OVER", "item, value", form::maxOver, "Its greatest value."),
      quoting("COUNT_OVER", "item, condition", form::countOver,
              "How many of the bodies meet it, such as by being in a region."),
  };
  for (const Quantity& q : quantities()) {
    const size_t most = q.accepts.size() - std::ranges::count(q.accepts, 0),
                 fewest = most - std::ranges::count(q.arguments, '[');
    rows.push_back({q.name, std::string(q.arguments), fewest, most, Live, measure, form::quantity, q.help, &q, false,
                    q.dimension});
  }
  rows.push_back(pluginProbe());
  return rows;
}

}  // namespace

const std::vector<Probe>& probes() {
  static const std::vector<Probe> kTable = makeProbes();
  return kTable;
}

}  // namespace pawl
