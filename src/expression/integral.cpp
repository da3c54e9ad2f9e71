#include "expression/integral.hpp"

#include <boost/math/quadrature/gauss_kronrod.hpp>

#include "expression/formula_builder.hpp"

namespace pawl {
namespace {

class Integral final : public Routine {
 public:
  explicit Integral(Formula integrand) : integrand_(std::move(integrand)) {}

  double valueAt(const double* ends) const override {
    if (!std::isfinite(ends[0] + ends[1])) return kUndefined;
    return boost::math::quadrature::gauss_kronrod<double, 21>::integrate([&](double x) { return integrand_(x); },
                                                                         ends[0], ends[1], 20, 1e-13);
  }

  Term slope(std::span<const Term> ends, size_t which, Term value) const override {
    return value.builder()->splice(integrand_, ends[which]) * (which == 0 ? -1 : 1);
  }

 private:
  Formula integrand_;
};

}  // namespace

Term integral(const Formula& integrand, Term from, Term to) {
  return call(std::make_shared<Integral>(integrand), std::array{from, to});
}

}  // namespace pawl
