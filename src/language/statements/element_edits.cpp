// Moving, repeating, grouping and deleting elements.

#include <algorithm>
#include <numeric>

#include "geometry/chaining.hpp"
#include "geometry/enclosure.hpp"
#include "geometry/lump.hpp"
#include "geometry/offset.hpp"
#include "geometry/strips.hpp"
#include "language/statements/drawings.hpp"
#include "language/statements/families.hpp"
#include "language/statements/moves.hpp"

namespace pawl {
namespace {

using namespace dimension;

/// Its axes are orthogonal and equally long, but need not be right-handed or of length 1.
Strokes moved(Strokes strokes, const Transform& move) {
  const Vec3 normal = unit(cross(move.axes.x, move.axes.y));
  for (Stroke& stroke : strokes) {
    const double bulge = stroke.piece.bulge;
    if (bulge != 0 && std::hypot(normal.x, normal.y) > 1e-9)
      throw Error("this would tilt arcs out of the X-Y plane; make the body first, and then move that");
    stroke = Stroke::between(move * stroke.from(), move * stroke.to(), normal.z < 0 ? 0 - bulge : bulge);
  }
  return strokes;
}

Transform about(Vec3 centre, const Axes& axes) { return {centre - axes * centre, axes}; }

void moveElements(Session& session, const Argument& what, const Transform& move) {
  for (const uint32_t id : elementsOf(session, what)) {
    Drawing& drawing = editElement(session, id);
    drawing.strokes = moved(std::move(drawing.strokes), move);
    if (drawing.cam) drawing.cam->leastRadius *= norm(move.axes.x);
  }
}

Vec3 middleOf(const Strokes& strokes) {
  const Frame2 frame = Frame2::around(planOf(strokes));
  double low = HUGE_VAL, high = -HUGE_VAL;
  for (const Stroke& stroke : strokes)
    low = std::min({low, stroke.fromZ, stroke.toZ}), high = std::max({high, stroke.fromZ, stroke.toZ});
  return Vec3{frame.low.x + frame.high.x, frame.low.y + frame.high.y, low + high} / 2;
}

void translate(Session& session, const Arguments& given) {
  const Vec3 from = given[1].choice() == 0 ? middleOf(strokesOf(session, elementsOf(session, given[0]))) : Vec3{};
  moveElements(session, given[0], {given[2].vector() - from});
}

void rotate(Session& session, const Arguments& given) {
  const Rotation turn = turnInOrder({given[2].number(), given[3].number(), given[4].number()});
  moveElements(session, given[0], about(given[1].vector(), Axes::of(turn)));
}

void mirror(Session& session, const Arguments& given) {
  if (!(norm(given[2].vector()) > 0))
    throw Error(given[2].place(), "the normal is zero; give the direction that the mirror faces");
  const Vec3 n = unit(given[2].vector());
  const Axes image{Vec3{1, 0, 0} - 2 * n.x * n, Vec3{0, 1, 0} - 2 * n.y * n, Vec3{0, 0, 1} - 2 * n.z * n};
  moveElements(session, given[0], about(given[1].vector(), image));
}

void resize(Session& session, const Arguments& given) {
  const double factor = given[1].number();
  const Vec3 centre = given.option("CENTRE") != nullptr ? given.option("CENTRE")->vector() : Vec3{};
  moveElements(session, given[0], about(centre, {{factor, 0, 0}, {0, factor, 0}, {0, 0, factor}}));
}

/// The first of the elements takes the whole result, and they become one group.
void offset(Session& session, const Arguments& given) {
  const std::vector<uint32_t> ids = elementsOf(session, given[0]);
  const Region before = regionOf(session, given[0], given.number("TOLERANCE"));
  Region after;
  try {
    after = offsetBy(before, given[1].number());
  } catch (const Error& error) {
    throw Error(given[1].place(), "at just this distance two sides touch, so change it a little: {}", error.message());
  }
  if (after.loops.empty()) throw Error(given[1].place(), "nothing is left of the outline; give a smaller distance");
  if (after.loops.size() != before.loops.size()) {
    session.warn("offsets", given[1].place(),
                 fmt::format("this changes the number of outlines from {} to {}, as a wall or a gap vanishes; give a "
                             "smaller distance to keep it",
                             before.loops.size(), after.loops.size()));
  }
  const double z = strokesOf(session, ids)[0].fromZ;
  for (const uint32_t id : ids) {
    Drawing& drawing = editElement(session, id);
    drawing = {drawing.name, id == ids[0] ? strokesAt(z, piecesOf(after)) : Strokes(), ids.size() > 1 ? ids[0] : kNone};
  }
}

/// `placeOf` gives the move of each copy from its number.
template <class PlaceOf>
void repeat(Session& session, const Arguments& given, PlaceOf placeOf) {
  const double count = std::round(given[4].number());
  const std::vector<uint32_t> ids = elementsOf(session, given[0]);
  checkPieceCount(count * static_cast<double>(strokesOf(session, ids).size()));
  for (const uint32_t id : ids) {
    Strokes& strokes = editElement(session, id).strokes;
    const Strokes pattern = strokes;
    for (int k = 1; k < count; ++k) std::ranges::copy(moved(pattern, placeOf(k, count)), std::back_inserter(strokes));
  }
}

void repeatInRing(Session& session, const Arguments& given) {
  repeat(session, given, [&](int k, double count) {
    return about({given[2].number(), given[3].number(), 0}, Axes::of(Rotation::by({0, 0, kFullTurn * k / count})));
  });
}

void repeatInLine(Session& session, const Arguments& given) {
  repeat(session, given, [&](int k, double) { return Transform{Vec3{given[2].number(), given[3].number(), 0} * k}; });
}

std::vector<uint32_t> allNamed(const Session& session, const Arguments& given) {
  std::vector<uint32_t> ids;
  for (const Argument& what : given.positional) std::ranges::copy(elementsOf(session, what), std::back_inserter(ids));
  std::ranges::sort(ids);
  ids.erase(std::ranges::unique(ids).begin(), ids.end());
  return ids;
}

void group(Session& session, const Arguments& given) {
  const std::vector<uint32_t> ids = allNamed(session, given);
  const Pieces pieces = planOf(strokesOf(session, ids)), ends = endsOf(pieces);
  std::vector<uint32_t> owners, leaders(ids.size());  // by end, and by element: places in `ids`
  for (uint32_t k = 0; k < ids.size(); ++k)
    owners.insert(owners.end(), 2 * session.drawings[ids[k]]->strokes.size(), k);
  std::iota(leaders.begin(), leaders.end(), 0);
  const auto leaderOf = [&](uint32_t k) {
    while (leaders[k] != k) k = leaders[k] = leaders[leaders[k]];
    return k;
  };
  const double tolerance = given.number("TOLERANCE").value_or(usualTolerance(pieces));
  const StripTree tree(ends);
  for (uint32_t end = 0; end < ends.size() && ids.size() > 1; ++end) {
    tree.forEachNear(ends[end].from, tolerance,
                     [&](uint32_t other) { leaders[leaderOf(owners[other])] = leaderOf(owners[end]); });
  }
  for (uint32_t k = 0; k < ids.size(); ++k) editElement(session, ids[k]).group = ids[leaderOf(k)];
}

void ungroup(Session& session, const Arguments& given) {
  for (const uint32_t id : allNamed(session, given)) editElement(session, id).group = kNone;
}

void deleteElements(Session& session, const Arguments& given) {
  for (const uint32_t id : allNamed(session, given)) {
    retire(session, {ItemKind::Element, id});
    session.drawings[id] = std::make_shared<Drawing>(Drawing{session.drawings[id]->name});
  }
}

}  // namespace

void addElementEditStatements(std::vector<Statement>& table) {
  using namespace parameter;
  using enum Statement::Effect;
  const Parameter what = elementParameter("what", "An element with its group, or ALL.");
  const Parameter count = whole("count", {1, kMostPieces}, "How many there are then, with the first.");
  const auto add = [&](Text name, std::vector<Parameter> positional, void (*run)(Session&, const Arguments&),
                       Text help) {
    positional.insert(positional.begin(), what);
    table.push_back({name, Changes, std::move(positional), {}, run, help});
  };
  add("TRANSLATE ELEMENT",
      {choice("how", {"ABSOLUTE", "RELATIVE"}, "ABSOLUTE places the middle of the box round it."),
       triple("d", kLength, "The place, or the shift.")},
      translate, "Moves elements.");
  add("ROTATE ELEMENT",
      {triple("c", kLength, "The centre of the turn."), number("wx", kAngle, {}, "The turn about X."),
       number("wy", kAngle, {}, "The turn about Y."), number("wz", kAngle, {}, "The turn about Z.")},
      rotate, "Turns elements about the world's Y, then X, then Z. Arcs must stay parallel to the X-Y plane.");
  add("MIRROR ELEMENT", {triple("p", kLength, "A point on the mirror."), triple("n", kBare, "Its normal.")}, mirror,
      "Replaces elements by their mirror images.");
  table.push_back({"RESIZE ELEMENT",
                   Changes,
                   {what, number("factor", kRatio, {1e-9, 1e9}, "For all lengths.")},
                   {triple("CENTRE", kLength, "The point that stays.").otherwise("the origin")},
                   resize,
                   "Scales elements."});
  table.push_back({"OFFSET ELEMENT",
                   Changes,
                   {what, number("distance", kLength, {}, "Above 0 adds material, so that holes shrink.")},
                   {chainingOption()},
                   offset,
                   "Moves a closed outline along its normal. Corners that open are rounded."});
  add("CONCATENATE ELEMENTS",
      {keyword("RING"), number("cx", kLength, {}, "The centre's x."), number("cy", kLength, {}, "Its y."), count},
      repeatInRing, "Repeats an element evenly round a point. The copies become part of it.");
  add("CONCATENATE ELEMENTS",
      {keyword("LINEAR"), number("dx", kLength, {}, "The step along X."), number("dy", kLength, {}, "That along Y."),
       count},
      repeatInLine, "Repeats an element in a row. The copies become part of it.");
  table.push_back({"GROUP ELEMENTS",
                   Builds,
                   {what.repeated()},
                   {chainingOption()},
                   group,
                   "Groups those of the elements that meet end to end. The name of any then stands for its group."});
  table.push_back({"UNGROUP ELEMENTS", Builds, {what.repeated()}, {}, ungroup, "Parts the groups of these elements."});
  table.push_back({"DELETE ELEMENT",
                   Builds,
                   {what.repeated()},
                   {},
                   deleteElements,
                   "Removes elements, and frees their names. Bodies that were made of them stay."});
}

}  // namespace pawl
