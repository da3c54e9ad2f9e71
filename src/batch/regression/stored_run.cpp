#include "batch/regression/stored_run.hpp"

#include <cmath>
#include <deque>
#include <fstream>
#include <nlohmann/json.hpp>

#include "batch/regression/column_reader.hpp"
#include "results/kept_command.hpp"
#include "results/output_folder.hpp"

namespace pawl {
namespace {

namespace fs = std::filesystem;
using hdf5::ColumnReader;
using Json = nlohmann::ordered_json;

template <class Action>
auto whileReading(const fs::path& file, Action action) {
  try {
    return action();
  } catch (const Error&) {
    throw;
  } catch (const std::exception&) {
    throw Error("\"{}\" cannot be read, or is damaged; check its permissions, or make it anew", file.string());
  }
}

/// JSON has null for a number that is not finite.
double numberOf(const Json& json) { return json.is_null() ? std::nan("") : json.get<double>(); }

Datum datumOf(const Json& json) {
  return json.is_array() ? Datum(Vec3{numberOf(json.at(0)), numberOf(json.at(1)), numberOf(json.at(2))})
                         : numberOf(json);
}

StoredRun readSummary(const fs::path& file, bool isSweep) {
  const Json json = Json::parse(std::ifstream(file));
  checkFormatVersion(json.at("format_version"), file);
  StoredRun run{json.at("status"), json.at("units")};
  if (isSweep) return run;
  for (const auto& [name, value] : json.at("results").items()) run.results.push_back({name, datumOf(value)});
  return run;
}

std::deque<ColumnReader> columnsOf(hid_t file, const char* group) {
  std::deque<ColumnReader> columns;
  for (const std::string& name : hdf5::membersOf(file, group)) columns.emplace_back(file, group, name);
  return columns;
}

std::vector<NamedDatum> nextRow(std::deque<ColumnReader>& columns) {
  std::vector<NamedDatum> row;
  for (ColumnReader& column : columns) {
    const std::vector<double> v = column.isText() ? std::vector<double>() : column.numbers(1);
    row.push_back({column.name, v.empty()       ? Datum(column.text())
                                : v.size() == 1 ? Datum(v[0])
                                                : Vec3{v[0], v[1], v[2]}});
  }
  return row;
}

/// What only a sweep's file has.
struct CaseColumns {
  explicit CaseColumns(hid_t file)
      : statuses(file, ".", "status"),
        offsets(file, ".", "offsets"),
        varied(columnsOf(file, "parameters")),
        results(columnsOf(file, "results")) {}

  /// Returns the number of the case's samples.
  size_t next(StoredRun& run) {
    run.status = statuses.text(), run.varied = nextRow(varied), run.results = nextRow(results);
    const double begin = std::exchange(offset, offsets.numbers(1)[0]);
    return static_cast<size_t>(std::llround(offset - begin));
  }

  ColumnReader statuses, offsets;
  std::deque<ColumnReader> varied, results;
  double offset = offsets.numbers(1)[0];
};

}  // namespace

struct StoredResults::Columns {
  explicit Columns(const fs::path& path) : file(hdf5::openToRead(path)) {
    hdf5::checkVersion(file, path);
    for (const std::string& name : hdf5::membersOf(file, "series")) {
      if (name != "time") series.emplace_back(file, "series", name);
    }
    if (path.filename() == kSweepSeries) cases.emplace(file);
  }

  hdf5::Handle file;
  ColumnReader times{file, "series", "time"};
  std::deque<ColumnReader> series;
  std::optional<CaseColumns> cases;
};

StoredResults::StoredResults(const fs::path& folder) {
  const auto holds = [&](std::string_view name) {
    std::error_code isUnreadable;
    return fs::exists(folder / name, isUnreadable);
  };
  if (holds(kHistoryTable))
    throw Error("\"{}\" holds an optimisation; compare its {} as text", folder.string(), kHistoryTable);
  if (!holds(kSeriesFile) && !holds(kSweepSeries) && !hasKeptCommand(folder))
    throw Error("\"{}\" holds no run or sweep; name the folder that its --out gave", folder.string());
  file_ = folder / (holds(kSweepSeries) ? kSweepSeries : kSeriesFile);
  const fs::path summary = folder / kSummaryFile;
  if (holds(kSummaryFile)) summary_ = whileReading(summary, [&] { return readSummary(summary, holds(kSweepSeries)); });
  if (summary_.status.empty() || summary_.status == "stopped")
    throw Error("\"{0}\" has not finished; wait for it, or continue it with `pawl resume {0}`", folder.string());
  columns_ = whileReading(file_, [&] { return std::make_unique<Columns>(file_); });
}

StoredResults::~StoredResults() = default;

bool StoredResults::isSweep() const { return columns_->cases.has_value(); }

size_t StoredResults::size() const { return columns_->cases ? columns_->cases->statuses.rows() : 1; }

StoredRun StoredResults::next() {
  return whileReading(file_, [&] {
    StoredRun run = summary_;
    const size_t samples = columns_->cases ? columns_->cases->next(run) : columns_->times.rows();
    run.timeUnit = columns_->times.units(), run.times = columns_->times.numbers(samples);
    for (ColumnReader& column : columns_->series)
      run.series.push_back({column.name, column.units(), column.width(), column.numbers(samples)});
    return run;
  });
}

size_t countExpectations(const fs::path& folder) {
  const fs::path file = folder / kSummaryFile;
  return whileReading(file, [&] { return Json::parse(std::ifstream(file)).at("expectations").size(); });
}

}  // namespace pawl
