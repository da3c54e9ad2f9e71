#pragma once

// Reading HDF5. A failure is a std::system_error.

#include <string>
#include <vector>

#include "results/hdf5.hpp"

namespace pawl::hdf5 {

/// In the order of their names.
std::vector<std::string> membersOf(hid_t parent, const char* group);
std::string textAttribute(hid_t owner, const char* name);

/// A dataset of shape (n) or (n, 3), read from its start in pieces, so that a sweep of any size fits in memory.
class ColumnReader {
 public:
  ColumnReader(hid_t parent, const std::string& group, std::string member);

  const std::string name;

  size_t rows() const { return rows_; }
  size_t width() const { return width_; }
  bool isText() const { return isText_; }
  const std::string& units() const { return units_; }

  /// Each moves on by the rows that it gives.
  std::vector<double> numbers(size_t count);
  std::string text();

 private:
  std::string_view take(size_t count);

  Handle set_, type_;
  bool isText_;
  hsize_t rows_ = 0, width_ = 1, fetched_ = 0;
  std::string units_, buffer_;
  size_t taken_ = 0;  // bytes of the buffer
};

}  // namespace pawl::hdf5
