#pragma once

#include "model/contact_settings.hpp"

namespace pawl {

/// A contact that never pulls cannot be made wholly dead; lower settings give this.
constexpr double kLeastRestitution = 0.005;

/// The dashpot c = scale * (sqrt(k m) + lead * k * step), where m is the pair's effective mass. The second term makes
/// up for the half step by which the velocity lags the force.
struct Dashpot {
  double scale, lead;
};

/// How much steeper a contact unloads than it loads. Hysteresis takes most of the loss, and a dashpot the rest, which
/// brings a body to rest. The limit keeps the step within reason.
double unloadingFor(ContactModel model, double restitution);

/// The dashpot with which the cycle loop really gives this restitution in a head-on impact.
Dashpot dashpotFor(ContactModel model, double restitution);

}  // namespace pawl
