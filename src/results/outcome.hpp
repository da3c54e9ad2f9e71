#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "base/error.hpp"
#include "base/vec3.hpp"

namespace pawl {

/// Of every file that pawl stores. A reader of one version must open all earlier ones.
constexpr int kFormatVersion = 1;

/// Throws if a file is of a later version.
void checkFormatVersion(int version, const std::filesystem::path& file);

using Datum = std::variant<double, Vec3, std::string>;

/// "1.5", "(1, 2, 3)", or the string itself.
std::string show(const Datum& datum);

struct NamedDatum {
  std::string name;
  Datum value;
  std::string units;
};

struct Expectation {
  struct Comparison {
    Datum actual, expected;
    double tolerance;
  };

  std::string file;
  int line;
  bool passed;
  std::optional<Comparison> comparison;
};

struct Series {
  std::string name, units;
  size_t width;                // 1 or 3
  std::vector<double> values;  // a row for each of Outcome::times
};

/// All that a macro has produced so far, for results.h5 and summary.json.
struct Outcome {
  std::vector<const Source*> sources;  // the macro first
  std::string unitSystem, timeUnit;
  std::vector<NamedDatum> parameters, results;
  std::vector<Expectation> expectations;
  std::vector<double> times;
  std::vector<Series> series;

  std::optional<Status> status;  // nothing while it runs
  std::string error;
  double time = 0;
  uint64_t cycles = 0, warnings = 0;

  const char* statusWord() const;
};

}  // namespace pawl
