#include "batch/optimize/report.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <nlohmann/json.hpp>

#include "batch/sweep_table.hpp"

namespace pawl {
namespace {

using Json = nlohmann::ordered_json;

/// A name for one of the search's own columns, which must not hide one of the macro's.
std::string spareName(std::string name, const Fields& taken) {
  while (std::ranges::count(taken.all(), name, &Fields::Field::name) > 0) name += '_';
  return name;
}

/// Each case as a sweep's table takes it, with the search's own columns among its parameters and results.
std::vector<Answer> rowsOf(const History& history, const Goal& goal) {
  Census own;
  for (const Trial& trial : history.trials()) {
    own.parameters.note(trial.parameters);
    for (const Answer* answer : trial.cases) own.results.note(answer->results);
  }
  std::vector<Answer> rows;
  double best = std::nan("");
  for (const Trial& trial : history.trials()) {
    if (trial.score.isFeasible()) best = std::fmin(best, trial.score.objective);
    for (size_t repeat = 0; repeat < trial.cases.size(); ++repeat) {
      Answer& row = rows.emplace_back(*trial.cases[repeat]);
      row.reason = goal.faultOf(row);
      row.parameters = {{spareName("stage", own.parameters), trial.stage == Stage::Global ? "global" : "local"}};
      if (trial.cases.size() > 1)
        row.parameters.push_back({spareName("repeat", own.parameters), static_cast<double>(repeat + 1)});
      row.parameters.insert(row.parameters.end(), trial.parameters.begin(), trial.parameters.end());
      row.results.insert(row.results.begin(),
                         {{spareName("feasible", own.results), trial.score.isFeasible() ? 1.0 : 0.0},
                          {spareName("best", own.results), goal.objectiveOf({false, best})}});
    }
  }
  return rows;
}

void writeTable(const std::filesystem::path& file, const std::vector<Answer>& rows) {
  Census census;
  for (const Answer& row : rows) census.add(row);
  SweepTable table(file, census);
  for (size_t k = 0; k < rows.size(); ++k) table.add(k + 1, rows[k]);
  table.finish();
}

Json jsonOf(std::span<const NamedDatum> data) {
  Json json = Json::object();
  for (const auto& [name, value, units] : data) {
    const auto* v = std::get_if<Vec3>(&value);
    json[name] = v != nullptr ? Json{v->x, v->y, v->z} : Json(std::get<double>(value));
  }
  return json;
}

std::string summaryOf(const History& history, const Conclusion& conclusion) {
  Json json{{"format_version", kFormatVersion}, {"pawl_version", PAWL_VERSION}, {"status", conclusion.status}};
  if (!conclusion.error.empty()) json["error"] = conclusion.error;
  json["units"] = conclusion.unitSystem;
  json["converged"] = conclusion.hasConverged;
  json["cases"] = history.cases;
  json["failed_cases"] = history.failures;
  json["warnings"] = conclusion.warnings;
  const Trial* best = history.bestFeasible();
  json["parameters"] = best != nullptr ? jsonOf(best->parameters) : Json::object();
  json["results"] = best != nullptr ? jsonOf(best->means) : Json::object();
  if (best != nullptr && best->cases.size() > 1) json["standard_errors"] = jsonOf(best->standardErrors);
  if (best != nullptr) json["best_case"] = history.caseNumberOf(*best);
  return json.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
}

std::string withUnits(const std::string& text, const std::string& units) {
  return units.empty() || units == "1" ? text : text + ' ' + units;
}

}  // namespace

void publishHistory(const SweepFolder& folder, const History& history, const Goal& goal,
                    const std::optional<Conclusion>& conclusion) {
  constexpr std::array kFiles{kHistoryTable, kSummaryFile};
  folder.publish(std::span(kFiles).first(conclusion ? 2 : 1), [&](const std::filesystem::path& draft) {
    writeTable(draft / kHistoryTable, rowsOf(history, goal));
    if (conclusion) writeFile(draft / kSummaryFile, summaryOf(history, *conclusion));
  });
}

void warnOfDoubts(const History& history, const Goal& goal, Output& output) {
  constexpr double kNearBound = 1e-4;  // of a range
  const Trial& best = *history.best();
  const auto warn = [&](const std::string& text) { output.warn(text, {}, text); };
  const auto isAsGood = [&](const Trial& trial) {
    return trial.score.hasFailed || trial.score.objective == best.score.objective;
  };
  if (std::ranges::all_of(history.trials(), isAsGood)) {
    warn(fmt::format("{} was the same in every case that finished; check that it depends on what is varied",
                     goal.objective()));
  }
  for (size_t axis = 0; axis < best.point.size(); ++axis) {
    if (std::min(best.point[axis], 1 - best.point[axis]) > kNearBound) continue;
    warn(fmt::format("the best {} lies on its {} bound; widen its range, unless that bound is meant",
                     best.parameters[axis].name, best.point[axis] < 0.5 ? "lower" : "upper"));
  }
  const auto isNoisy = [](const NamedDatum& error) {
    const Vec3 parts = componentsOf(&error);
    return parts.x > 0 || parts.y > 0 || parts.z > 0;
  };
  if (best.cases.size() > 1 && std::ranges::none_of(best.standardErrors, isNoisy))
    warn("no seed changed a result of the best case; leave out --repeats, or let the macro draw random numbers");
  const auto hasWarned = [](const Answer* answer) { return answer->warnings > 0; };
  if (const auto warned = std::ranges::find_if(best.cases, hasWarned); warned != best.cases.end()) {
    output.complain((*warned)->report);
    warn("the best case gave the warnings above; mend their causes, or rule such cases out with --strict");
  }
}

std::string explainInfeasibility(const History& history, const Goal& goal) {
  const std::string none = fmt::format("none of {} cases was feasible", history.cases);
  if (const Trial* nearest = history.best()) {
    return fmt::format("{}: the nearest, case {}, breaks {}; relax that, widen the ranges, or raise --budget", none,
                       history.caseNumberOf(*nearest), goal.describeBreaches(nearest->means));
  }
  std::string fault;
  for (const Answer* answer : history.trials().front().cases) fault = fault.empty() ? goal.faultOf(*answer) : fault;
  return fmt::format("{}, as every point failed; mend the macro or change the ranges. The first reason: {}", none,
                     fault);
}

std::string describe(const Trial& trial) {
  std::string lines;
  for (const NamedDatum& one : trial.parameters)
    lines += fmt::format("parameter {} = {}\n", one.name, withUnits(textOf(&one), one.units));
  for (size_t k = 0; k < trial.means.size(); ++k) {
    const std::string error = trial.standardErrors.empty() ? "" : " +- " + show(trial.standardErrors[k].value);
    lines += fmt::format("result {} = {}\n", trial.means[k].name,
                         withUnits(show(trial.means[k].value) + error, trial.means[k].units));
  }
  return lines;
}

}  // namespace pawl
