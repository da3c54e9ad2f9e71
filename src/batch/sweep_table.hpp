#pragma once

#include <filesystem>

#include "batch/census.hpp"
#include "batch/descriptor.hpp"

namespace pawl {

/// A cell that a spreadsheet shows as this text, and never takes for a formula.
std::string csvText(std::string_view text);

/// Writes sweep.csv, a row at a time. A failure is a std::system_error.
class SweepTable {
 public:
  SweepTable(const std::filesystem::path& path, const Census& census);

  void add(uint64_t number, const Answer& answer);
  void finish();

 private:
  void addCells(const Fields& fields, const std::vector<NamedDatum>& data);

  const Census& census_;
  Descriptor file_;
  std::string unwritten_;
};

}  // namespace pawl
