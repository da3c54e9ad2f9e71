#include "results/hdf5.hpp"

#include "results/outcome.hpp"

namespace pawl::hdf5 {
namespace {

hid_t newAccessList() {
  H5dont_atexit();
  H5Eset_auto2(H5E_DEFAULT, nullptr, nullptr);
  errno = 0;
  const hid_t access = H5Pcreate(H5P_FILE_ACCESS);
  H5Pset_file_locking(access, false, true);  // no file is changed in place, and cluster file systems may refuse
  return access;
}

}  // namespace

Handle create(const std::filesystem::path& path) {
  const Handle access(newAccessList());
  return Handle(H5Fcreate(path.c_str(), H5F_ACC_TRUNC, H5P_DEFAULT, access));
}

Handle openToRead(const std::filesystem::path& path) {
  const Handle access(newAccessList());
  return Handle(H5Fopen(path.c_str(), H5F_ACC_RDONLY, access));
}

void flush(hid_t file) { check(H5Fflush(file, H5F_SCOPE_LOCAL)); }

Handle makeGroup(hid_t parent, const char* name) {
  return Handle(H5Gcreate2(parent, name, H5P_DEFAULT, H5P_DEFAULT, H5P_DEFAULT));
}

Writer::Writer() {
  check(H5Tset_size(text_, H5T_VARIABLE));
  check(H5Tset_cset(text_, H5T_CSET_UTF8));
  check(H5Pset_buffer(transfer_, 4096, nullptr, nullptr));  // the default clears two megabytes for each string
  check(H5Pset_obj_track_times(timeless_, false));
}

void Writer::attribute(hid_t owner, const char* name, hid_t type, const void* value) const {
  check(H5Awrite(Handle(H5Acreate2(owner, name, type, scalar_, H5P_DEFAULT, H5P_DEFAULT)), type, value));
}

void Writer::attribute(hid_t owner, const char* name, const std::string& text) const {
  const char* characters = text.c_str();
  attribute(owner, name, text_, static_cast<const void*>(&characters));
}

void Writer::versions(hid_t file) const {
  attribute(file, "format_version", H5T_NATIVE_INT, &kFormatVersion);
  attribute(file, "pawl_version", PAWL_VERSION);
}

void Writer::numbers(hid_t parent, const std::string& name, const double* values, std::span<const hsize_t> shape,
                     const std::string& units) const {
  const Handle space(H5Screate_simple(static_cast<int>(shape.size()), shape.data(), nullptr));
  const Handle set(H5Dcreate2(parent, name.c_str(), H5T_IEEE_F64LE, space, H5P_DEFAULT, timeless_, H5P_DEFAULT));
  if (values != nullptr) check(H5Dwrite(set, H5T_NATIVE_DOUBLE, H5S_ALL, H5S_ALL, H5P_DEFAULT, values));
  attribute(set, "units", units);
}

void Writer::text(hid_t parent, const std::string& name, const std::string& text, const std::string* file) const {
  const Handle set(H5Dcreate2(parent, name.c_str(), text_, scalar_, H5P_DEFAULT, timeless_, H5P_DEFAULT));
  const char* characters = text.c_str();
  check(H5Dwrite(set, text_, H5S_ALL, H5S_ALL, transfer_, static_cast<const void*>(&characters)));
  if (file != nullptr) attribute(set, "file", *file);
}

void checkVersion(hid_t file, const std::filesystem::path& path) {
  int version = 0;
  check(H5Aread(Handle(H5Aopen(file, "format_version", H5P_DEFAULT)), H5T_NATIVE_INT, &version));
  checkFormatVersion(version, path);
}

}  // namespace pawl::hdf5
