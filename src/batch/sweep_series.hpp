#pragma once

#include <filesystem>
#include <memory>

#include "batch/census.hpp"

namespace pawl {

/// Writes sweep.h5, a case at a time. All cases share each dataset, as an HDF5 object costs more than a small case.
/// A failure is a std::system_error.
class SweepSeries {
 public:
  SweepSeries(const std::filesystem::path& path, const Census& census, const Program& program, std::string_view status);
  SweepSeries(const SweepSeries&) = delete;
  SweepSeries& operator=(const SweepSeries&) = delete;
  ~SweepSeries();

  void add(uint64_t number, const Answer& answer);
  void finish();

 private:
  struct File;
  std::unique_ptr<File> file_;
};

}  // namespace pawl
