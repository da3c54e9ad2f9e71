#include "batch/regression/comparison.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <span>

namespace pawl {
namespace {

using Numbers = std::span<const double>;
using Lines = std::vector<std::string>;

double peakOf(Numbers numbers) {
  double peak = 0;
  for (const double number : numbers) peak = std::isfinite(number) ? std::max(peak, std::abs(number)) : peak;
  return peak;
}

struct Mismatch {
  size_t index;
  std::string text;
};

/// The first among the numbers that both sides have.
std::optional<Mismatch> firstMismatch(Numbers left, Numbers right, Tolerance tolerance) {
  const double allowed = tolerance.absolute + tolerance.relative * std::max(peakOf(left), peakOf(right));
  for (size_t k = 0; k < std::min(left.size(), right.size()); ++k) {
    const double gap = std::abs(left[k] - right[k]);
    if (left[k] == right[k] || (std::isnan(left[k]) && std::isnan(right[k]))) continue;
    if (!std::isfinite(gap)) return Mismatch{k, fmt::format("{} against {}", left[k], right[k])};
    if (gap > allowed) {
      return Mismatch{
          k, fmt::format("{} against {}, a gap of {:.3g} where {:.3g} is allowed", left[k], right[k], gap, allowed)};
    }
  }
  return {};
}

std::string componentOf(size_t index, size_t width) { return width == 3 ? std::string{'.', "xyz"[index % 3]} : ""; }

std::vector<double> numbersOf(const Datum& datum) {
  if (const auto* v = std::get_if<Vec3>(&datum)) return {v->x, v->y, v->z};
  if (const auto* number = std::get_if<double>(&datum)) return {*number};
  return {};
}

/// Calls `compare` for each name that is on both sides, and gives a line to each other one.
template <class Item, class Compare>
void pairUp(const Comparison& sides, std::string_view kind, const std::vector<Item>& left,
            const std::vector<Item>& right, Lines& lines, Compare compare) {
  std::map<std::string_view, const Item*> unpaired;
  for (const Item& item : right) unpaired[item.name] = &item;
  for (const Item& item : left) {
    if (const auto other = unpaired.extract(item.name)) {
      compare(item, *other.mapped());
    } else {
      lines.push_back(fmt::format("{} {} is only in {}", kind, item.name, sides.leftName));
    }
  }
  for (const auto& [name, item] : unpaired)
    lines.push_back(fmt::format("{} {} is only in {}", kind, name, sides.rightName));
}

void compareSeries(const Comparison& sides, const StoredRun& left, const StoredRun& right, Differences& found) {
  std::multimap<size_t, std::string> bySample;
  const auto compare = [&](const std::string& name, size_t width, Numbers a, Numbers b) {
    const std::optional<Mismatch> mismatch = firstMismatch(a, b, sides.tolerance);
    if (!mismatch) return;
    const size_t sample = mismatch->index / width;
    bySample.emplace(
        sample, fmt::format("series {}{} differs first at time {:.12g} {}: {}", name,
                            componentOf(mismatch->index, width), left.times[sample], left.timeUnit, mismatch->text));
  };
  compare("time", 1, left.times, right.times);
  pairUp(sides, "series", left.series, right.series, found.ofLayout, [&](const Series& a, const Series& b) {
    if (a.width != b.width) {
      found.ofLayout.push_back(fmt::format("series {} is a number on one side and a vector on the other", a.name));
    } else if (a.units != b.units) {
      found.ofLayout.push_back(fmt::format(R"(series {} is in "{}" against "{}")", a.name, a.units, b.units));
    } else {
      compare(a.name, a.width, a.values, b.values);
    }
  });
  for (const auto& [sample, line] : bySample) found.ofValues.push_back(line);
  if (left.times.size() == right.times.size()) return;
  found.ofValues.push_back(fmt::format("the series have {} samples in {} and {} in {}", left.times.size(),
                                       sides.leftName, right.times.size(), sides.rightName));
}

void compareData(const Comparison& sides, std::string_view kind, const std::vector<NamedDatum>& left,
                 const std::vector<NamedDatum>& right, Differences& found) {
  pairUp(sides, kind, left, right, found.ofLayout, [&](const NamedDatum& a, const NamedDatum& b) {
    const std::vector<double> numbers = numbersOf(a.value);
    if (a.value.index() != b.value.index() || (numbers.empty() && show(a.value) != show(b.value))) {
      found.ofValues.push_back(fmt::format("{} {} differs: {} against {}", kind, a.name, show(a.value), show(b.value)));
    } else if (const auto mismatch = firstMismatch(numbers, numbersOf(b.value), sides.tolerance)) {
      found.ofValues.push_back(fmt::format("{} {}{} differs: {}", kind, a.name,
                                           componentOf(mismatch->index, numbers.size()), mismatch->text));
    }
  });
}

}  // namespace

Differences Comparison::differences(const StoredRun& left, const StoredRun& right) const {
  if (left.unitSystem != right.unitSystem)
    return {.ofLayout = {fmt::format("the units differ: {} against {}", left.unitSystem, right.unitSystem)}};
  Differences found;
  compareData(*this, "parameter", left.varied, right.varied, found);
  compareSeries(*this, left, right, found);
  compareData(*this, "result", left.results, right.results, found);
  if (left.status != right.status)
    found.ofValues.push_back(fmt::format("the status differs: {} against {}", left.status, right.status));
  return found;
}

}  // namespace pawl
