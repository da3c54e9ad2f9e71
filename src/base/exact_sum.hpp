#pragma once

#include <cmath>
#include <cstdint>

namespace pawl {

/// A sum in 97-bit fixed point, so its value does not depend on the order of its terms.
class ExactSum {
 public:
  ExactSum() = default;
  /// For up to 2^26 terms whose sizes add up to less than `bound`.
  explicit ExactSum(double bound) : scale_(std::ldexp(1.0, 61 - std::ilogb(bound))) {}

  void add(double term) {
    const double scaled = term * scale_;
    if (!(std::abs(scaled) < 0x1p62)) return;  // the run is failing, and its guards will say why
    const auto whole = static_cast<int64_t>(scaled);
    whole_ += whole;
    fraction_ += static_cast<int64_t>((scaled - static_cast<double>(whole)) * kFraction);
  }

  void add(const ExactSum& other) {
    whole_ += other.whole_;
    fraction_ += other.fraction_;
  }

  double value() const { return (static_cast<double>(whole_) + static_cast<double>(fraction_) / kFraction) / scale_; }

 private:
  static constexpr double kFraction = 0x1p36;

  double scale_ = 1;
  int64_t whole_ = 0, fraction_ = 0;
};

}  // namespace pawl
