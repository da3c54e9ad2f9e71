#include "batch/sweep_results.hpp"

#include <array>
#include <nlohmann/json.hpp>

#include "base/words.hpp"
#include "batch/journal.hpp"
#include "batch/sweep_series.hpp"
#include "batch/sweep_table.hpp"

namespace pawl {
namespace {

using Json = nlohmann::ordered_json;

void warnOfIdle(const Axis& axis, const CaseRunner& runner, Output& output, std::vector<std::string>& idle) {
  std::vector<std::string_view> names;
  names.reserve(axis.parameters.size());
  for (const size_t place : axis.parameters) names.emplace_back(runner.names()[place]);
  idle.insert(idle.end(), names.begin(), names.end());
  output.warn("idle parameters", {},
              fmt::format("no result changed with {}; check that the macro uses the parameter, and that no LET "
                          "replaces its value",
                          alternatives(names)));
}

Json unitsOf(const Fields& fields) {
  Json::object_t units;
  for (const Fields::Field& field : fields.all()) units.push_back({field.name, field.units});
  return units;
}

}  // namespace

Census gatherResults(const SweepFolder& folder, const Plan& plan, const CaseRunner& runner, Output& output,
                     bool acceptsGaps) {
  const JournalReader journals(folder.journals());
  Census census;
  IdleAxes idleAxes(plan);
  for (const std::string& name : runner.names()) census.parameters.note(name, "", Fields::Kind::Number);
  journals.forEach([&](uint64_t number, std::string_view bytes) {
    const Answer answer = unpackAnswer(bytes);
    census.add(answer), idleAxes.add(number, answer);
  });
  const bool isWhole = census.cases == plan.size();
  if (!isWhole && !acceptsGaps) return census;

  std::vector<std::string> idle;
  for (const Axis* axis : isWhole ? idleAxes.found() : std::vector<const Axis*>{})
    warnOfIdle(*axis, runner, output, idle);
  const char* status = !isWhole ? "stopped" : census.failed > 0 ? "cases_failed" : "ok";
  const Json summary{{"format_version", kFormatVersion},
                     {"pawl_version", PAWL_VERSION},
                     {"status", status},
                     {"units", runner.program().units->name},
                     {"cases", plan.size()},
                     {"done", census.cases},
                     {"failed", census.failed},
                     {"warnings", census.warnings + output.outcome.warnings},
                     {"idle_parameters", idle},
                     {"parameter_units", unitsOf(census.parameters)},
                     {"result_units", unitsOf(census.results)}};

  // The summary comes last, so that it vouches for the others.
  folder.publish(std::array{kSweepTable, kSweepSeries, kSummaryFile}, [&](const std::filesystem::path& draft) {
    SweepTable table(draft / kSweepTable, census);
    SweepSeries series(draft / kSweepSeries, census, runner.program(), status);
    journals.forEach([&](uint64_t number, std::string_view bytes) {
      const Answer answer = unpackAnswer(bytes);
      table.add(number, answer), series.add(number, answer);
    });
    table.finish(), series.finish();
    writeFile(draft / kSummaryFile, summary.dump(2, ' ', false, Json::error_handler_t::replace) + '\n');
  });
  return census;
}

}  // namespace pawl
