#include "language/statements/connectors.hpp"

#include "state/connection.hpp"

namespace pawl {

Anchor anchorAt(Session& session, Item on, Vec3 point) {
  Anchor anchor{on.kind == ItemKind::Body ? on.id : kNone, on.kind == ItemKind::Marker ? on.id : kNone};
  if (anchor.marker != kNone) anchor.body = session.model.markers[on.id].body;
  const Vec3 origin = positionOf({session.model, session.state}, on), offset = point - origin;
  if (norm(offset) <= 1e-14 * norm(origin)) return anchor;  // the same point, typed or worked out in another way
  anchor.offset = anchor.body != kNone ? session.state.turning[anchor.body].attitude.inverse() * offset : offset;
  return anchor;
}

std::vector<Parameter> lineParameters() {
  using namespace parameter;
  return {newItem("Its name."), item("a", kFrames, "One body. On a marker, that end goes where the marker goes."),
          item("b", kFrames, "The other."), triple("pa", dimension::kLength, "Where the end on a is now."),
          triple("pb", dimension::kLength, "Where the end on b is now.")};
}

ConnectorWriter::ConnectorWriter(Session& owner, const Arguments& given, ItemKind kind)
    : LawWriter(owner, given), item{kind, static_cast<uint32_t>(owner.model.connectors.size())} {
  resume();
  coordinate = builder.argument(0), rate = builder.argument(1);
  const bool isRotary = kind == ItemKind::RotarySpring;
  const auto end = [&](size_t k) {
    return anchorAt(session, given[k].item(),
                    isRotary ? positionOf({session.model, session.state}, given[k].item()) : given[k + 2].vector());
  };
  Connector made{session.spell(given[0]), given.place, end(1), end(2), isRotary};
  if (made.a.body == made.b.body) {
    throw Error(given[2].place(), "both ends are on {}, so it would move nothing; name another body",
                made.a.body == kNone ? "the ground" : session.model.nameOf(made.a.body));
  }
  made.work = session.state.addCells(1);
  if (isRotary) {
    made.turns = session.state.addCells(1);
  } else {
    asBuilt = Connection(made, {session.model, session.state}).coordinate;
  }
  session.declare(given[0], item);
  session.model.connectors.push_back(std::move(made));
}

void ConnectorWriter::finish(Term effort, Term energy) {
  Connector& made = connector();
  made.effort = builder.finish(effort), made.energy = builder.finish(energy);
  refuseLoop(made.effort, item, {"TENSION", "TORQUE", "FORCE", "POWER"}, made.place, "filter it through a STATE");
}

double ConnectorWriter::presentValue(Term term) const {
  if (term.isConstant() || session.isRehearsal()) return term.isConstant() ? term.number() : kUndefined;
  return valueOf(builder.finish(term), {session.model, session.state}, std::array{asBuilt, 0.0}).x;
}

}  // namespace pawl
