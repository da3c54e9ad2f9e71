#include "language/probes.hpp"

#include <algorithm>

#include "base/words.hpp"
#include "language/session.hpp"

namespace pawl {
namespace {

using Values = std::span<const Value>;
using enum World::Timing;

Value typed(Vec3 value, bool isVector, Dimension of) { return isVector ? Value(value, of) : Value(value.x, of); }

Value measure(Session& session, const Node& call, Values arguments) {
  const Quantity& quantity = *probes()[call.index].quantity;
  QuantityItems items{kEverything, kEverything};
  for (size_t k = 0; k < arguments.size(); ++k) {
    session.checkItem(arguments[k], quantity.accepts, quantity.name, call.operands[k].place);
    items[k] = arguments[k].item;
  }
  if (session.isRehearsal()) return typed(kUndefinedVector, quantity.isVector, quantity.dimension);
  const Vec3 value = quantity.measure(session.snapshot(quantity.reads), items);
  if (!isFinite(value) && !session.evaluator.allowsUndefined) {
    throw Error(call.place, "{} is not defined here; check that there are bodies in what it names", quantity.name);
  }
  return typed(value, quantity.isVector, quantity.dimension);
}

Value time(Session& session, const Node& /*call*/, Values /*none*/) {
  return Value(session.isRehearsal() ? kUndefined : session.snapshot(Reads::Motion).time(), dimension::kTime);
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

Vec3 least(const Track& track) { return track.least; }
Vec3 greatest(const Track& track) { return track.greatest; }
Vec3 mean(const Track& track) { return track.mean(); }

std::vector<Probe> makeProbes() {
  std::vector<Probe> rows = {
      {"TIME", "", 0, 0, Live, time, "The time of the model. It needs no brackets.", nullptr, false, dimension::kTime},
      {"RANDOM", "low, high", 2, 2, Refused, random, "A uniform random number; see SET SEED. It is not live."},
      {"REACHED", "", 0, 0, Frozen, reached, "Whether UNTIL ended the last RUN."},
      {"MIN_OF", "track", 1, 1, Frozen, tracked<least>, "A track's least value in the last RUN.", nullptr, true},
      {"MAX_OF", "track", 1, 1, Frozen, tracked<greatest>, "A track's greatest value in the last RUN.", nullptr, true},
      {"MEAN_OF", "track", 1, 1, Frozen, tracked<mean>, "A track's mean over the time of the last RUN.", nullptr, true},
  };
  for (const Quantity& q : quantities()) {
    const char* arguments = q.most == 0 ? "" : q.most == 2 ? "a, b" : q.fewest == 0 ? "[item]" : "item";
    rows.push_back({q.name, arguments, static_cast<size_t>(q.fewest), static_cast<size_t>(q.most), Live, measure,
                    q.help, &q, false, q.dimension});
  }
  return rows;
}

}  // namespace

const std::vector<Probe>& probes() {
  static const std::vector<Probe> kTable = makeProbes();
  return kTable;
}

}  // namespace pawl
