// Elements that are worked out: gears, racks, sprockets and cams.

#include <algorithm>

#include "geometry/lump.hpp"
#include "language/live/lowering.hpp"
#include "language/statements/drawings.hpp"
#include "parts/cam.hpp"
#include "parts/interpolation.hpp"
#include "parts/teeth.hpp"

namespace pawl {
namespace {

using namespace dimension;

constexpr double kDegree = kFullTurn / 360;

int teethOf(const Arguments& given) { return static_cast<int>(std::lround(given[2].number())); }
bool isSet(const Arguments& given, std::string_view flag) { return given.number(flag).value_or(0) != 0; }

double toleranceOf(const Arguments& given, double usual) {
  const double tolerance = given.number("TOLERANCE").value_or(usual);
  if (tolerance < 1e-4 * usual || tolerance > 1e3 * usual)
    throw Error("this TOLERANCE is out of scale with the part; give from {:.3g} to {:.3g}", 1e-4 * usual, 1e3 * usual);
  return tolerance;
}

ToothForm toothFormOf(const Arguments& given) {
  return {given[3].number(),
          given.number("PRESSURE_ANGLE").value_or(20 * kDegree),
          given.number("ADDENDUM").value_or(1),
          given.number("DEDENDUM").value_or(1.25),
          given.number("SHIFT").value_or(0),
          given.number("BACKLASH").value_or(0),
          given.number("ROOT_RADIUS")};
}

Strokes drawGear(Session& /*session*/, const Arguments& given) {
  if (isSet(given, "INTERNAL") && given.option("ROOT_RADIUS") != nullptr)
    throw Error("an internal gear has sharp roots; leave ROOT_RADIUS out");
  const auto outline = isSet(given, "INTERNAL") ? internalGearOutline : gearOutline;
  return strokesAt(0, outline(teethOf(given), toothFormOf(given), toleranceOf(given, 5e-4 * given[3].number())));
}

Strokes drawRack(Session& /*session*/, const Arguments& given) {
  return strokesAt(0, rackOutline(teethOf(given), toothFormOf(given), given[4].number()));
}

Strokes drawSprocket(Session& session, const Arguments& given) {
  return strokesAt(
      0, sprocketOutline({teethOf(given), given[3].number(), given[4].number(), given.number("CLEARANCE").value_or(0.5),
                          given.number("TIP_DIAMETER"), session.model.units.fromSi(1e-3, kLength)}));
}

/// The lift in the model's units, and two derivatives.
auto lawOf(Session& session, const Argument& function, Dimension gives) {
  Lowering lowering(session);
  FormulaBuilder& builder = lowering.builder;
  const Term angle = builder.variable(builder.argument());
  const Typed lift = lowering.apply(*function.node, Typed::number(angle, kBare));
  session.evaluator.expect(lift.sample, Value::Kind::Number, *function.node);
  if (clash(lift.sample.dimension, gives)) {
    throw Error(function.place(), "this follower's law must give {}, and this gives {}; change the law or the follower",
                describe(gives), describe(lift.sample.dimension));
  }
  const Term value = lift.terms[0] * session.toModelUnits(gives), rate = builder.derivative(value, angle);
  const std::array laws{builder.finish(value), builder.finish(rate), builder.finish(builder.derivative(rate, angle))};
  if (!std::ranges::all_of(laws[0].sensors(), [](const Sensor& read) { return read.kind == Sensor::Kind::Argument; }))
    throw Error(function.place(), "a cam's law depends on its angle alone, and this reads the model; take that out");
  return [laws](double at) { return std::array{laws[0](at), laws[1](at), laws[2](at)}; };
}

Cam camOf(Session& session, const Arguments& given) {
  const int follower = given[4].choice();
  const bool isKnife = follower == 0, isFlat = follower == 2, isRocker = given.option("PIVOT") != nullptr;
  const auto check = [&](std::string_view option, bool isAllowed, bool isNeeded, std::string_view whose) {
    const Argument* argument = given.option(option);
    if (argument == nullptr && isNeeded) throw Error("{} is missing; {} needs it", option, whose);
    if (argument != nullptr && !isAllowed) throw Error(argument->place(), "{} is for {}; leave it out", option, whose);
  };
  check("ROLLER_RADIUS", !isKnife && !isFlat, !isKnife && !isFlat, "a ROLLER");
  check("ARM", isRocker && !isFlat, isRocker && !isFlat, "a ROLLER or a KNIFE with a PIVOT");
  check("OFFSET", isRocker == isFlat, false, "a sliding ROLLER or KNIFE, or a FLAT face with a PIVOT");
  if (isFlat && isSet(given, "INTERNAL")) throw Error("a flat face cannot follow an internal cam; use a ROLLER");
  const auto length = [&](std::string_view option) { return given.number(option).value_or(0); };
  return {lawOf(session, given[2], isRocker ? kAngle : kLength),
          isFlat,
          isRocker,
          isSet(given, "INTERNAL"),
          isSet(given, "CLOCKWISE"),
          given[3].number(),
          length("ROLLER_RADIUS"),
          length("OFFSET"),
          length("PIVOT"),
          length("ARM")};
}

void addCurve(Session& session, const Argument* name, const CamDesign& design, const std::vector<double>& values,
              Dimension ordinate) {
  if (name == nullptr) return;
  FormulaBuilder builder;
  const Term x = builder.argument();
  const Interpolation points{Interpolation::Kind::Linear, Outside::Repeat, design.angles, values};
  session.declare(*name, {ItemKind::Curve, static_cast<uint32_t>(session.model.curves.size())});
  session.model.curves.push_back({session.spell(*name),
                                  builder.finish(values.empty() ? exp(x * kUndefined) : interpolate(points, x)), kAngle,
                                  ordinate});
}

void createCam(Session& session, const Arguments& given) {
  const CamDesign design = areElementsInDoubt(session)
                               ? CamDesign()
                               : designCam(camOf(session, given), toleranceOf(given, 1e-5 * given[3].number()));
  Drawing& drawing = addElement(session, given[0], strokesAt(0, design.outline));
  addCurve(session, given.option("PRESSURE_CURVE"), design, design.pressureAngles, kAngle);
  addCurve(session, given.option("CURVATURE_CURVE"), design, design.curvatures, kRatio / kLength);
  if (design.angles.empty()) return;
  const auto steepest = std::ranges::max_element(design.pressureAngles);
  const auto sharpest = std::ranges::max_element(design.curvatures, {}, [](double k) { return std::abs(k); });
  drawing.cam = {*steepest, 1 / std::abs(*sharpest)};
  if (session.isRehearsal()) return;
  session.output->note(
      "cams",
      fmt::format("The cam {} has {} arcs. Its largest pressure angle is {:.4g} degrees, at {:.4g} degrees; its "
                  "least radius of curvature is {}, at {:.4g} degrees",
                  drawing.name, design.outline.size(), *steepest / kDegree,
                  design.angles[steepest - design.pressureAngles.begin()] / kDegree,
                  session.model.units.show(1 / std::abs(*sharpest), kLength),
                  design.angles[sharpest - design.curvatures.begin()] / kDegree));
}

Parameter fitOption(std::string_view usual) {
  return parameter::number("TOLERANCE", kLength, kPositive, "How near its arcs keep to the true curve.")
      .otherwise(usual);
}

Statement camStatement() {
  using namespace parameter;
  const auto length = [](Text name, Text help, Text fallback) {
    return number(name, kLength, kPositive, help).otherwise(fallback);
  };
  Statement row = elementStatement(
      "CAM",
      {function("law", kBare, "The lift, or a rocker's turn, over the cam's angle from 0 to 2 * PI."),
       number("base", kLength, kPositive, "The cam's radius at no lift."),
       choice("follower", {"KNIFE", "ROLLER", "FLAT"},
              "It is on the +Y side, and slides along Y unless it has a PIVOT.")},
      {length("ROLLER_RADIUS", "Of a ROLLER.", "none"),
       length("PIVOT", "The x of a rocker's pivot, which is on the X axis.", "the follower slides"),
       length("ARM", "From the pivot to the roller's centre, or to the knife's edge.", "none"),
       number("OFFSET", kLength, {}, "The x of a slider, or how far a rocker's flat face is above its pivot.")
           .otherwise("0"),
       flag("INTERNAL", "The follower runs inside, and the outline is a hole.").otherwise("FALSE"),
       flag("CLOCKWISE", "The way that the cam turns, seen from +Z.").otherwise("FALSE"),
       fitOption("1e-5 of the base radius"),
       Parameter{"PRESSURE_CURVE", Type::NewItem, "A curve to make of the pressure angle."}.otherwise("none"),
       Parameter{"CURVATURE_CURVE", Type::NewItem, "One of 1 / radius, above 0 where it is convex."}.otherwise("none")},
      {}, "Makes the outline of a disc cam about the origin.");
  row.run = createCam;
  return row;
}

}  // namespace

Value camFigure(const Session& session, const Node& call, const Value& cam, bool isRadius) {
  const Dimension of = isRadius ? kLength : kAngle;
  session.checkItem(cam, anyOf(ItemKind::Element), "a cam's figures", call.place);
  if (areElementsInDoubt(session) || cam.kind != Value::Kind::Item) return Value(kUndefined, of.implied());
  const Drawing& drawing = *session.drawings[cam.item.id];
  if (!drawing.cam) throw Error(call.place, "{} is no cam; name an element that was made as a CAM", drawing.name);
  return Value(isRadius ? drawing.cam->leastRadius : drawing.cam->mostPressureAngle, of.implied());
}

void addWheelStatements(std::vector<Statement>& table) {
  using namespace parameter;
  const auto teeth = [](double fewest) { return whole("teeth", {fewest, 10'000}, "How many."); };
  const Parameter module = number("module", kLength, kPositive, "The pitch over PI.");
  std::vector<Parameter> form{
      number("PRESSURE_ANGLE", kAngle, {0.05, 0.8}, "That of the flanks on the pitch line.").otherwise("20[deg]"),
      number("ADDENDUM", kRatio, {0, 3}, "The tips' height, in modules.").otherwise("1"),
      number("DEDENDUM", kRatio, {0, 3}, "The roots' depth, in modules.").otherwise("1.25"),
      number("BACKLASH", kLength, kNotNegative, "How much thinner each tooth is, on the pitch line.").otherwise("0")};
  table.push_back(elementStatement(
      "RACK", {teeth(1), module, number("height", kLength, kPositive, "From its back to the pitch line.")}, form,
      drawRack, "Makes the outline of a rack along +X, with its pitch line on y = 0 and a tooth up the Y axis."));
  form.insert(
      form.end(),
      {number("SHIFT", kRatio, {-3, 3}, "The profile's shift outwards, in modules.").otherwise("0"),
       number("ROOT_RADIUS", kRatio, kShare, "Of the cutter's corners, in modules.").otherwise("0.38, or what fits"),
       flag("INTERNAL", "The outline is a ring's toothed bore, for HOLES.").otherwise("FALSE"),
       fitOption("5e-4 of the module")});
  table.push_back(elementStatement("GEAR", {teeth(3), module}, form, drawGear,
                                   "Makes the outline of an involute gear about the origin, with a tooth on +X."));
  table.push_back(elementStatement(
      "SPROCKET",
      {teeth(5), number("pitch", kLength, kPositive, "The chain's."),
       number("roller", kLength, kPositive, "The diameter of its rollers.")},
      {number("CLEARANCE", kRatio, kShare, "From the narrowest gap of ISO 606 to its widest.").otherwise("0.5"),
       number("TIP_DIAMETER", kLength, kPositive, "Over the teeth.").otherwise("the middle of the standard's range")},
      drawSprocket, "Makes the outline of a roller chain's sprocket about the origin, with a tooth on +X."));
  table.push_back(camStatement());
}

}  // namespace pawl
