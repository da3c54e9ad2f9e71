#include "physics/contact/restitution.hpp"

#include <doctest/doctest.h>

#include <cmath>

namespace pawl {
namespace {

/// The exact restitution of a linear spring and dashpot that let go when their force reaches zero.
double exactRestitution(double dampingRatio) {
  const double z = dampingRatio;
  return std::exp(-2 * z * (z < 1 ? std::acos(z) / std::sqrt(1 - z * z) : std::acosh(z) / std::sqrt(z * z - 1)));
}

TEST_CASE("the linear dashpot agrees with the closed form") {
  for (const double restitution : {0.01, 0.05, 0.1, 0.2, 0.3, 0.5, 0.7, 0.9, 0.99}) {
    CAPTURE(restitution);
    CHECK(std::abs(exactRestitution(dashpotFor(ContactModel::Linear, restitution).scale / 2) - restitution) < 1e-3);
  }
}

TEST_CASE("damping falls steadily with restitution, to none") {
  for (const ContactModel model : {ContactModel::Linear, ContactModel::Hertz}) {
    CHECK(std::isfinite(dashpotFor(model, 0).scale));
    for (int percent = 1; percent <= 100; ++percent) {
      CAPTURE(percent);
      CHECK(dashpotFor(model, percent / 100.0).scale < dashpotFor(model, (percent - 1) / 100.0).scale);
    }
    CHECK(dashpotFor(model, 1).scale == 0);
  }
}

}  // namespace
}  // namespace pawl
