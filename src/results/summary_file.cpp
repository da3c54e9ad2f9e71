#include "results/summary_file.hpp"

#include <fstream>
#include <nlohmann/json.hpp>

namespace pawl {
namespace {

using Json = nlohmann::ordered_json;

Json jsonOf(const Datum& datum) {
  if (const auto* v = std::get_if<Vec3>(&datum)) return {v->x, v->y, v->z};
  if (const auto* number = std::get_if<double>(&datum)) return *number;
  return std::get<std::string>(datum);
}

Json jsonOf(const std::vector<NamedDatum>& data) {
  Json::object_t object;
  object.reserve(data.size());
  for (const NamedDatum& datum : data)
    object.push_back({datum.name, jsonOf(datum.value)});  // [] would search each time
  return object;
}

Json jsonOf(const Expectation& expectation) {
  Json json{{"file", expectation.file}, {"line", expectation.line}, {"passed", expectation.passed}};
  if (const auto& comparison = expectation.comparison) {
    json["actual"] = jsonOf(comparison->actual);
    json["expected"] = jsonOf(comparison->expected);
    json["tolerance"] = comparison->tolerance;
  }
  return json;
}

}  // namespace

std::optional<Status> statusIn(const std::filesystem::path& file) {
  const Json json = Json::parse(std::ifstream(file), nullptr, false);
  for (const Status status : {Status::Done, Status::ExpectationFailed}) {
    if (json.is_object() && json.value("status", Json()) == Outcome{.status = status}.statusWord()) return status;
  }
  return {};
}

std::string summaryOf(const Outcome& outcome) {
  Json json{{"format_version", kFormatVersion}, {"pawl_version", PAWL_VERSION}, {"status", outcome.statusWord()}};
  if (!outcome.error.empty()) json["error"] = outcome.error;
  json["units"] = outcome.unitSystem;
  json["time"] = outcome.time;
  json["cycles"] = outcome.cycles;
  json["warnings"] = outcome.warnings;
  json["parameters"] = jsonOf(outcome.parameters);
  json["results"] = jsonOf(outcome.results);
  Json::object_t units;
  for (const NamedDatum& result : outcome.results) units.push_back({result.name, result.units});
  json["result_units"] = std::move(units);
  Json& expectations = json["expectations"] = Json::array();
  for (const Expectation& expectation : outcome.expectations) expectations.push_back(jsonOf(expectation));
  return json.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
}

}  // namespace pawl
