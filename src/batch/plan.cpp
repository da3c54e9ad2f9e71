#include "batch/plan.hpp"

#include <algorithm>
#include <cmath>
#include <ranges>

#include "base/words.hpp"
#include "batch/case_table.hpp"
#include "batch/sampling.hpp"
#include "batch/value_text.hpp"
#include "import/numbers.hpp"

namespace pawl {
namespace {

constexpr uint64_t kMostCases = 1'000'000'000;

Axis listAxis(CaseRunner& runner, const std::string& text) {
  const size_t place = runner.names().size() - 1;
  const std::string& name = runner.names()[place];
  std::vector<std::string> list = splitOutsideBrackets(text, ',');
  for (const std::string& value : list) {
    if (value.empty()) throw Error("--vary {}: a value is missing in \"{}\"; write them as A,B,C", name, text);
    runner.valueOf(name, value);
  }
  return {list.size(), {place}, [list, place](uint64_t index, Case& values) { values[place] = list[index]; }};
}

Axis gridAxis(const CaseRunner& runner, const Span& span, const std::string& countText) {
  const size_t place = runner.names().size() - 1;
  const double given = parseNumber(countText).value_or(0);
  if (!(given >= 1 && given <= kMostCases && given == std::floor(given))) {
    throw Error("--vary {}: expected the number of values, from 1 to {}, found {}; write FROM:TO:COUNT",
                runner.names()[place], kMostCases, countText);
  }
  const auto count = static_cast<uint64_t>(given);
  return {count, {place}, [=](uint64_t index, Case& values) { values[place] = span.onGrid(index, count); }};
}

/// The ranges that have no count.
struct Sampled {
  std::vector<Span> spans;
  std::vector<size_t> places;
  size_t axis = 0;  // it stands where the first of them does
};

Axis sampledAxis(const Sampled& sampled, const PlanOptions& options) {
  const uint64_t count = options.latinCount.value_or(options.sobolCount.value_or(0));
  const Sample sample =
      options.latinCount ? latinHypercube(count, options.seed) : sobolSequence(sampled.spans.size(), options.seed);
  return {count, sampled.places, [sampled, sample](uint64_t index, Case& values) {
            for (size_t k = 0; k < sampled.spans.size(); ++k)
              values[sampled.places[k]] = sampled.spans[k].at(sample(index, k));
          }};
}

void addVaried(const std::string& varied, CaseRunner& runner, std::vector<Axis>& axes, Sampled& sampled) {
  const size_t equals = varied.find('=');
  if (equals == std::string::npos)
    throw Error("expected NAME=FROM:TO:COUNT or NAME=A,B,C after --vary, found \"{}\"", varied);
  runner.vary(varied.substr(0, equals));
  const std::string name = runner.names().back(), text = varied.substr(equals + 1);
  std::vector<std::string> parts = splitOutsideBrackets(text, ':');
  if (parts.size() == 1 || runner.takesText(name)) {
    axes.push_back(listAxis(runner, text));
    return;
  }
  const bool isLogarithmic = parts.size() > 2 && sameWord(parts.back(), "log");
  if (isLogarithmic) parts.pop_back();
  if (parts.size() > 3 || splitOutsideBrackets(text, ',').size() > 1 || std::ranges::count(parts, "") > 0)
    throw Error("--vary {}: \"{}\" is no range; write FROM:TO:COUNT, FROM:TO:COUNT:log or A,B,C", name, text);
  const Span span(runner, name, parts[0], parts[1], isLogarithmic);
  if (parts.size() == 3) {
    axes.push_back(gridAxis(runner, span, parts[2]));
    return;
  }
  if (sampled.spans.empty()) sampled.axis = axes.size(), axes.emplace_back();
  sampled.spans.push_back(span), sampled.places.push_back(runner.names().size() - 1);
}

}  // namespace

Plan::Plan(const PlanOptions& options, CaseRunner& runner) {
  if (!options.table.empty()) axes_.push_back(readCaseTable(options.table, runner));
  Sampled sampled;
  for (const std::string& varied : options.varied) addVaried(varied, runner, axes_, sampled);
  if (axes_.empty()) throw Error("nothing is varied; add --vary NAME=FROM:TO:COUNT, --vary NAME=A,B,C or --table CSV");

  const bool isSampled = options.latinCount || options.sobolCount;
  if (isSampled && sampled.spans.empty())
    throw Error("--lhs and --sobol sample the ranges that have no count; add --vary NAME=LOW:HIGH");
  if (!isSampled && !sampled.spans.empty()) {
    throw Error("--vary {}: the range has no count; write FROM:TO:COUNT, or sample it with --lhs N or --sobol N",
                runner.names()[sampled.places[0]]);
  }
  if (isSampled) axes_[sampled.axis] = sampledAxis(sampled, options);

  for (const Axis& axis : axes_) {
    if (axis.size > kMostCases / size_)
      throw Error("this makes over {} cases; use fewer values, or --sobol", kMostCases);
    size_ *= axis.size;
  }
  width_ = runner.names().size();
}

Case Plan::at(uint64_t number) const {
  Case values(width_);
  uint64_t rest = number - 1;
  for (const Axis& axis : axes_ | std::views::reverse) axis.fill(rest % axis.size, values), rest /= axis.size;
  return values;
}

}  // namespace pawl
