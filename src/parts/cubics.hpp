#pragma once

// Functions that are made of cubic pieces, as formulas call them.

#include <array>
#include <cmath>
#include <cstdint>
#include <memory>
#include <span>
#include <string>

#include "expression/term.hpp"

namespace pawl {

/// What a curve does beyond its ends.
enum class Outside : uint8_t { Flat, Extend, Repeat, Fail };

/// The coefficients start with the constant.
inline Term polynomial(std::span<const double> coefficients, Term x) {
  Term y;
  for (size_t k = coefficients.size(); k-- > 0;) y = y * x + coefficients[k];
  return y;
}

/// The place in the window that `x` falls on, if the window is repeated both ways.
inline Term intoWindow(Term x, double start, double length) { return x - length * floor((x - start) / length); }

struct Cubic {
  double origin = 0;
  std::array<double, 4> c{};  // of the powers of x - origin

  /// From the value and the slope at each end.
  static Cubic between(double x0, double y0, double slope0, double x1, double y1, double slope1) {
    const double h = x1 - x0, chord = (y1 - y0) / h, lag0 = chord - slope0, lag1 = chord - slope1;
    return {x0, {y0, slope0, (2 * lag0 + lag1) / h, -(lag0 + lag1) / h / h}};
  }

  /// The derivative of this order.
  double at(double x, int order = 0) const {
    const double u = x - origin;
    switch (order) {
      case 0: return c[0] + u * (c[1] + u * (c[2] + u * c[3]));
      case 1: return c[1] + u * (2 * c[2] + u * 3 * c[3]);
      case 2: return 2 * c[2] + u * 6 * c[3];
      default: return 6 * c[3];
    }
  }
  Term operator()(Term x) const { return polynomial(c, x - origin); }
  /// The same cubic with another origin.
  Cubic about(double x) const { return {x, {at(x), at(x, 1), at(x, 2) / 2, c[3]}}; }
  /// How a curve goes on if it ends like this, at the origin.
  Cubic beyond(Outside outside) const {
    return outside > Outside::Extend ? *this : Cubic{origin, {c[0], outside == Outside::Extend ? c[1] : 0}};
  }
};

class Cubics {
 public:
  virtual ~Cubics() = default;
  virtual Cubic piece(double number) const = 0;
  virtual bool covers(double /*number*/, double /*x*/) const { return true; }
  /// For an `x` that it does not cover.
  virtual std::string complaint(double /*x*/) const { return ""; }
  virtual bool isTable() const = 0;
  virtual void keep(Archive& archive) = 0;
};

/// One derivative of some Cubics. Its arguments are the number of a piece, and x, which may lie outside that piece.
class CubicsRoutine final : public Routine {
 public:
  explicit CubicsRoutine(const std::shared_ptr<const Cubics>& cubics, int order = 0)
      : cubics_(cubics),
        order_(order),
        next_(order < 3 ? std::make_shared<CubicsRoutine>(cubics, order + 1) : nullptr) {}

  double valueAt(const double* at) const override {
    return std::isfinite(at[0]) && cubics_->covers(at[0], at[1]) ? cubics_->piece(at[0]).at(at[1], order_) : kUndefined;
  }
  Term slope(std::span<const Term> at, size_t /*which*/, Term /*value*/) const override {
    return next_ ? call(next_, at) : 0;
  }
  std::string complaint(const double* at) const override {
    return cubics_->covers(at[0], at[1]) ? "" : cubics_->complaint(at[1]);
  }
  std::string_view kind() const override { return "cubics"; }
  void save(Archive& archive) const override;

 private:
  std::shared_ptr<const Cubics> cubics_;
  int order_;
  std::shared_ptr<const Routine> next_;
};

std::shared_ptr<const Routine> loadCubics(Archive& archive);

inline Term valueOf(const std::shared_ptr<const Cubics>& cubics, Term piece, Term x) {
  return call(std::make_shared<CubicsRoutine>(cubics), std::array{piece, x});
}

}  // namespace pawl
