// Elements that are typed in, and the bodies that are made of elements.

#include <algorithm>

#include "language/statements/drawings.hpp"
#include "language/statements/solids.hpp"

namespace pawl {
namespace {

using namespace dimension;
using Form = Drawing::Blank::Form;

Vec2 inPlan(Vec3 point) { return {point.x, point.y}; }

Strokes drawArc(Session& /*session*/, const Arguments& given) {
  const Vec3 centre = given[2].vector(), from = given[3].vector(), to = given[4].vector();
  if (std::hypot(from.z - centre.z, to.z - centre.z) > 1e-9 * norm(from - centre))
    throw Error("an arc lies parallel to the X-Y plane; give its three points the same z, and turn the body later");
  const bool isClockwise = given.positional.size() > 5 && given[5].number() < 0;
  const Piece arc = isClockwise ? arcBetween(inPlan(centre), inPlan(to), inPlan(from)).reversed()
                                : arcBetween(inPlan(centre), inPlan(from), inPlan(to));
  return {{arc, centre.z, centre.z}};
}

Strokes drawCircle(Session& /*session*/, const Arguments& given) {
  const Vec3 centre = given[2].vector(), normal = given[3].vector();
  if (!(norm(inPlan(normal)) < 1e-9 * std::abs(normal.z)))
    throw Error(given[3].place(), "a circle lies parallel to the X-Y plane; give (0, 0, 1), and turn the body later");
  return strokesAt(centre.z, circleOf(inPlan(centre), given[4].number()));
}

Strokes drawCopy(Session& session, const Arguments& given) {
  std::vector<uint32_t> ids;
  for (const Argument& element : std::span(given.positional).subspan(2))
    std::ranges::copy(elementsOf(session, element), std::back_inserter(ids));
  return strokesOf(session, ids);
}

/// A strip's odd points run along one side, and its even points along the other.
Strokes filled(const Drawing::Blank& blank) {
  std::vector<Vec3> points = blank.points;
  for (size_t k = 0; blank.form == Form::QuadStrip && k < blank.count; ++k)
    points[k % 2 == 0 ? k / 2 : blank.count - 1 - k / 2] = blank.points[k];
  if (blank.form != Form::Polyline && points.back() != points.front()) points.push_back(points.front());
  return strokesThrough(points);
}

Statement blankStatement(std::string_view kind, Form form, double fewest, std::string_view help) {
  const Parameter count = parameter::whole("n", {fewest, kMostPieces}, "How many points DATA will give.");
  Statement row = elementStatement(kind, {count}, {}, {}, help);
  row.run = [form](Session& session, const Arguments& given) {
    const auto points = static_cast<size_t>(std::lround(given[2].number()));
    if (form == Form::QuadStrip && points % 2 != 0 && !areElementsInDoubt(session))
      throw Error(given[2].place(), "a strip has an even number of points; give one of them twice");
    addElement(session, given[0], {}).blank = Drawing::Blank{form, points};
  };
  return row;
}

void addData(Session& session, const Arguments& given) {
  Drawing* last = session.drawings.empty() ? nullptr : &editElement(session, session.drawings.size() - 1);
  for (const Argument& point : given.positional) {
    if (last == nullptr || !last->blank) {
      throw Error(point.place(),
                  "no element is waiting for this point; make a POLYGON, POLYLINE or QUAD_STRIP first, and count "
                  "every point in its n");
    }
    last->blank->points.push_back(point.vector());
    if (last->blank->points.size() < last->blank->count) continue;
    last->strokes = filled(*last->blank);
    last->blank.reset();
  }
}

void createPrism(Session& session, const Arguments& given) {
  createSolid(session, given, {Prism{sectionOf(session, given[2], given), given[3].number()}});
}

void createRevolved(Session& session, const Arguments& given) {
  createSolid(session, given, {Revolved{sectionOf(session, given[2], given, true), sweepOf(given.option("ANGLE"))}});
}

}  // namespace

void addElementStatements(std::vector<Statement>& table) {
  using namespace parameter;
  const Parameter centre = triple("c", kLength, "The centre."), p1 = triple("p1", kLength, "The start."),
                  p2 = triple("p2", kLength, "The end.");
  table.push_back(elementStatement(
      "POINT", {triple("p", kLength, "Where it is.")}, {},
      [](Session&, const Arguments& given) { return Strokes{Stroke::between(given[2].vector(), given[2].vector())}; },
      "Makes a point. Outlines pass it over."));
  table.push_back(elementStatement(
      "LINE", {p1, p2}, {},
      [](Session&, const Arguments& given) { return Strokes{Stroke::between(given[2].vector(), given[3].vector())}; },
      "Makes a line."));
  table.push_back(elementStatement(
      "ARC", {centre, p1, p2, whole("orient", {-1, 1}, "-1 is clockwise, seen from +Z.").otherwise("1")}, {}, drawArc,
      "Makes an arc, parallel to the X-Y plane."));
  table.push_back(elementStatement(
      "CIRCLE", {centre, triple("n", kBare, "The normal, along Z."), number("r", kLength, kPositive, "The radius.")},
      {}, drawCircle, "Makes a circle, parallel to the X-Y plane."));
  table.push_back(blankStatement("POLYGON", Form::Polygon, 3, "Makes a closed outline through the points of DATA."));
  table.push_back(blankStatement("POLYLINE", Form::Polyline, 2, "Makes a path in space through the points of DATA."));
  table.push_back(blankStatement("QUAD_STRIP", Form::QuadStrip, 4,
                                 "Makes a closed outline. DATA gives the points of its two sides in turn."));
  table.push_back(elementStatement("COPY", {elementParameter("element", "What goes into it.").repeated()}, {}, drawCopy,
                                   "Makes one element of copies of others."));
  addWheelStatements(table);
  table.push_back({"DATA",
                   Statement::Effect::Changes,
                   {triple("p", kLength, "A point.").repeated()},
                   {},
                   addData,
                   "Gives points to the POLYGON, POLYLINE or QUAD_STRIP that was made last."});

  table.push_back(solidStatement("PRISM",
                                 {elementParameter("element", "Its outline, with any holes."),
                                  number("length", kLength, kPositive, "Along Z, from z = 0.")},
                                 {holesOption(), chainingOption()}, createPrism,
                                 "Makes a body by extruding an outline."));
  table.push_back(solidStatement("REVOLVED",
                                 {elementParameter("element", "Its section: x runs along Z, and y is the radius.")},
                                 {number("ANGLE", kAngle, kPositive, "From +X towards +Y.").otherwise("a full turn"),
                                  holesOption(), chainingOption()},
                                 createRevolved, "Makes a body by turning an outline about Z."));
}

}  // namespace pawl
