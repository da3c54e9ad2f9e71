#pragma once

// What must be known of all of a sweep's cases before the first row can be written.

#include <map>
#include <span>
#include <string>
#include <vector>

#include "batch/answer.hpp"
#include "batch/plan.hpp"

namespace pawl {

/// The parameters, the results or the series of all cases, in the order in which they first appear.
class Fields {
 public:
  enum class Kind : uint8_t { Number, Vector, Text };  // as in Datum. Where cases differ, the later kind holds both

  struct Field {
    std::string name, units;
    Kind kind = Kind::Number;
    size_t longestText = 0;
  };

  void note(const std::string& name, const std::string& units, Kind kind, size_t textLength = 0);
  void note(std::span<const NamedDatum> data);
  const std::vector<Field>& all() const { return fields_; }

  /// For each field, the one of `named` that belongs to it, or null.
  template <class Named>
  std::vector<const Named*> arrange(const std::vector<Named>& named) const {
    std::vector<const Named*> arranged(fields_.size());
    for (const Named& one : named) arranged[places_.at(one.name)] = &one;
    return arranged;
  }

 private:
  std::vector<Field> fields_;
  std::map<std::string, size_t> places_;
};

/// What a number, a vector or nothing gives in a field of numbers or vectors. NaN stands for what is not there.
Vec3 componentsOf(const NamedDatum* datum);
/// What any datum gives in a field of text.
std::string textOf(const NamedDatum* datum);

struct Census {
  Fields parameters, results, series;
  uint64_t cases = 0, failed = 0, warnings = 0, samples = 0;

  void add(const Answer& answer);
};

/// Finds the axes of a plan along which no result changes, in constant memory.
///
/// The cases on a line along an axis get random weights that add up to zero. So the weighted sum of the hashes of
/// their results is zero if these are all the same, and otherwise all but certainly not.
class IdleAxes {
 public:
  explicit IdleAxes(const Plan& plan) : plan_(plan), sums_(plan.axes().size()) {}

  void add(uint64_t number, const Answer& answer);
  /// Once all cases are added.
  std::vector<const Axis*> found() const;

 private:
  const Plan& plan_;
  std::vector<uint64_t> sums_;
  bool hasResults_ = false;
};

}  // namespace pawl
