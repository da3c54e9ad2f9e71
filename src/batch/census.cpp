#include "batch/census.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <limits>

#include "batch/bytes.hpp"
#include "batch/hash.hpp"

namespace pawl {
namespace {

/// Series count only where there are no results.
uint64_t hashOf(const Answer& answer) {
  Packer packer;
  packer(answer.verdict);
  for (const NamedDatum& result : answer.results) packer(result.name), std::visit(packer, result.value);
  for (const Series& series : answer.series) {
    if (answer.results.empty()) packer(series.values);
  }
  return pawl::hashOf(packer.bytes);
}

}  // namespace

void Fields::note(const std::string& name, const std::string& units, Kind kind, size_t textLength) {
  const auto [entry, isNew] = places_.try_emplace(name, fields_.size());
  Field& field = isNew ? fields_.emplace_back(Field{name}) : fields_[entry->second];
  if (field.units.empty()) field.units = units;
  field.kind = std::max(field.kind, kind);
  field.longestText = std::max(field.longestText, textLength);
}

void Fields::note(std::span<const NamedDatum> data) {
  constexpr size_t kLongestNumber = 26;  // with what separates it from the next
  for (const auto& [name, value, units] : data) {
    const auto kind = static_cast<Kind>(value.index());
    note(name, units, kind,
         kind == Kind::Text ? std::get<std::string>(value).size() : kLongestNumber * (kind == Kind::Vector ? 3 : 1));
  }
}

Vec3 componentsOf(const NamedDatum* datum) {
  constexpr double kAbsent = std::numeric_limits<double>::quiet_NaN();
  if (datum == nullptr) return {kAbsent, kAbsent, kAbsent};
  if (const auto* vector = std::get_if<Vec3>(&datum->value)) return *vector;
  return {std::get<double>(datum->value), kAbsent, kAbsent};
}

std::string textOf(const NamedDatum* datum) {
  if (datum == nullptr) return "";
  if (const auto* v = std::get_if<Vec3>(&datum->value)) return fmt::format("({}, {}, {})", v->x, v->y, v->z);
  if (const auto* number = std::get_if<double>(&datum->value)) return fmt::format("{}", *number);
  return std::get<std::string>(datum->value);
}

void Census::add(const Answer& answer) {
  ++cases;
  failed += answer.isOk() ? 0 : 1, warnings += answer.warnings, samples += answer.times.size();
  parameters.note(answer.parameters), results.note(answer.results);
  for (const Series& one : answer.series)
    series.note(one.name, one.units, one.width == 1 ? Fields::Kind::Number : Fields::Kind::Vector);
}

void IdleAxes::add(uint64_t number, const Answer& answer) {
  hasResults_ |= !answer.results.empty() || !answer.times.empty();
  const uint64_t hash = hashOf(answer);
  uint64_t stride = plan_.size();
  for (size_t axis = 0; axis < sums_.size(); ++axis) {
    const uint64_t size = plan_.axes()[axis].size;
    stride /= size;
    const uint64_t index = (number - 1) / stride % size, line = number - index * stride;
    const uint64_t weight = Random{index}.next() - Random{(index + 1) % size}.next();
    sums_[axis] += weight * Random{hash + line}.next();
  }
}

std::vector<const Axis*> IdleAxes::found() const {
  std::vector<const Axis*> idle;
  for (size_t axis = 0; axis < sums_.size(); ++axis) {
    if (hasResults_ && sums_[axis] == 0 && plan_.axes()[axis].size > 1) idle.push_back(&plan_.axes()[axis]);
  }
  return idle;
}

}  // namespace pawl
