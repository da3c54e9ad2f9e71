#include "language/live/law_writer.hpp"

#include <algorithm>

#include "expression/integral.hpp"
#include "language/binder.hpp"
#include "language/session.hpp"

namespace pawl {

Terms LawWriter::terms(const Argument& argument) {
  const Typed value = lower(*argument.node);
  checkLive(argument, value.sample);
  resume();
  return value.scaled(session.toModelUnits(argument.parameter->dimension)).terms;
}

Term LawWriter::number(std::string_view option, Term fallback) {
  const Argument* argument = given_.option(option);
  return argument != nullptr ? terms(*argument)[0] : fallback;
}

Terms LawWriter::vector(std::string_view option) {
  const Argument* argument = given_.option(option);
  return argument != nullptr ? terms(*argument) : Terms{};
}

Term LawWriter::function(std::string_view option, Term x, Dimension ofX) {
  const Argument* argument = given_.option(option);
  if (argument == nullptr) return 0;
  const Typed y = apply(*argument->node, Typed::number(x / session.toModelUnits(ofX), ofX.implied()));
  checkLive(*argument, y.sample);
  resume();
  return y.terms[0] * session.toModelUnits(argument->parameter->dimension);
}

void LawWriter::setRate(uint32_t cell, Term rate, std::string subject) {
  std::string_view lacking;
  const Term bend = rateOf(builder, rate, lacking);
  session.model.rates[cell] = {std::move(subject), given_.place, builder.finish(rate), builder.finish(bend)};
}

Term integralOf(Lowering& lowering, Place place, const std::function<Term(Term x)>& writeAt, Term from, Term to) {
  const uint32_t own = lowering.builder.freshArgument();
  const Formula integrand = lowering.builder.finish(writeAt(lowering.builder.argument(own)));
  const auto isOwn = [&](const Sensor& sensor) { return sensor.kind == Sensor::Kind::Argument && sensor.index == own; };
  if (!std::ranges::all_of(integrand.sensors(), isOwn)) {
    throw Error(place,
                "this function must depend on its argument alone; to integrate over time, use STATE and SET RATE");
  }
  FormulaBuilder plain;
  plain.place = lowering.builder.place = place;
  const std::vector<Term> arguments(own + 1, plain.argument());
  return integral(plain.finish(plain.splice(integrand, arguments)[0]), from, to);
}

void refuseLoop(const Formula& law, Item self, std::initializer_list<std::string_view> results, Place place,
                std::string_view remedy) {
  for (const Sensor& sensor : law.sensors()) {
    if (sensor.term) refuseLoop(*sensor.term, self, results, place, remedy);
    if (sensor.kind != Sensor::Kind::Quantity || std::ranges::count(sensor.items, self) == 0) continue;
    const std::string_view name = quantities()[sensor.index].name;
    if (std::ranges::count(results, name) > 0)
      throw Error(place, "this reads the very {} that it sets; {}", name, remedy);
  }
}

}  // namespace pawl
