#pragma once

#include <string>
#include <vector>

#include "batch/regression/stored_run.hpp"

namespace pawl {

/// Two numbers agree if they are within `absolute` + `relative` * the peak of their series or result.
struct Tolerance {
  double relative = 0, absolute = 0;
};

/// A line for each thing that differs.
struct Differences {
  std::vector<std::string> ofValues;  // after a sweep's parameters, the series in the order of time in which they part
  std::vector<std::string> ofLayout;  // names, units and shapes
};

/// Compares runs from two folders, the left and the right.
struct Comparison {
  std::string leftName, rightName;
  Tolerance tolerance;

  Differences differences(const StoredRun& left, const StoredRun& right) const;
};

}  // namespace pawl
