#pragma once

// What a finished run or sweep has left on the disk, as far as `pawl diff` compares it.

#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include "results/outcome.hpp"

namespace pawl {

/// A run, or one case of a sweep.
struct StoredRun {
  std::string status, unitSystem, timeUnit;
  std::vector<NamedDatum> varied, results;
  std::vector<double> times;
  std::vector<Series> series;
};

/// Gives a sweep's cases in order. A run counts as one case. All failures are Errors that name the file.
class StoredResults {
 public:
  /// Throws unless the folder holds a run or a sweep that has finished.
  explicit StoredResults(const std::filesystem::path& folder);
  StoredResults(const StoredResults&) = delete;
  StoredResults& operator=(const StoredResults&) = delete;
  ~StoredResults();

  bool isSweep() const;
  size_t size() const;
  StoredRun next();

 private:
  struct Columns;
  std::filesystem::path file_;
  StoredRun summary_;
  std::unique_ptr<Columns> columns_;
};

/// How many EXPECTs a finished run has carried out.
size_t countExpectations(const std::filesystem::path& folder);

}  // namespace pawl
