#include <algorithm>
#include <cmath>
#include <numbers>

#include "expression/integral.hpp"
#include "language/live/forms.hpp"
#include "language/plugin_calls.hpp"
#include "language/session.hpp"
#include "language/statements/curve_points.hpp"
#include "language/statements/families.hpp"
#include "parts/interpolation.hpp"
#include "parts/noise.hpp"
#include "parts/sequence.hpp"

namespace pawl {
namespace {

using namespace dimension;
using Role = ColumnRole::Kind;
using Type = Parameter::Type;

constexpr std::array<ColumnRole, 3> kPoint{
    {{"X_COLUMN", "X_UNIT", Role::Abscissa}, {"Y_COLUMN", "Y_UNIT"}, {"SLOPE_COLUMN", "SLOPE_UNIT", Role::Slope}}};
constexpr std::array<ColumnRole, 3> kWave{{{"FREQUENCY_COLUMN", "FREQUENCY_UNIT", Role::Frequency},
                                           {"PHASE_COLUMN", "PHASE_UNIT"},
                                           {"AMPLITUDE_COLUMN", "AMPLITUDE_UNIT"}}};

/// Writes one curve. Its x is in the model's units, and its y in those of the running text until it is done.
class CurveWriter : public Lowering {
 public:
  CurveWriter(Session& owner, const Arguments& arguments) : Lowering(owner), given(arguments) {
    builder.place = given.place;
    x = builder.argument();
  }

  const Arguments& given;
  Term x;
  Dimension abscissa = kBare, ordinate = kBare;

  /// From the running text to the model. The abscissa must be settled.
  double xScale() const { return session.toModelUnits(abscissa); }

  /// Takes the abscissa from the arguments that are curves, and from those with these names.
  void settleAbscissa(std::initializer_list<std::string_view> names) {
    forEachArgument([&](const Argument& argument) {
      if (argument.parameter->type == Type::Function) {
        abscissa = common(abscissa, abscissaOf(*argument.node), argument.place());
      } else if (std::ranges::count(names, argument.parameter->name) > 0) {
        abscissa = common(abscissa, argument.value.dimension, argument.place());
      }
    });
  }

  /// The function that an argument names, which also tells the ordinate.
  Formula lawOf(const Argument& function) {
    const Typed y = apply(*function.node, Typed::number(x / xScale(), abscissa));
    session.evaluator.expect(y.sample, Value::Kind::Number, *function.node);
    ordinate = common(ordinate, y.sample.dimension, function.place());
    Formula law = builder.finish(y.terms[0]);
    if (!std::ranges::all_of(law.sensors(), [](const Sensor& read) { return read.kind == Sensor::Kind::Argument; })) {
      throw Error(function.place(), "a curve depends on its argument alone, and this reads the model; use it as it is");
    }
    builder.place = given.place;
    return law;
  }

  /// Y_UNIT times shape(x / X_UNIT).
  template <class Shape>
  Term inUnits(Shape shape) {
    const auto unit = [&](std::string_view name) {
      return given.option(name) != nullptr ? given.option(name)->value : Value(1);
    };
    abscissa = unit("X_UNIT").dimension, ordinate = unit("Y_UNIT").dimension;
    return unit("Y_UNIT").number() * shape(x / (xScale() * unit("X_UNIT").number()));
  }

  Outside outside(Outside fallback) const {
    const Argument* chosen = given.option("OUTSIDE");
    return chosen != nullptr ? static_cast<Outside>(chosen->choice()) : fallback;
  }

  /// For a rehearsal. Unlike a constant, it has no known derivatives either.
  Term unknown() const { return exp(x * kUndefined); }

  /// Whether a rehearsal has put a stand-in for a number that it cannot know.
  bool hasStandIn() const {
    bool found = false;
    if (session.doubt == Doubt::None) return false;
    forEachArgument([&](const Argument& argument) {
      const Type type = argument.parameter->type;
      if (type == Type::Number || type == Type::Whole || type == Type::Any)
        found |= !session.evaluator.valueOf(*argument.node).isDefined();
    });
    return found;
  }

 private:
  template <class Visit>
  void forEachArgument(Visit visit) const {
    std::ranges::for_each(given.positional, visit), std::ranges::for_each(given.options, visit);
  }

  Dimension abscissaOf(const Node& function) {
    if (function.op != Op::Probe || probes()[function.index].name == pluginProbe().name) return kBare;
    const Curve* curve = form::curveOf(session, function, lower(function.operands[0]).sample, Value(0));
    return curve != nullptr ? curve->abscissa : kBare;
  }
};

std::vector<double> scaled(std::vector<double> numbers, double factor) {
  for (double& number : numbers) number *= factor;
  return numbers;
}

template <Interpolation::Kind kKind>
Term throughPoints(CurveWriter& curve) {
  constexpr bool kHasSlopes = kKind == Interpolation::Kind::Quadratic;
  const Arguments& given = curve.given;
  auto columns = readColumns(curve.session, given, std::span(kPoint).first(kHasSlopes ? 3 : 2));
  if (!columns) return curve.unknown();
  curve.abscissa = (*columns)[0].dimension, curve.ordinate = (*columns)[1].dimension;
  const Dimension ofSlope = curve.ordinate / curve.abscissa;
  const auto slope = [&](std::string_view option) {
    const Argument* argument = given.option(option);
    if (argument == nullptr) return kUndefined;
    common(ofSlope, argument->value.dimension, argument->place());
    return argument->number() / curve.xScale();
  };
  const bool isTyped = given.positional.size() > 2;
  Interpolation points{kKind,
                       curve.outside(isTyped ? Outside::Flat : Outside::Fail),
                       scaled(std::move((*columns)[0].numbers), curve.xScale()),
                       std::move((*columns)[1].numbers),
                       {},
                       slope("START_SLOPE"),
                       slope("END_SLOPE"),
                       curve.session.spell(given[0]),
                       curve.session.model.units.label(curve.abscissa)};
  if (kHasSlopes) {
    common(ofSlope, columns->back().dimension, given.place);
    points.slopes = scaled(std::move(columns->back().numbers), 1 / curve.xScale());
  }
  if (points.outside == Outside::Repeat && points.x.front() == points.x.back())
    throw Error("this curve has no length to repeat; add a point where its period ends");
  return interpolate(points, curve.x);
}

Term ofCoefficients(CurveWriter& curve) {
  std::vector<double> coefficients;
  for (const Argument& coefficient : std::span(curve.given.positional).subspan(2)) {
    if (coefficient.value.dimension.isKnown() && !curve.given.options.empty())
      throw Error(coefficient.place(), "this has a unit, and X_UNIT or Y_UNIT gives it another; keep one");
    coefficients.push_back(coefficient.number());
  }
  return curve.inUnits([&](Term x) { return polynomial(coefficients, x); });
}

Term ofWaves(CurveWriter& curve) {
  const auto columns = readColumns(curve.session, curve.given, kWave);
  if (!columns) return curve.unknown();
  const Values &frequency = (*columns)[0], &phase = (*columns)[1], &amplitude = (*columns)[2];
  if (clash(phase.dimension, kAngle)) {
    throw Error("a phase is an angle, and this is {}; the order is frequency, phase, amplitude",
                describe(phase.dimension));
  }
  curve.abscissa = kRatio / frequency.dimension, curve.ordinate = amplitude.dimension;
  const double turn = 2 * std::numbers::pi / curve.xScale();
  Term sum;
  for (size_t k = 0; k < phase.numbers.size(); ++k)
    sum = sum + amplitude.numbers[k] * sin(turn * frequency.numbers[k] * curve.x + phase.numbers[k]);
  return sum;
}

Term ofNoise(CurveWriter& curve) {
  const Arguments& given = curve.given;
  const Value frequency = inCycles(given[3].value);
  curve.abscissa = kRatio / frequency.dimension, curve.ordinate = given[2].value.dimension;
  const std::optional<double> seed = given.number("SEED");
  if (!seed && curve.session.isRehearsal()) return curve.unknown();
  return given[2].number() * noise(curve.x * (frequency.number() / curve.xScale()),
                                   seed ? std::llround(*seed) : curve.session.state.random.next(),
                                   static_cast<int>(std::lround(given.number("OCTAVES").value_or(1))),
                                   given.number("RATIO").value_or(0.5));
}

Term ofFunction(CurveWriter& curve) {
  const Argument& function = curve.given[2];
  if (curve.given.options.empty()) {
    curve.settleAbscissa({});
    return curve.builder.splice(curve.lawOf(function), curve.x);
  }
  const Formula law = curve.lawOf(function);
  const Dimension own = curve.ordinate;
  const Argument* unit = curve.given.option("Y_UNIT");
  if (unit != nullptr && own.isKnown() && clash(own, kRatio))
    throw Error(unit->place(), "{} gives {} already; leave Y_UNIT out", function.place().text(), describe(own));
  const Term y = curve.inUnits([&](Term x) { return curve.builder.splice(law, x); });
  if (unit == nullptr) curve.ordinate = own;
  return y;
}

Term mirrored(CurveWriter& curve) {
  curve.settleAbscissa({"axis"});
  const double axis = curve.given[3].number() * curve.xScale();
  return curve.builder.splice(curve.lawOf(curve.given[2]), select(curve.x <= axis, curve.x, 2 * axis - curve.x));
}

Term repeatedWindow(CurveWriter& curve) {
  curve.settleAbscissa({"start", "length"});
  const double start = curve.given[3].number() * curve.xScale(), length = curve.given[4].number() * curve.xScale();
  return curve.builder.splice(curve.lawOf(curve.given[2]), intoWindow(curve.x, start, length));
}

Term differentiated(CurveWriter& curve) {
  curve.settleAbscissa({});
  const Formula law = curve.lawOf(curve.given[2]);
  const Term x = curve.builder.variable(curve.x);
  curve.ordinate = curve.ordinate / curve.abscissa;
  return curve.builder.derivative(curve.builder.splice(law, x), x) * curve.xScale();
}

Term integrated(CurveWriter& curve) {
  curve.settleAbscissa({"FROM"});
  const Formula law = curve.lawOf(curve.given[2]);
  curve.ordinate = curve.ordinate * curve.abscissa;
  const Argument* initial = curve.given.option("INITIAL");
  if (initial != nullptr) curve.ordinate = common(curve.ordinate, initial->value.dimension, initial->place());
  const double from = curve.given.number("FROM").value_or(0) * curve.xScale();
  return integral(law, from, curve.x) / curve.xScale() + (initial != nullptr ? initial->number() : 0);
}

Term inSequence(CurveWriter& curve) {
  const Arguments& given = curve.given;
  curve.settleAbscissa({"length", "START", "FILLET_LENGTH"});
  Sequence sequence{{},
                    given.number("START").value_or(0) * curve.xScale(),
                    given.number("FILLET_LENGTH").value_or(0) * curve.xScale(),
                    curve.outside(Outside::Flat),
                    curve.session.isRehearsal()};
  for (size_t k = 2; k < given.positional.size(); k += 3) {
    const auto join = k == 2 ? Sequence::Join::Jump : static_cast<Sequence::Join>(given[k - 1].choice());
    if (join == Sequence::Join::Fillet && sequence.filletLength == 0)
      throw Error(given[k - 1].place(), "a fillet needs a length; add FILLET_LENGTH");
    sequence.segments.push_back(
        {join, curve.lawOf(given[k]), given[k + 1].number() * curve.xScale(), given[k].place()});
  }
  return follow(sequence, curve.x);
}

using Parameters = std::vector<Parameter>;

Statement row(std::string_view kind, Parameters positional, Parameters options, Term (*write)(CurveWriter&),
              std::string_view help) {
  positional.insert(positional.begin(), {parameter::newItem("It is then used as name(x)."), parameter::keyword(kind)});
  const auto create = [write](Session& session, const Arguments& given) {
    CurveWriter curve(session, given);
    const Term y = curve.hasStandIn() ? curve.unknown() : write(curve);
    session.declare(given[0], {ItemKind::Curve, static_cast<uint32_t>(session.model.curves.size())});
    session.model.curves.push_back({session.spell(given[0]),
                                    curve.builder.finish(y * session.toModelUnits(curve.ordinate)), curve.abscissa,
                                    curve.ordinate});
  };
  return {"CREATE CURVE", Statement::Effect::Builds, std::move(positional), std::move(options), create, help};
}

Parameter anyNumber(std::string_view name, std::string_view help, Range range = {}) {
  return parameter::number(name, kBare, range, help);
}

Parameter unitOption(std::string_view name) {
  return anyNumber(name, "What 1 stands for among these bare numbers, as in 1[mm].", kPositive)
      .otherwise("the macro's");
}

Parameter outsideOption(std::string_view fallback) {
  return parameter::choice("OUTSIDE", {"FLAT", "EXTEND", "REPEAT"},
                           "Beyond its ends it is level, straight or periodic.")
      .otherwise(fallback);
}

Parameters tableOptions(std::span<const ColumnRole> roles, const Parameters& own) {
  Parameters options{Parameter{"FILENAME", Type::Path, "A table to read instead of typed numbers."}.otherwise("none")};
  for (const ColumnRole& role : roles) {
    options.push_back(
        Parameter{role.column, Type::Any, "Its number from 1, or its heading in quotes."}.otherwise("the next column"));
    options.push_back(unitOption(role.unit));
  }
  options.insert(options.end(), own.begin(), own.end());
  return options;
}

void addTables(std::vector<Statement>& table) {
  using enum Interpolation::Kind;
  const Parameter x =
      anyNumber("x", "The abscissa. One that stands twice makes a jump.").repeated().otherwise("a file's");
  const Parameter y = anyNumber("y", "The value there.").repeated();
  const Parameter outside = outsideOption("FLAT if typed, else the run fails there");
  Parameters options = tableOptions(
      std::span(kPoint).first(2),
      {Parameter{"SERIES", Type::Label, "A series that RECORD has filled, instead of typed points."}.otherwise("none"),
       Parameter{"OVER", Type::Label, "The series that is its abscissa."}.otherwise("the time"), outside});
  table.push_back(
      row("CONSTANT", {x, y}, options, throughPoints<Constant>, "Makes a curve that holds each y up to the next x."));
  table.push_back(
      row("LINEAR", {x, y}, options, throughPoints<Linear>, "Makes a curve of straight lines between points."));
  options.push_back(anyNumber("START_SLOPE", "At the lowest x.").otherwise("free"));
  options.push_back(anyNumber("END_SLOPE", "At the highest x.").otherwise("free"));
  table.push_back(row("SPLINE", {x, y}, options, throughPoints<Spline>, "Makes a cubic spline through points."));
  table.push_back(row("QUADRATIC", {x, y, anyNumber("slope", "The slope there.").repeated()},
                      tableOptions(kPoint, {outside}), throughPoints<Quadratic>,
                      "Makes a curve of parabolas through points with given slopes."));
  table.push_back(
      row("HARMONIC",
          {anyNumber("frequency", "In cycles per unit of x.").repeated().otherwise("a file's"),
           anyNumber("phase", "An angle.").repeated(), anyNumber("amplitude", "Its peak value.").repeated()},
          tableOptions(kWave, {}), ofWaves, "Makes a sum of sines."));
}

}  // namespace

void addCurveStatements(std::vector<Statement>& table) {
  using namespace parameter;
  addTables(table);
  const Parameters units{unitOption("X_UNIT"), unitOption("Y_UNIT")};
  const Parameter f = function("f", kBare, "What it is made of.");
  const Parameter length = anyNumber("length", "How much of f is used, from 0 on.", kPositive);
  table.push_back(row("POLYNOMIAL", {anyNumber("c", "A coefficient, starting with the constant.").repeated()}, units,
                      ofCoefficients, "Makes a polynomial."));
  table.push_back(
      row("NOISE",
          {anyNumber("amplitude", "The width of the band about 0 that it stays in.", kNotNegative),
           anyNumber("frequency", "Of the lowest octave, in cycles per unit of x.", kPositive)},
          {whole("OCTAVES", {1, 20}, "Each has twice the frequency of the one before.").otherwise("1"),
           number("RATIO", kRatio, {0, 100}, "An octave's amplitude over that of the one before.").otherwise("0.5"),
           whole("SEED", {0, 0x1p53}, "The same seed gives the same curve.").otherwise("drawn as RANDOM draws")},
          ofNoise, "Makes smooth random noise."));
  table.push_back(row("FUNCTION", {f}, units, ofFunction, "Makes a curve of a function."));
  table.push_back(row("MIRROR", {f, anyNumber("axis", "The x at which it turns back.")}, {}, mirrored,
                      "Makes a curve that follows f up to an axis, and its mirror image after it."));
  table.push_back(
      row("REPEAT", {f, anyNumber("start", "Where the window starts."), anyNumber("length", "The period.", kPositive)},
          {}, repeatedWindow, "Makes a curve that repeats one window of f, both ways."));
  table.push_back(row("DERIVATIVE", {f}, {}, differentiated, "Makes the exact derivative of f."));
  table.push_back(row("INTEGRAL", {f},
                      {anyNumber("FROM", "The x at which it starts.").otherwise("0"),
                       anyNumber("INITIAL", "Its value there.").otherwise("0")},
                      integrated, "Makes the integral of f."));
  table.push_back(row(
      "SEQUENCE",
      {f, length,
       choice("join", {"JUMP", "C0", "C1", "C2", "FILLET"},
              "C0 shifts the next segment to fit, C1 also tilts it and C2 also bends it. FILLET puts a cubic between.")
           .repeated()
           .otherwise("no more segments"),
       f.repeated(), length.repeated()},
      {anyNumber("START", "The x at which the first segment starts.").otherwise("0"),
       anyNumber("FILLET_LENGTH", "Of each fillet.", kPositive).otherwise("none"), outsideOption("FLAT")},
      inSequence, "Makes a curve of segments that follow one another."));
}

}  // namespace pawl
