#include "batch/kept_case.hpp"

#include <array>
#include <fstream>
#include <limits>
#include <nlohmann/json.hpp>

#include "results/hdf5.hpp"
#include "results/kept_command.hpp"

namespace pawl {
namespace {

namespace fs = std::filesystem;
using Json = nlohmann::ordered_json;
using hdf5::check;
using hdf5::Handle;

double numberOf(const Json& json) {
  return json.is_null() ? std::numeric_limits<double>::quiet_NaN() : json.get<double>();
}

Datum datumOf(const Json& json) {
  if (json.is_array()) return Vec3{numberOf(json[0]), numberOf(json[1]), numberOf(json[2])};
  return json.is_string() ? Datum(json.get<std::string>()) : Datum(numberOf(json));
}

void readSummary(const fs::path& file, Outcome& outcome) {
  const Json json = Json::parse(std::ifstream(file));
  outcome.error = json.value("error", "");
  outcome.warnings = json.at("warnings");
  outcome.expectations.resize(json.at("expectations").size());
  for (const auto& [name, value] : json.at("parameters").items()) outcome.parameters.push_back({name, datumOf(value)});
  for (const auto& [name, value] : json.at("results").items())
    outcome.results.push_back({name, datumOf(value), json.at("result_units").at(name)});
}

std::string unitsOf(hid_t set) {
  if (check(H5Aexists(set, "units")) == 0) return "";
  const Handle attribute(H5Aopen(set, "units", H5P_DEFAULT));
  char* characters = nullptr;
  check(H5Aread(attribute, Handle(H5Aget_type(attribute)), static_cast<void*>(&characters)));
  std::string units = characters != nullptr ? characters : "";
  H5free_memory(characters);
  return units;
}

std::vector<std::string> namesIn(hid_t group) {
  std::vector<std::string> names;
  const auto add = [](hid_t, const char* name, const H5L_info_t*, void* list) {
    static_cast<std::vector<std::string>*>(list)->emplace_back(name);
    return herr_t{0};
  };
  check(H5Literate(group, H5_INDEX_NAME, H5_ITER_INC, nullptr, add, &names));
  return names;
}

void readSeries(const fs::path& path, Outcome& outcome) {
  const Handle file = hdf5::openToRead(path);
  for (NamedDatum& parameter : outcome.parameters)
    parameter.units = unitsOf(Handle(H5Dopen2(file, ("parameters/" + parameter.name).c_str(), H5P_DEFAULT)));
  const Handle group(H5Gopen2(file, "series", H5P_DEFAULT));
  for (const std::string& name : namesIn(group)) {
    const Handle set(H5Dopen2(group, name.c_str(), H5P_DEFAULT));
    std::array<hsize_t, 2> shape{0, 1};
    check(H5Sget_simple_extent_dims(Handle(H5Dget_space(set)), shape.data(), nullptr));
    std::vector<double> values(shape[0] * shape[1]);
    if (!values.empty()) check(H5Dread(set, H5T_NATIVE_DOUBLE, H5S_ALL, H5S_ALL, H5P_DEFAULT, values.data()));
    if (name == "time") {
      outcome.times = std::move(values);
    } else {
      outcome.series.push_back({name, unitsOf(set), shape[1], std::move(values)});
    }
  }
}

}  // namespace

Answer runKeptCase(CaseRunner& runner, const Case& values, MacroOptions options, const fs::path& folder) {
  options.input = runner.inputFor(values);
  options.folder = folder, options.words = {};
  options.resumes = hasKeptCommand(folder), options.overwrites = !options.resumes;
  // The run points these to its own copies, which the next case must not read.
  options.input.files =
      std::make_shared<InputFiles>(options.resumes ? readKeptCommand(folder).files : *options.input.files);

  std::ostringstream printed, report;
  const Status status = runMacro(options, {printed, report, true});
  Outcome outcome;
  if (fs::exists(folder / kSummaryFile))
    readSummary(folder / kSummaryFile, outcome), readSeries(folder / kSeriesFile, outcome);
  std::vector<NamedDatum> parameters = runner.describe(values, outcome.parameters);
  Answer answer = answerOf(status, std::move(outcome), printed.str(), report.str());
  answer.parameters = std::move(parameters);
  return answer;
}

}  // namespace pawl
