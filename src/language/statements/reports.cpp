#include "base/words.hpp"
#include "language/session.hpp"
#include "language/statements/families.hpp"

namespace pawl {
namespace {

std::string labelOf(const Session& session, const Argument& label) {
  return session.spellAsWritten(label.value.name, label.place());
}

void requireNew(bool isNew, std::string_view what, const std::string& name, Place place) {
  if (!isNew)
    throw Error(place, "there is already a {0} named {1}; choose another name, or index it, as in {1}[i]", what, name);
}

void record(Session& session, const Arguments& given) {
  const std::string name = labelOf(session, given[0]);
  requireNew(session.series.insert(lowerCase(name)).second, "series", name, given[0].place());
  Session::Live live = session.makeLive(*given[1].node);
  const size_t width = live.sample.isVector() ? 3 : 1;
  session.seriesWidth += width;
  if (session.isRehearsal()) return;
  Outcome& outcome = session.output->outcome;
  outcome.series.push_back({name, session.model.units.label(live.sample.dimension), width,
                            std::vector(outcome.times.size() * width, kUndefined)});
  session.instruments.series.push_back(std::move(live.gauge));
}

void track(Session& session, const Arguments& given) {
  const std::string name = labelOf(session, given[0]);
  Session::Live live = session.makeLive(*given[1].node);
  std::vector<Track>& tracks = session.instruments.tracks;
  const DeclaredTrack declared{tracks.size(), live.sample.kind, live.sample.dimension};
  requireNew(session.tracks.emplace(lowerCase(name), declared).second, "track", name, given[0].place());
  tracks.emplace_back().gauge = std::move(live.gauge);
}

void result(Session& session, const Arguments& given) {
  const std::string name = labelOf(session, given[0]);
  requireNew(session.results.insert(lowerCase(name)).second, "result", name, given[0].place());
  if (session.isRehearsal()) return;
  const NamedDatum& datum = session.output->outcome.results.emplace_back(session.reportOf(name, given[1].value));
  session.output->log(
      fmt::format("Result {} = {}{}{}", name, show(datum.value), datum.units.empty() ? "" : " ", datum.units));
}

void judge(const Session& session, Place place, bool passed, std::optional<Expectation::Comparison> comparison,
           std::string_view failure) {
  session.output->outcome.expectations.push_back({place.source->name(), place.line(), passed, std::move(comparison)});
  if (!passed) session.output->complain(diagnostic(place, "error", failure));
}

void expectTruth(Session& session, const Arguments& given) {
  if (!session.isRehearsal()) judge(session, given.place, given[0].flag(), {}, "EXPECT failed: the condition is false");
}

void expectNear(Session& session, const Arguments& given) {
  const Value &actual = given[0].value, &expected = given[1].value;
  if (actual.kind != expected.kind) {
    throw Error(given[1].place(), "expected {}, like the first argument, found {}", actual.kindName(),
                expected.kindName());
  }
  common(common(actual.dimension, expected.dimension, given[1].place()), given[2].value.dimension, given[2].place());
  if (session.isRehearsal()) return;
  const Vec3 gap = actual.vector - expected.vector;
  const double difference = std::hypot(gap.x, gap.y, gap.z), tolerance = given[2].number();
  const Expectation::Comparison comparison{session.datumOf(actual), session.datumOf(expected), tolerance};
  const bool passed = difference <= tolerance;
  judge(session, given.place, passed, comparison,
        passed ? ""
               : fmt::format("EXPECT failed: found {}, expected {}; they differ by {:.6g}, and the tolerance is {:.6g}",
                             show(comparison.actual), show(comparison.expected), difference, tolerance));
}

void print(Session& session, const Arguments& given) {
  if (session.isRehearsal()) return;
  std::string line;
  for (const Argument& value : given.positional)
    line += (&value == given.positional.data() ? "" : " ") + show(session.datumOf(value.value));
  session.output->print(line);
}

}  // namespace

void addReportStatements(std::vector<Statement>& table) {
  using namespace parameter;
  using enum Statement::Effect;
  const Parameter name{"name", Type::Label,
                       "Its name, which may be indexed. Series, tracks and results each have their own."};
  const Parameter live{"expression", Type::Live,
                       "A number or a vector. Variables in it keep the values that they have here."};
  table.push_back(
      {"RECORD", Declares, {name, live}, {}, record, "Adds a time series to results.h5, for all later runs."});
  table.push_back({"TRACK",
                   Declares,
                   {name, live},
                   {},
                   track,
                   "Follows an expression through every instant of later runs, for MIN_OF, MAX_OF and MEAN_OF. A "
                   "vector's components are followed apart."});
  table.push_back({"RESULT",
                   Reports,
                   {name, {"value", Type::Numeric, "Its present value is kept."}},
                   {},
                   result,
                   "Adds a value to summary.json."});
  table.push_back({"EXPECT",
                   Reports,
                   {flag("condition", "What must be true.")},
                   {},
                   expectTruth,
                   "Checks a condition. A failure is reported, the macro goes on, and the exit status is 1."});
  table.push_back(
      {"EXPECT",
       Reports,
       {{"actual", Type::Numeric, "What was found."},
        {"expected", Type::Numeric, "What it should be."},
        number("tolerance", dimension::kBare, kNotNegative, "The most that the size of the difference may be.")},
       {},
       expectNear,
       "Checks that two numbers or two vectors are near."});
  table.push_back({"PRINT",
                   Reports,
                   {Parameter{"value", Type::Any, "Numbers, vectors, strings or items."}.repeated().otherwise("")},
                   {},
                   print,
                   "Writes a line to standard output and the log, with a space between the values."});
}

}  // namespace pawl
