#include "language/statements/drawings.hpp"

#include <algorithm>
#include <numeric>

#include "geometry/chaining.hpp"
#include "geometry/enclosure.hpp"
#include "geometry/lump.hpp"

namespace pawl {
namespace {

using Ids = std::vector<uint32_t>;

double areaWithin(const Region& region) {
  return std::transform_reduce(region.loops.begin(), region.loops.end(), 0.0, std::plus(), areaOf);
}

Region enclosedWithin(const Strokes& strokes, double tolerance, bool isRevolved) {
  for (const Stroke& stroke : strokes) {
    if (std::abs(stroke.toZ - stroke.fromZ) <= tolerance) continue;
    throw Error("the line from {} goes from z = {:.6g} to {:.6g}; draw an outline in the X-Y plane",
                spell(stroke.piece.from), stroke.fromZ, stroke.toZ);
  }
  Region region = regionWithin(planOf(strokes), tolerance);
  if (isRevolved) region = snappedToAxis(region, tolerance);
  if (region.loops.empty())
    throw Error("nothing is larger than the tolerance of {:.3g}; draw a closed outline, or lower TOLERANCE", tolerance);
  return region;
}

/// An exact drawing may have detail that the usual tolerance would take for doubled lines.
Region enclosedBy(const Strokes& strokes, std::optional<double> wanted, bool isRevolved) {
  if (wanted) return enclosedWithin(strokes, *wanted, isRevolved);
  const double usual = usualTolerance(planOf(strokes));
  try {
    return enclosedWithin(strokes, usual, isRevolved);
  } catch (const Error& first) {
    try {
      return enclosedWithin(strokes, 1e-5 * usual, isRevolved);
    } catch (const Error&) {
      throw Error("{}", first.message());
    }
  }
}

Region standInRegion() { return {{polygonOf({{0, 1}, {1, 1}, {1, 2}, {0, 2}})}}; }

/// In their own order if that is a chain, since only then may they leave the plane.
Strokes inOneChain(Strokes strokes, double tolerance) {
  const auto isBroken = [&](const Stroke& a, const Stroke& b) { return norm(b.from() - a.to()) > tolerance; };
  if (std::ranges::adjacent_find(strokes, isBroken) == strokes.end()) return strokes;
  const double z = strokes[0].fromZ;
  if (std::ranges::any_of(strokes, [&](const Stroke& s) { return std::hypot(s.fromZ - z, s.toZ - z) > tolerance; })) {
    throw Error("the path has a gap after {}; give a path that leaves the plane in order, from end to end",
                spell(std::ranges::adjacent_find(strokes, isBroken)->piece.to));
  }
  const std::vector<Chain> chains = chainsOf(planOf(strokes), tolerance);
  if (chains.size() > 1) {
    throw Error("the path has a gap: it is in {} parts, which end at {} and {}; join them", chains.size(),
                spell(chains[0].pieces.back().to), spell(chains[1].pieces.front().from));
  }
  return chains.empty() ? Strokes() : strokesAt(z, chains[0].pieces);
}

std::vector<Vec3> pointsAlong(const Strokes& strokes) {
  constexpr double kWidestStep = kFullTurn / 72;
  const double tolerance = usualTolerance(planOf(strokes));
  std::vector<Vec3> points;
  for (const Stroke& stroke : inOneChain(strokes, tolerance)) {
    if (points.empty()) points.push_back(stroke.from());
    const double steps = std::ceil(std::abs(stroke.piece.sweep()) / kWidestStep - 1e-9);
    for (int step = 1; step < steps; ++step) {
      const Vec2 point = stroke.piece.at(step / steps);
      points.push_back({point.x, point.y, stroke.fromZ});
    }
    points.push_back(stroke.to());
  }
  if (points.size() > 3 && norm(points.back() - points.front()) <= tolerance) points.back() = points.front();
  points.erase(std::ranges::unique(points).begin(), points.end());
  if (points.size() < 2) throw Error("the path has no length; give it two points or more");
  return points;
}

}  // namespace

Parameter elementParameter(std::string_view name, std::string_view help) {
  return parameter::item(name, anyOf(ItemKind::Element, ItemKind::All, ItemKind::Supergroup), help);
}

Parameter holesOption() { return elementParameter("HOLES", "Outlines to cut out of it.").otherwise("none"); }

Parameter chainingOption() {
  return parameter::number("TOLERANCE", dimension::kLength, kPositive, "Ends that are this near are joined.")
      .otherwise("1e-4 of the outline's size");
}

Ids elementsOf(const Session& session, const Argument& element) {
  const Item what = element.item();
  Ids ids;
  const auto offer = [&](Item item) {
    if (item.kind == ItemKind::Element && session.model.exists(item)) ids.push_back(item.id);
  };
  const uint32_t group = what.kind == ItemKind::Element ? session.drawings[what.id]->group : kNone;
  if (what.kind == ItemKind::All || group != kNone) {
    for (uint32_t id = 0; id < session.drawings.size(); ++id) {
      if (group == kNone || session.drawings[id]->group == group) offer({ItemKind::Element, id});
    }
  } else {
    offer(what), std::ranges::for_each(session.subsystems.fittingsOf(what), offer);
  }
  if (areElementsInDoubt(session)) return ids;
  if (ids.empty()) throw Error(element.place(), "there is no element here; make one with CREATE ELEMENT or IMPORT");
  for (const uint32_t id : ids) {
    const Drawing& drawing = *session.drawings[id];
    if (!drawing.blank) continue;
    throw Error(element.place(), "{} has {} of its {} points; give the rest with DATA, straight after it is made",
                drawing.name, drawing.blank->points.size(), drawing.blank->count);
  }
  return ids;
}

Strokes strokesOf(const Session& session, std::span<const uint32_t> ids) {
  Strokes all;
  for (const uint32_t id : ids) {
    const Strokes& own = session.drawings[id]->strokes;
    checkPieceCount(static_cast<double>(all.size() + own.size()));
    all.insert(all.end(), own.begin(), own.end());
  }
  return all;
}

Region regionOf(const Session& session, const Argument& element, std::optional<double> tolerance) {
  if (areElementsInDoubt(session)) return standInRegion();
  const Strokes strokes = strokesOf(session, elementsOf(session, element));
  return onElement(session, element, [&] { return enclosedBy(strokes, tolerance, false); });
}

Region sectionOf(const Session& session, const Argument& element, const Arguments& given, bool isRevolved) {
  if (areElementsInDoubt(session)) return standInRegion();
  const auto enclose = [&](const Argument& blamed, const Ids& ids) {
    return onElement(session, blamed,
                     [&] { return enclosedBy(strokesOf(session, ids), given.number("TOLERANCE"), isRevolved); });
  };
  const Argument* holes = given.option("HOLES");
  const Ids named = elementsOf(session, element);
  if (holes == nullptr) return enclose(element, named);

  const Ids drawn = elementsOf(session, *holes);
  Ids outer, inner, both;
  const bool isOuterNamed = holes->item().kind != ItemKind::Element;  // HOLES = ALL means all the others
  std::ranges::set_difference(named, isOuterNamed ? Ids() : drawn, std::back_inserter(outer));
  std::ranges::set_difference(drawn, outer, std::back_inserter(inner));
  std::ranges::set_union(outer, inner, std::back_inserter(both));
  if (outer.empty() || inner.empty()) throw Error(holes->place(), "the holes are the outline itself; name others");
  const double whole = areaWithin(enclose(element, outer)), lost = areaWithin(enclose(*holes, inner));
  Region region = enclose(element, both);
  if (std::abs(whole - lost - areaWithin(region)) > 1e-9 * whole + 1e-6 * lost)
    throw Error(holes->place(), "not all of these holes lie in the outline's material; move them into it");
  return region;
}

std::vector<Vec3> polylineOf(const Session& session, const Argument& element) {
  if (areElementsInDoubt(session)) return {{0, 0, 0}, {0, 0, 1}};
  const Strokes strokes = strokesOf(session, elementsOf(session, element));
  return onElement(session, element, [&] { return pointsAlong(strokes); });
}

Drawing& addElement(Session& session, const Argument& name, Strokes strokes) {
  session.declare(name, {ItemKind::Element, static_cast<uint32_t>(session.drawings.size())});
  return *session.drawings.emplace_back(std::make_shared<Drawing>(Drawing{session.spell(name), std::move(strokes)}));
}

Drawing& editElement(Session& session, uint32_t id) {
  std::shared_ptr<Drawing>& drawing = session.drawings[id];
  if (drawing.use_count() > 1) drawing = std::make_shared<Drawing>(*drawing);
  return *drawing;
}

Statement elementStatement(std::string_view kind, std::vector<Parameter> positional, std::vector<Parameter> options,
                           std::function<Strokes(Session&, const Arguments&)> draw, std::string_view help) {
  positional.insert(positional.begin(), {parameter::newItem("Its name."), parameter::keyword(kind)});
  const auto create = [draw = std::move(draw)](Session& session, const Arguments& given) {
    addElement(session, given[0], areElementsInDoubt(session) ? Strokes() : draw(session, given));
  };
  return {"CREATE ELEMENT", Statement::Effect::Builds, std::move(positional), std::move(options), create, help};
}

}  // namespace pawl
