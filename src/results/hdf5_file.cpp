#include "results/hdf5_file.hpp"

#include <array>

#include "results/hdf5.hpp"

namespace pawl {
namespace {

using namespace hdf5;

void writeData(const Writer& writer, hid_t parent, const std::vector<NamedDatum>& all) {
  for (const auto& [name, value, units] : all) {
    if (const auto* v = std::get_if<Vec3>(&value)) {
      writer.numbers(parent, name, std::array{v->x, v->y, v->z}.data(), std::array<hsize_t, 1>{3}, units);
    } else if (const auto* number = std::get_if<double>(&value)) {
      writer.numbers(parent, name, number, {}, units);
    } else {
      writer.text(parent, name, std::get<std::string>(value));
    }
  }
}

void writeContents(hid_t file, const Outcome& outcome) {
  const Writer writer;
  writer.versions(file);
  writer.attribute(file, "status", outcome.statusWord());
  writer.attribute(file, "units", outcome.unitSystem);

  writer.text(file, "macro", outcome.sources[0]->text(), &outcome.sources[0]->name());
  const Handle includes = makeGroup(file, "includes");
  for (size_t k = 1; k < outcome.sources.size(); ++k) {
    writer.text(includes, std::to_string(k), outcome.sources[k]->text(), &outcome.sources[k]->name());
  }
  writeData(writer, makeGroup(file, "parameters"), outcome.parameters);

  const Handle group = makeGroup(file, "series");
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
  const Handle file = create(path);
  writeContents(file, outcome);
  flush(file);
}

}  // namespace pawl
