#pragma once

// A thin layer over HDF5's C interface. A failure is a std::system_error.

#include <hdf5.h>

#include <cerrno>
#include <filesystem>
#include <span>
#include <string>
#include <system_error>

namespace pawl::hdf5 {

template <class Result>
Result check(Result result) {
  if (result < 0) throw std::system_error(errno != 0 ? errno : EIO, std::generic_category());
  return result;
}

/// Owns any identifier.
class Handle {
 public:
  explicit Handle(hid_t id) : id_(check(id)) {}
  Handle(const Handle&) = delete;
  Handle& operator=(const Handle&) = delete;
  ~Handle() { H5Idec_ref(id_); }

  operator hid_t() const { return id_; }  // NOLINT(google-explicit-constructor): it stands for the identifier

 private:
  hid_t id_;
};

/// One of these two comes before any other call. A new file is whole once `flush` has returned.
Handle create(const std::filesystem::path& path);
Handle openToRead(const std::filesystem::path& path);
void flush(hid_t file);

Handle makeGroup(hid_t parent, const char* name);

/// Writes small things. The same content gives the same file.
class Writer {
 public:
  Writer();

  void attribute(hid_t owner, const char* name, hid_t type, const void* value) const;
  void attribute(hid_t owner, const char* name, const std::string& text) const;
  /// `format_version` and `pawl_version`.
  void versions(hid_t file) const;
  /// `values` may be null if there are none.
  void numbers(hid_t parent, const std::string& name, const double* values, std::span<const hsize_t> shape,
               const std::string& units) const;
  void text(hid_t parent, const std::string& name, const std::string& text, const std::string* file = nullptr) const;

 private:
  Handle text_{H5Tcopy(H5T_C_S1)}, scalar_{H5Screate(H5S_SCALAR)}, timeless_{H5Pcreate(H5P_DATASET_CREATE)};
  Handle transfer_{H5Pcreate(H5P_DATASET_XFER)};
};

/// Throws an Error if the file is of a later format than this pawl's.
void checkVersion(hid_t file, const std::filesystem::path& path);

}  // namespace pawl::hdf5
