// Surfaces by formula.

#include <algorithm>

#include "language/binder.hpp"
#include "language/live/law_writer.hpp"
#include "language/statements/families.hpp"
#include "language/statements/solids.hpp"

namespace pawl {
namespace {

using namespace dimension;

Formula lawOf(Session& session, const Arguments& given) {
  LawWriter writer(session, given);
  FormulaBuilder& builder = writer.builder;
  const Term x = builder.variable(builder.argument(0)), y = builder.variable(builder.argument(1));
  const double toModel = session.toModelUnits(kLength);
  const Typed value = writer.apply(*given[2].node, Typed::of({x / toModel, y / toModel, 0}, true, kLength.implied()));
  checkLive(given[2], value.sample);
  writer.resume();
  const Term height = value.terms[0] * toModel, byX = builder.derivative(height, x),
             byY = builder.derivative(height, y);
  const Term rise =
      builder.rateOf(height, [](const Sensor& sensor) { return Terms{sensor.kind == Sensor::Kind::Time ? 1 : 0}; });
  Formula law = builder.finish(std::array{height, byX, byY, builder.derivative(byX, x), builder.derivative(byX, y),
                                          builder.derivative(byY, y), rise});
  const auto isForeign = [](const Sensor& sensor) {
    return sensor.kind != Sensor::Kind::Argument && sensor.kind != Sensor::Kind::Time;
  };
  if (std::ranges::any_of(law.sensors(), isForeign))
    throw Error(given[2].place(),
                "a surface may depend on x, y and TIME alone; to move it by other things, use SET MOTION");
  return law;
}

void createRelief(Session& session, const Arguments& given) {
  const auto [left, right] = std::minmax({given[3].number(), given[5].number()});
  const auto [front, back] = std::minmax({given[4].number(), given[6].number()});
  if (left == right || front == back)
    throw Error(given[5].place(), "this rectangle has no area; give two opposite corners");
  createSolid(
      session, given,
      {Relief{
          std::make_shared<const Formula>(lawOf(session, given)), {left, front}, {right, back}, session.state.time}});
}

}  // namespace

void addReliefStatement(std::vector<Statement>& table) {
  using namespace parameter;
  Parameter height = function("f", kLength, "A FUNCTION of x and y, which may read TIME.");
  height.takesTwo = true;
  const auto corner = [](Text name, Text help) { return number(name, kLength, {}, help); };
  table.push_back(solidStatement("SURFACE",
                                 {height, corner("x1", "A corner."), corner("y1", "Its y."),
                                  corner("x2", "The opposite one."), corner("y2", "Its y.")},
                                 {}, createRelief,
                                 "Makes the fixed surface z = f(x, y) over a rectangle, solid below."));
}

}  // namespace pawl
