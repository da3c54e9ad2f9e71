#include "plugin/function.hpp"

#include <algorithm>
#include <cctype>
#include <cmath>
#include <vector>

#include "base/archive.hpp"
#include "base/error.hpp"
#include "expression/term.hpp"

namespace pawl {
namespace {

using Point = std::array<double, Formula::kMostOperands>;

/// A plug-in's function, differentiated with respect to each of the arguments in `by`.
class Foreign final : public Routine {
 public:
  Foreign(const PawlFunction& function, std::string name, std::vector<size_t> by)
      : function_(function), name_(std::move(name)), by_(std::move(by)) {}

  double valueAt(const double* arguments) const override {
    Point x{};
    std::copy_n(arguments, function_.arguments, x.begin());
    return std::ranges::all_of(x, [](double a) { return std::isfinite(a); }) ? derivative(x, by_.size()) : kUndefined;
  }

  Term slope(std::span<const Term> arguments, size_t which, Term /*value*/) const override {
    return call(slopeBy(which), arguments);
  }

  std::shared_ptr<const Foreign> slopeBy(size_t which) const {
    std::vector<size_t> by = by_;
    by.push_back(which);
    return std::make_shared<Foreign>(function_, name_, std::move(by));
  }

  std::string_view kind() const override { return "plug-in"; }
  void save(Archive& archive) const override {
    Foreign copy = *this;
    archive("function", copy.name_)("by", copy.by_);
  }

 private:
  double derivative(const Point& x, size_t order) const {
    if (order == 0) return function_.value(function_.user, x.data());
    const size_t which = by_[order - 1];
    if (order == 1 && function_.slope != nullptr)
      return function_.slope(function_.user, x.data(), static_cast<int32_t>(which));

    const auto difference = [&](double step) {
      Point above = x, below = x;
      above[which] += step, below[which] -= step;
      return (derivative(above, order - 1) - derivative(below, order - 1)) / (above[which] - below[which]);
    };
    const auto fourthOrder = [&](double step) { return (4 * difference(step) - difference(2 * step)) / 3; };
    // Near the edge of its range only a shorter step fits, and the function bends sharply within even that.
    constexpr int kTries = 6, kShrink = 16;
    double step = function_.step > 0 ? function_.step : std::max(1.0, std::abs(x[which]) / 1024) / 2048;
    for (int tried = 0; tried < kTries; ++tried, step /= kShrink) {
      const double slope = fourthOrder(step);
      if (std::isfinite(slope)) return tried == 0 ? slope : fourthOrder(step / kShrink);
    }
    return kUndefined;
  }

  PawlFunction function_;
  std::string name_;
  std::vector<size_t> by_;
};

bool isWord(std::string_view text) {
  return !text.empty() && std::isdigit(static_cast<unsigned char>(text[0])) == 0 &&
         std::ranges::all_of(text, [](unsigned char c) { return std::isalnum(c) != 0 || c == '_'; });
}

}  // namespace

std::shared_ptr<const Routine> loadForeign(Archive& archive, std::span<const PluginFunction> functions) {
  std::string name;
  std::vector<size_t> by;
  archive("function", name)("by", by);
  const auto found = std::ranges::find(functions, name, &PluginFunction::name);
  if (found == functions.end()) return nullptr;
  auto routine = std::static_pointer_cast<const Foreign>(found->routine);
  for (const size_t which : by) routine = routine->slopeBy(which);
  return routine;
}

PluginFunction::PluginFunction(const PawlFunction& given)
    : name(given.name != nullptr ? given.name : ""),
      arguments(given.arguments),
      routine(std::make_shared<Foreign>(given, name, std::vector<size_t>())) {
  if (!isWord(name)) throw Error("\"{}\" cannot name a function; use letters, digits and _, and no digit first", name);
  if (arguments > Formula::kMostOperands)
    throw Error("{} has {} arguments; give it 0 to {}", name, given.arguments, Formula::kMostOperands);
  if (given.value == nullptr) throw Error("{} has no `value`; set that to the C function", name);
  if (!std::isfinite(given.step) || given.step < 0)
    throw Error("{} has a `step` of {}; make it positive, or 0 for the default", name, given.step);
}

}  // namespace pawl
