#include "results/archive_file.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "results/hdf5.hpp"

namespace pawl {
namespace {

namespace fs = std::filesystem;
using namespace hdf5;
using Type = Shelf::Type;

size_t sizeOf(Type type) { return type == Type::Character ? 1 : 8; }
hid_t inMemory(Type type) {
  return type == Type::Number ? H5T_NATIVE_DOUBLE : type == Type::Whole ? H5T_NATIVE_INT64 : H5T_NATIVE_UINT8;
}

Error refusalOf(const fs::path& path, std::string_view kind, std::string_view why) {
  return Error(
      "\"{}\" cannot be loaded as a {}: {}; use {}", path.string(), kind, why,
      kind == "state" ? "a file that SAVE STATE wrote" : "an earlier one, or delete it to start from the beginning");
}

/// Each column is stored in chunks with checksums, so that it can grow, and damage shows.
class Hdf5Shelf final : public Shelf {
 public:
  Hdf5Shelf(hid_t group, bool isForLoading, fs::path path, std::string_view kind)
      : group_(std::make_unique<Handle>(group)), isForLoading_(isForLoading), path_(std::move(path)), kind_(kind) {
    check(H5Pset_chunk_cache(access_, 0, 0, 1));  // or a full disk would show only in closing, which cannot report it
  }

  void close() override { group_.reset(); }
  bool isForLoading() const override { return isForLoading_; }
  Error refusal(std::string_view why) const override { return refusalOf(path_, kind_, why); }

  void append(const std::string& column, Type type, std::span<const std::byte> values) override {
    const hsize_t count = values.size() / sizeOf(type);
    const Handle set(has(column) ? H5Dopen2(*group_, column.c_str(), access_) : make(column, type, count));
    const hsize_t from = lengthOf(set), length = from + count;
    check(H5Dset_extent(set, &length));
    onStretch(set, from, count, [&](hid_t memory, hid_t file) {
      return H5Dwrite(set, inMemory(type), memory, file, H5P_DEFAULT, values.data());
    });
  }

  std::optional<size_t> fetch(const std::string& column, Type type, size_t from, std::span<std::byte> into) override {
    if (!has(column)) return {};
    const Handle set(H5Dopen2(*group_, column.c_str(), access_));
    const hsize_t first = from / sizeOf(type),
                  count = std::min<hsize_t>(lengthOf(set) - first, into.size() / sizeOf(type));
    if (count == 0) return 0;
    onStretch(set, first, count, [&](hid_t memory, hid_t file) {
      return H5Dread(set, inMemory(type), memory, file, H5P_DEFAULT, into.data());
    });
    return count * sizeOf(type);
  }

 private:
  bool has(const std::string& column) const { return check(H5Lexists(*group_, column.c_str(), H5P_DEFAULT)) > 0; }
  static hsize_t lengthOf(hid_t set) { return check(H5Sget_simple_extent_npoints(Handle(H5Dget_space(set)))); }

  hid_t make(const std::string& column, Type type, hsize_t chunk) const {
    const hsize_t empty = 0, unlimited = H5S_UNLIMITED;
    const Handle layout(H5Pcreate(H5P_DATASET_CREATE)), space(H5Screate_simple(1, &empty, &unlimited));
    check(H5Pset_chunk(layout, 1, &chunk)), check(H5Pset_fletcher32(layout));
    check(H5Pset_obj_track_times(layout, false));
    return H5Dcreate2(*group_, column.c_str(), inMemory(type), space, H5P_DEFAULT, layout, access_);
  }

  template <class Use>
  static void onStretch(hid_t set, hsize_t from, hsize_t count, Use use) {
    const Handle memory(H5Screate_simple(1, &count, nullptr)), file(H5Dget_space(set));
    check(H5Sselect_hyperslab(file, H5S_SELECT_SET, &from, nullptr, &count, nullptr));
    check(use(memory, file));
  }

  std::unique_ptr<Handle> group_;
  Handle access_{H5Pcreate(H5P_DATASET_ACCESS)};
  bool isForLoading_;
  fs::path path_;
  std::string_view kind_;
};

/// The file stays open for as long as the group does.
hid_t openGroup(const fs::path& path, std::string_view kind) {
  const Handle file = openToRead(path);
  checkVersion(file, path);
  return H5Gopen2(file, std::string(kind).c_str(), H5P_DEFAULT);
}

}  // namespace

void writeArchive(const fs::path& path, std::string_view kind, const Keeper& keep) {
  const Handle file = create(path);
  check(H5Fset_libver_bounds(file, H5F_LIBVER_V110, H5F_LIBVER_V110));  // whose indices have checksums too
  Writer().versions(file);
  Hdf5Shelf shelf(H5Gcreate2(file, std::string(kind).c_str(), H5P_DEFAULT, H5P_DEFAULT, H5P_DEFAULT), false, path,
                  kind);
  Archive archive(shelf);
  keep(archive);
  archive.flush();
  flush(file);
}

void readArchive(const fs::path& path, std::string_view kind, const Keeper& keep) {
  std::error_code problem;
  if (!fs::is_regular_file(path, problem)) throw refusalOf(path, kind, "there is no such file");
  try {
    Hdf5Shelf shelf(openGroup(path, kind), true, path, kind);
    Archive archive(shelf);
    keep(archive);
  } catch (const std::system_error&) {
    throw refusalOf(path, kind, "it is damaged, or a file of another kind");
  }
}

}  // namespace pawl
