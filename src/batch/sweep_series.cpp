#include "batch/sweep_series.hpp"

#include <array>
#include <deque>

#include "results/hdf5.hpp"

namespace pawl {
namespace {

using namespace hdf5;
using Kind = Fields::Kind;

/// A dataset whose size is known, filled from its start.
class Column {
 public:
  Column(hid_t parent, const std::string& name, hid_t type, hsize_t rows, hsize_t width)
      : type_(H5Tcopy(type)),
        space_(H5Screate_simple(width == 1 ? 1 : 2, std::array{rows, width}.data(), nullptr)),
        set_(H5Dcreate2(parent, name.c_str(), type, space_, H5P_DEFAULT, timeless(), H5P_DEFAULT)),
        width_(width),
        rowSize_(width * H5Tget_size(type)) {}

  hid_t set() const { return set_; }

  template <class Number>
  void add(const Number* numbers, size_t rows) {
    if (rows > 0) append({reinterpret_cast<const char*>(numbers), rows * rowSize_});
  }
  void add(std::string text) { text.resize(rowSize_), append(text); }
  void add(Vec3 row) { add(std::array{row.x, row.y, row.z}.data(), 1); }

  void flush() {
    if (unwritten_.empty()) return;
    const std::array<hsize_t, 2> start{written_, 0}, shape{unwritten_.size() / rowSize_, width_};
    check(H5Sselect_hyperslab(space_, H5S_SELECT_SET, start.data(), nullptr, shape.data(), nullptr));
    const Handle memory(H5Screate_simple(width_ == 1 ? 1 : 2, shape.data(), nullptr));
    check(H5Dwrite(set_, type_, memory, space_, H5P_DEFAULT, unwritten_.data()));
    written_ += shape[0];
    unwritten_.clear();
  }

 private:
  /// So that the same cases give the same file.
  static Handle timeless() {
    const hid_t properties = H5Pcreate(H5P_DATASET_CREATE);
    H5Pset_obj_track_times(properties, false);
    return Handle(properties);
  }

  void append(std::string_view bytes) {
    constexpr size_t kWorthWriting = 1 << 16;
    unwritten_ += bytes;
    if (unwritten_.size() > kWorthWriting) flush();
  }

  Handle type_, space_, set_;
  hsize_t width_, written_ = 0;
  size_t rowSize_;
  std::string unwritten_;
};

Handle textType(size_t length) {
  const hid_t type = H5Tcopy(H5T_C_S1);
  H5Tset_size(type, std::max<size_t>(length, 1)), H5Tset_cset(type, H5T_CSET_UTF8),
      H5Tset_strpad(type, H5T_STR_NULLPAD);
  return Handle(type);
}

std::deque<Column> columnsFor(const Fields& fields, hid_t group, hsize_t rows, const Writer& writer) {
  std::deque<Column> columns;
  for (const auto& [name, units, kind, longestText] : fields.all()) {
    if (kind == Kind::Text) {
      columns.emplace_back(group, name, textType(longestText), rows, 1);
    } else {
      columns.emplace_back(group, name, H5T_NATIVE_DOUBLE, rows, kind == Kind::Vector ? 3 : 1);
      writer.attribute(columns.back().set(), "units", units);
    }
  }
  return columns;
}

void addRow(std::deque<Column>& columns, const Fields& fields, const std::vector<NamedDatum>& data) {
  const std::vector<const NamedDatum*> arranged = fields.arrange(data);
  for (size_t k = 0; k < arranged.size(); ++k)
    fields.all()[k].kind == Kind::Text ? columns[k].add(textOf(arranged[k]))
                                       : columns[k].add(componentsOf(arranged[k]));
}

void addSamples(Column& column, Kind kind, const Series* series, size_t samples) {
  if (series != nullptr && (series->width == 3) == (kind == Kind::Vector) &&
      series->values.size() == samples * series->width) {
    column.add(series->values.data(), samples);
    return;
  }
  for (size_t k = 0; k < samples; ++k) {
    Vec3 row = componentsOf(nullptr);
    if (series != nullptr && series->width == 1 && k < series->values.size()) row.x = series->values[k];
    column.add(row);
  }
}

}  // namespace

struct SweepSeries::File {
  File(const std::filesystem::path& path, const Census& counted) : census(counted), root(create(path)) {}

  const Census& census;
  Handle root;
  Writer writer;
  Column numbers{root, "case", H5T_NATIVE_INT64, census.cases, 1};
  Column statuses{root, "status", textType(std::string_view("expectation_failed").size()), census.cases, 1};
  Column offsets{root, "offsets", H5T_NATIVE_INT64, census.cases + 1, 1};
  std::deque<Column> parameters = columnsFor(census.parameters, makeGroup(root, "parameters"), census.cases, writer);
  std::deque<Column> results = columnsFor(census.results, makeGroup(root, "results"), census.cases, writer);
  Handle seriesGroup = makeGroup(root, "series");
  Column times{seriesGroup, "time", H5T_NATIVE_DOUBLE, census.samples, 1};
  std::deque<Column> series = columnsFor(census.series, seriesGroup, census.samples, writer);
  uint64_t samples = 0;
};

SweepSeries::SweepSeries(const std::filesystem::path& path, const Census& census, const Program& program,
                         std::string_view status)
    : file_(std::make_unique<File>(path, census)) {
  const Writer& writer = file_->writer;
  writer.versions(file_->root);
  writer.attribute(file_->root, "status", std::string(status));
  writer.attribute(file_->root, "units", std::string(program.units->name));
  writer.attribute(file_->times.set(), "units", program.units->time);
  writer.text(file_->root, "macro", program.files[0].text(), &program.files[0].name());
  const Handle includes = makeGroup(file_->root, "includes");
  for (size_t k = 1; k < program.files.size(); ++k)
    writer.text(includes, std::to_string(k), program.files[k].text(), &program.files[k].name());
  file_->offsets.add(&file_->samples, 1);
}

SweepSeries::~SweepSeries() = default;

void SweepSeries::add(uint64_t number, const Answer& answer) {
  File& file = *file_;
  file.numbers.add(&number, 1);
  file.statuses.add(std::string(answer.statusWord()));
  addRow(file.parameters, file.census.parameters, answer.parameters);
  addRow(file.results, file.census.results, answer.results);

  file.times.add(answer.times.data(), answer.times.size());
  const std::vector<const Series*> arranged = file.census.series.arrange(answer.series);
  for (size_t k = 0; k < arranged.size(); ++k)
    addSamples(file.series[k], file.census.series.all()[k].kind, arranged[k], answer.times.size());
  file.samples += answer.times.size();
  file.offsets.add(&file.samples, 1);
}

void SweepSeries::finish() {
  File& file = *file_;
  for (Column* column : {&file.numbers, &file.statuses, &file.offsets, &file.times}) column->flush();
  for (std::deque<Column>* columns : {&file.parameters, &file.results, &file.series}) {
    for (Column& column : *columns) column.flush();
  }
  flush(file.root);
}

}  // namespace pawl
