#include "batch/optimize/interval.hpp"

#include <algorithm>
#include <cmath>

#include "base/words.hpp"
#include "batch/optimize/constant.hpp"
#include "batch/value_text.hpp"

namespace pawl {

Interval::Interval(const std::string& text, const UnitSystem& units) : units_(&units) {
  const size_t equals = text.find('=');
  const std::vector<std::string> parts = splitOutsideBrackets(text.substr(equals + 1), ':');
  isLogarithmic_ = parts.size() == 3 && sameWord(parts[2], "log");
  if (equals == 0 || equals == std::string::npos || (parts.size() != 2 && !isLogarithmic_))
    throw Error("--vary: \"{}\" is no range; write NAME=LOW:HIGH, or NAME=LOW:HIGH:log", text);
  name_ = text.substr(0, equals);
  std::erase(name_, ' ');

  const std::string option = "--vary " + name_;
  const Value low = constantOf(option, parts[0], units), high = constantOf(option, parts[1], units);
  low_ = low.number(), high_ = high.number();
  dimension_ = low.dimension.isKnown() ? low.dimension : high.dimension;
  if (clash(low.dimension, high.dimension))
    throw Error("{}: {} and {} are not of one dimension; correct a unit", option, parts[0], parts[1]);
  if (low_ >= high_) throw Error("{}: {} is not below {}; put the lower bound first", option, parts[0], parts[1]);
  if (isLogarithmic_ && low_ <= 0) throw Error("{}: a log range starts above 0; raise its lower bound", option);
}

double Interval::at(double share) const {
  if (!isLogarithmic_ || share == 0 || share == 1) return std::lerp(low_, high_, share);
  return std::clamp(std::exp(std::lerp(std::log(low_), std::log(high_), share)), low_, high_);
}

std::string Interval::textAt(double share) const { return settingText(at(share), dimension_, *units_); }

}  // namespace pawl
