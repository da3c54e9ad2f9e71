#pragma once

#include <functional>

namespace pawl {

/// The integral of a function that is smooth between its ends, and may be singular or have a narrow peak at them.
/// `f` is called a bounded number of times, and never at an end. NaN if `f` is not finite or the integral diverges.
double integrateSmooth(const std::function<double(double)>& f, double from, double to);

/// About the gap between neighbouring numbers in this range, at its widest.
double grainOf(double from, double to);

}  // namespace pawl
