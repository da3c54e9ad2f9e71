#include "results/hdf5_file.hpp"

#include <hdf5.h>

#include <array>
#include <cerrno>
#include <span>
#include <system_error>

namespace pawl {
namespace {

template <class Result>
Result check(Result result) {
  if (result < 0) throw std::system_error(errno != 0 ? errno : EIO, std::generic_category());
  return result;
}

/// Owns any HDF5 identifier.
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

class Writer {
 public:
  Writer() {
    check(H5Tset_size(text_, H5T_VARIABLE));
    check(H5Tset_cset(text_, H5T_CSET_UTF8));
    check(H5Pset_buffer(transfer_, 4096, nullptr, nullptr));  // the default clears two megabytes for each string
    check(H5Pset_obj_track_times(timeless_, false));          // so that the same run gives the same file
  }

  static Handle group(hid_t parent, const char* name) {
    return Handle(H5Gcreate2(parent, name, H5P_DEFAULT, H5P_DEFAULT, H5P_DEFAULT));
  }

  void attribute(hid_t owner, const char* name, hid_t type, const void* value) const {
    check(H5Awrite(Handle(H5Acreate2(owner, name, type, scalar_, H5P_DEFAULT, H5P_DEFAULT)), type, value));
  }

  void attribute(hid_t owner, const char* name, const std::string& text) const {
    const char* characters = text.c_str();
    attribute(owner, name, text_, static_cast<const void*>(&characters));
  }

  void numbers(hid_t parent, const std::string& name, const double* values, std::span<const hsize_t> shape,
               const std::string& units) const {
    const Handle space(H5Screate_simple(static_cast<int>(shape.size()), shape.data(), nullptr));
    const Handle set(H5Dcreate2(parent, name.c_str(), H5T_IEEE_F64LE, space, H5P_DEFAULT, timeless_, H5P_DEFAULT));
    if (values != nullptr) check(H5Dwrite(set, H5T_NATIVE_DOUBLE, H5S_ALL, H5S_ALL, H5P_DEFAULT, values));
    attribute(set, "units", units);
  }

  void text(hid_t parent, const std::string& name, const std::string& text, const std::string* file = nullptr) const {
    const Handle set(H5Dcreate2(parent, name.c_str(), text_, scalar_, H5P_DEFAULT, timeless_, H5P_DEFAULT));
    const char* characters = text.c_str();
    check(H5Dwrite(set, text_, H5S_ALL, H5S_ALL, transfer_, static_cast<const void*>(&characters)));
    if (file != nullptr) attribute(set, "file", *file);
  }

  void data(hid_t parent, const std::vector<NamedDatum>& all) const {
    for (const auto& [name, value, units] : all) {
      if (const auto* v = std::get_if<Vec3>(&value)) {
        numbers(parent, name, std::array{v->x, v->y, v->z}.data(), std::array<hsize_t, 1>{3}, units);
      } else if (const auto* number = std::get_if<double>(&value)) {
        numbers(parent, name, number, {}, units);
      } else {
        text(parent, name, std::get<std::string>(value));
      }
    }
  }

 private:
  Handle text_{H5Tcopy(H5T_C_S1)}, scalar_{H5Screate(H5S_SCALAR)}, timeless_{H5Pcreate(H5P_DATASET_CREATE)};
  Handle transfer_{H5Pcreate(H5P_DATASET_XFER)};
};

void writeContents(hid_t file, const Outcome& outcome) {
  const Writer writer;
  writer.attribute(file, "format_version", H5T_NATIVE_INT, &kFormatVersion);
  writer.attribute(file, "pawl_version", PAWL_VERSION);
  writer.attribute(file, "status", outcome.statusWord());
  writer.attribute(file, "units", outcome.unitSystem);

  writer.text(file, "macro", outcome.sources[0]->text(), &outcome.sources[0]->name());
  const Handle includes = Writer::group(file, "includes");
  for (size_t k = 1; k < outcome.sources.size(); ++k) {
    writer.text(includes, std::to_string(k), outcome.sources[k]->text(), &outcome.sources[k]->name());
  }
  writer.data(Writer::group(file, "parameters"), outcome.parameters);

  const Handle group = Writer::group(file, "series");
  const hsize_t samples = outcome.times.size();
  writer.numbers(group, "time", outcome.times.data(), std::array{samples}, outcome.timeUnit);
  for (const Series& series : outcome.series) {
    const std::array<hsize_t, 2> shape{samples, series.width};
    writer.numbers(group, series.name, series.values.data(), std::span(shape).first(series.width == 1 ? 1 : 2),
                   series.units);
  }
}

}  // namespace

void writeHdf5(const std::filesystem::path& path, const Outcome& outcome) {
  H5dont_atexit();
  H5Eset_auto2(H5E_DEFAULT, nullptr, nullptr);
  errno = 0;
  const Handle access(H5Pcreate(H5P_FILE_ACCESS));
  check(H5Pset_file_locking(access, false, true));  // nobody else knows this name, and cluster file systems may refuse
  const Handle file(H5Fcreate(path.c_str(), H5F_ACC_TRUNC, H5P_DEFAULT, access));
  writeContents(file, outcome);
  check(H5Fflush(file, H5F_SCOPE_LOCAL));
}

}  // namespace pawl
