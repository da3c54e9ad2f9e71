#include "batch/regression/column_reader.hpp"

#include <algorithm>
#include <array>
#include <cstring>
#include <utility>

namespace pawl::hdf5 {
namespace {

void require(bool isAsExpected) {
  if (!isAsExpected) throw std::system_error(EINVAL, std::generic_category());
}

/// What to read a dataset as: doubles, or its own text of a fixed length.
hid_t memoryTypeOf(hid_t set) {
  const Handle stored(H5Dget_type(set));
  return H5Tcopy(H5Tget_class(stored) == H5T_STRING ? stored : H5T_NATIVE_DOUBLE);
}

}  // namespace

std::vector<std::string> membersOf(hid_t parent, const char* group) {
  std::vector<std::string> names;
  const auto note = [](hid_t, const char* name, const H5L_info_t*, void* all) {
    static_cast<std::vector<std::string>*>(all)->emplace_back(name);
    return 0;
  };
  check(H5Literate_by_name(parent, group, H5_INDEX_NAME, H5_ITER_INC, nullptr, note, &names, H5P_DEFAULT));
  return names;
}

std::string textAttribute(hid_t owner, const char* name) {
  const Handle attribute(H5Aopen(owner, name, H5P_DEFAULT)), type(H5Aget_type(attribute));
  require(H5Tis_variable_str(type) > 0 && H5Sget_simple_extent_npoints(Handle(H5Aget_space(attribute))) == 1);
  char* characters = nullptr;
  check(H5Aread(attribute, type, static_cast<void*>(&characters)));
  std::string text = characters != nullptr ? characters : "";
  H5free_memory(characters);
  return text;
}

ColumnReader::ColumnReader(hid_t parent, const std::string& group, std::string member)
    : name(std::move(member)),
      set_(H5Dopen2(parent, (group + '/' + name).c_str(), H5P_DEFAULT)),
      type_(memoryTypeOf(set_)),
      isText_(H5Tget_class(type_) == H5T_STRING) {
  const Handle space(H5Dget_space(set_));
  std::array<hsize_t, H5S_MAX_RANK> shape{};
  const int rank = check(H5Sget_simple_extent_dims(space, shape.data(), nullptr));
  require((rank == 1 || (rank == 2 && shape[1] == 3)) && H5Tis_variable_str(type_) == 0);
  rows_ = shape[0], width_ = rank == 2 ? 3 : 1;
  if (H5Aexists(set_, "units") > 0) units_ = textAttribute(set_, "units");
}

std::string_view ColumnReader::take(size_t count) {
  constexpr hsize_t kWorthReading = 1024;  // rows
  const size_t rowSize = width_ * H5Tget_size(type_), held = (buffer_.size() - taken_) / rowSize;
  if (count > held) {
    require(count - held <= rows_ - fetched_);
    const hsize_t more = std::min(std::max<hsize_t>(count - held, kWorthReading), rows_ - fetched_);
    buffer_.erase(0, std::exchange(taken_, 0));
    buffer_.resize((held + more) * rowSize);
    const std::array<hsize_t, 2> start{fetched_, 0}, shape{more, width_};
    const Handle stored(H5Dget_space(set_)), memory(H5Screate_simple(width_ == 1 ? 1 : 2, shape.data(), nullptr));
    check(H5Sselect_hyperslab(stored, H5S_SELECT_SET, start.data(), nullptr, shape.data(), nullptr));
    check(H5Dread(set_, type_, memory, stored, H5P_DEFAULT, buffer_.data() + held * rowSize));
    fetched_ += more;
  }
  return std::string_view(buffer_).substr(std::exchange(taken_, taken_ + count * rowSize), count * rowSize);
}

std::vector<double> ColumnReader::numbers(size_t count) {
  require(!isText_);
  const std::string_view bytes = take(count);
  std::vector<double> values(count * width_);
  if (count > 0) std::memcpy(values.data(), bytes.data(), bytes.size());
  return values;
}

std::string ColumnReader::text() {
  const std::string_view bytes = take(1);
  return std::string(bytes.substr(0, bytes.find('\0')));
}

}  // namespace pawl::hdf5
