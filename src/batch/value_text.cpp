#include "batch/value_text.hpp"

#include <cmath>

#include "import/numbers.hpp"
#include "import/rows.hpp"

namespace pawl {
namespace {

std::string_view unitOf(std::string_view end) { return end.substr(std::min(end.find('['), end.size())); }

std::optional<double> numberBeforeUnit(std::string_view end) {
  const std::string_view unit = unitOf(end);
  if (unit.empty() || unit.find(']') != unit.size() - 1) return {};
  return parseNumber(trimmed(end.substr(0, end.size() - unit.size())));
}

Value endOf(CaseRunner& runner, const std::string& name, const std::string& text) {
  const std::optional<Value> value = runner.valueOf(name, text);
  if (value && value->isNumber()) return *value;
  throw Error(
      "--vary {}: the end of a range must be a constant number, such as 5 or 5[mm], and not {}; list such values, as "
      "in A,B,C",
      name, text);
}

}  // namespace

std::vector<std::string> splitOutsideBrackets(std::string_view text, char separator) {
  std::vector<std::string> parts(1);
  int depth = 0;
  bool isQuoted = false;
  for (const char c : text) {
    if (c == '"') isQuoted = !isQuoted;
    if (!isQuoted) depth += c == '(' || c == '[' ? 1 : c == ')' || c == ']' ? -1 : 0;
    if (c == separator && depth <= 0 && !isQuoted) {
      parts.emplace_back();
    } else {
      parts.back() += c;
    }
  }
  for (std::string& part : parts) part = std::string(trimmed(part));
  return parts;
}

std::string settingText(double number, Dimension of, const UnitSystem& units) {
  if (!of.isKnown()) return fmt::format("{}", number);
  const UnitSystem& si = unitSystems()[0];
  const std::string label = si.label(of);
  // A conversion could change the last bit, so in other systems a zero brings the dimension.
  return fmt::format("{}{}[{}]", number, &units == &si ? "" : " + 0", label.empty() ? "1" : label);
}

Span::Span(CaseRunner& runner, const std::string& name, const std::string& from, const std::string& to,
           bool isLogarithmic)
    : units_(runner.program().units), isLogarithmic_(isLogarithmic) {
  const Value first = endOf(runner, name, from), last = endOf(runner, name, to);
  if (clash(first.dimension, last.dimension)) {
    throw Error("--vary {}: {} is {}, and {} is {}; correct a unit", name, from, describe(first.dimension), to,
                describe(last.dimension));
  }
  from_ = first.number(), to_ = last.number();
  dimension_ = first.dimension.isKnown() ? first.dimension : last.dimension;
  if (first.dimension.isKnown() != last.dimension.isKnown() && (first.dimension.isKnown() ? to_ : from_) != 0)
    throw Error("--vary {}: only one of {} and {} has a unit; give each end its own", name, from, to);

  const std::optional<double> a = from_ == 0 ? 0 : numberBeforeUnit(from), b = to_ == 0 ? 0 : numberBeforeUnit(to);
  if (a && b && (from_ == 0 || to_ == 0 ? from_ != to_ : unitOf(from) == unitOf(to)))
    unit_ = unitOf(from_ == 0 ? to : from), from_ = *a, to_ = *b;
  if (isLogarithmic && !(from_ != 0 && to_ / from_ > 0))
    throw Error("--vary {}: a log range cannot reach or cross 0; give two ends of one sign", name);
}

double Span::numberAt(long double share) const {
  if (share == 1) return to_;
  const long double from = from_, to = to_;
  return static_cast<double>(isLogarithmic_ ? from * std::pow(to / from, share) : from + (to - from) * share);
}

std::string Span::textOf(double number) const {
  return unit_.empty() ? settingText(number, dimension_, *units_) : fmt::format("{}{}", number, unit_);
}

std::string Span::at(long double share) const { return textOf(numberAt(share)); }

std::string Span::onGrid(uint64_t index, uint64_t count) const {
  if (index == 0 || index + 1 == count) return textOf(index == 0 ? from_ : to_);
  const double exact = numberAt(static_cast<long double>(index) / static_cast<long double>(count - 1));
  const double noise = 0x1p-52 * (isLogarithmic_ ? std::abs(exact) : std::max(std::abs(from_), std::abs(to_)));
  const double tidy = std::abs(exact) < noise ? 0 : parseNumber(fmt::format("{:.11e}", exact)).value_or(exact);
  return textOf(std::abs(tidy - exact) <= noise ? tidy : exact);
}

}  // namespace pawl
