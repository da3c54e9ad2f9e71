#include "solver/explicit/step_control.hpp"

#include <algorithm>
#include <cmath>

#include "physics/contact/overlap_limits.hpp"

namespace pawl {
namespace {

using namespace dimension;

constexpr double kSpeedGainPerStep = 2e-3;  // of a body's VELOCITY_LIMIT
constexpr double kTravelPerStep = 0.05;     // of the smallest body's size
constexpr double kHeadroom = 1.25;          // so that a speed which keeps rising changes the step only now and then
constexpr double kCrowdingAimedAt = 2.5, kCrowdingLimit = 4;
constexpr double kCoarse = 2.5;  // a given step this much above the automatic one has under 8 steps an impact

}  // namespace

StepControl::StepControl(const Leg& leg, const StepDemands& demands, const Forces& forces, double speedSpread)
    : model_(leg.model),
      demands_(demands),
      observer_(leg.observer),
      fixedStep_(leg.order.step),
      turnPerStep_(leg.turnPerCycle()),
      // In a heap of many bodies no one tumbles freely for long.
      tumblePerStep_(std::clamp(1e-4 * static_cast<double>(leg.model.bodies.size()), 2e-3, 2e-2)) {
  // This many steps cost a small model nothing, and resolve whatever it does in a short run.
  const Model& model = leg.model;
  const double duration = leg.order.duration, care = leg.controller.hasWork() ? 100 : leg.isLively() ? 10 : 1;
  // A loop that cuts one run into many must not pay for that each time.
  const double share = std::min(1.0, square(10 / static_cast<double>(leg.order.turn)));
  limits_[Duration].value = duration / (std::max(1.0, care * share) *
                                        std::clamp(2e4 / static_cast<double>(model.bodies.size() + 1), 10.0, 1000.0));
  limits_[Given].value = leg.longestStep;
  const auto [sudden, whose] = forces.longestStep();
  limits_[Sudden] = {sudden, {whose, kNone}};
  limits_[Stiffness] = demands.accurate;
  model.forEachBody(kEverything, [&](BodyId id) {
    const Traits& traits = model.traitsOf(id);
    if (traits.speedLimit && !traits.isFixed) {
      limits_[SpeedLimit].offer(
          kSpeedGainPerStep * *traits.speedLimit / norm(model.gravity + traits.force / model.mass(id)), {id, kNone});
    }
    if (!traits.isFixed && traits.inertia && *traits.inertia != Tensor::isotropic(traits.inertia->diagonal.x)) {
      limits_[Tumbling].offer(tumblePerStep_ / norm(leg.state.bodies[id].spin), {id, kNone});
    }
  });
  const double speed = std::max(speedSpread, demands.restingSpeed);
  const bool canTouch = demands.size.value < kUnlimited;
  designFor(!canTouch ? kUnlimited : kHeadroom * (speed > 0 ? speed : demands.size.value / duration));
  choose();
}

void StepControl::designFor(double speed) {
  designSpeed_ = speed;
  if (speed == kUnlimited) return;
  limits_[Travel] = {kTravelPerStep * demands_.size.value / speed, demands_.size.pair};
  limits_[Hertz] = {demands_.hertz.value / std::pow(speed, 0.2), demands_.hertz.pair};
  design_ = {speed / (overlap::kOfImpact * demands_.allowedOverlap.value), speed, norm(model_.gravity)};
  limits_[Automatic] = {demands_.automaticTurn.value / design_.rate, demands_.allowedOverlap.pair};
}

void StepControl::choose() {
  constexpr double kSameStep = 1e-6;  // several limits come from one contact, by ways that round differently
  Cause least = Duration;
  for (uint8_t cause = 0; cause < Causes; ++cause) {
    if (limits_[cause].value < limits_[least].value * (1 - kSameStep)) least = static_cast<Cause>(cause);
  }
  const double wanted = fixedStep_.value_or(limits_[least].value);
  if (wanted >= step_ && wanted < kHeadroom * step_) return;
  step_ = wanted;
  cause_ = least;
  culprits_ = limits_[least].pair;
}

std::string StepControl::namesOf(BodyPair pair) const {
  return model_.nameOf(pair.first) + (pair.second != kNone ? " and " + model_.nameOf(pair.second) : "");
}

std::string StepControl::cause() const {
  if (fixedStep_) return "given by STEP";
  if (cause_ == Duration) return "limited by the duration of the run";
  if (cause_ == Given) return "at its longest";
  if (cause_ == Laws) return "limited by " + liveliest_;
  const std::string who = namesOf(culprits_), speed = show(designSpeed_, kSpeed);
  switch (cause_) {
    case Hertz: return fmt::format("limited by Hertz contact between {}, for impacts at up to {}", who, speed);
    case Automatic:
      return fmt::format("limited by the automatic stiffness of contact between {}, for impacts at up to {}", who,
                         speed);
    case Travel: return fmt::format("limited by how far {} can move against each other, at up to {}", who, speed);
    case Tumbling: return fmt::format("limited by the spin of {}", who);
    case SpeedLimit: return fmt::format("limited by how soon {} reaches its VELOCITY_LIMIT", who);
    case Sudden: return fmt::format("limited by the stiffness or damping of what acts on {}", who);
    case Crowded: return fmt::format("limited by the many contacts of {}", who);
    default: return fmt::format("limited by the stiffness and damping of contact between {}", who);
  }
}

void StepControl::checkGivenStep() { judgeGivenStep(-1, demands_.accurate, demands_.stable); }

void StepControl::judgeGivenStep(double time, Least accurate, Least stable) {
  if (!fixedStep_) return;
  if (step_ > stable.value) {
    throw Error(
        Status::SimulationFailed,
        "{}the step of {} is unstable for contact between {}, whose limit is {}; leave STEP out, give one below "
        "{}, or soften the contact",
        time < 0 ? "before the first cycle: " : fmt::format("at time {}: ", show(time, kTime)), show(step_, kTime),
        namesOf(stable.pair), show(stable.value, kTime), show(accurate.value, kTime));
  }
  if (step_ > kCoarse * accurate.value) {
    observer_.warn("coarse step",
                   fmt::format("the step of {} is too long to give the set restitution between {}; leave "
                               "STEP out, or give one below {}",
                               show(step_, kTime), namesOf(accurate.pair), show(accurate.value, kTime)));
  }
}

void StepControl::follow(double time, const SweepFindings& found) {
  if (found.speedSpread > designSpeed_) {
    const double before = design_.rate;
    designFor(kHeadroom * found.speedSpread);
    choose();
    if (design_.rate > before) {
      observer_.event({.time = time, .kind = "stiffen", .value = square(design_.rate / before)});
      observer_.note("stiffening", fmt::format("at time {}: contact stiffened for impacts at up to {}; step {}",
                                               show(time, kTime), show(designSpeed_, kSpeed), show(step_, kTime)));
    }
  }
  if (found.steering.fastestTumble * limits_[Tumbling].value > kHeadroom * tumblePerStep_) {
    limits_[Tumbling] = {tumblePerStep_ / found.steering.fastestTumble, {found.steering.tumbler, kNone}};
    choose();
  }
  const Haste& haste = found.contact.haste;
  if (haste.accurate.value > mostHaste_ || haste.stable.value > mostStableHaste_) {
    mostHaste_ = std::max(mostHaste_, haste.accurate.value);
    mostStableHaste_ = std::max(mostStableHaste_, haste.stable.value);
    limits_[Impact].offer(std::pow(haste.accurate.value, -0.2), haste.accurate.pair);
    judgeGivenStep(time, limits_[Impact], {std::pow(haste.stable.value, -0.2), haste.stable.pair});
    choose();
  }
}

void StepControl::follow(double time, const Liveliness& liveliness) {
  // Damping is taken from an estimate of the velocity, which halves the stable step. But a decay needs fewer steps.
  const double turn = liveliness.rate * step_, stable = liveliness.isDecay ? 1 : 2;
  if (fixedStep_ && turn > stable) {
    throw Error(Status::SimulationFailed,
                "at time {}: the step of {} is unstable for {}, whose limit is {}; leave STEP out, or shorten it",
                show(time, kTime), show(step_, kTime), liveliness.subject, show(stable / liveliness.rate, kTime));
  }
  if (fixedStep_ && turn > 0.5) {
    observer_.warn("coarse step",
                   fmt::format("the step of {} is too long to follow {}; leave STEP out, or give one below {}",
                               show(step_, kTime), liveliness.subject, show(0.5 / liveliness.rate, kTime)));
  }
  const double rate = std::max(liveliness.rate / (liveliness.isDecay ? 2 : 1), liveliness.ahead.phaseRate);
  liveliest_ = rate > liveliness.ahead.phaseRate ? liveliness.subject : "a sine or a cosine in a formula";
  limits_[Laws].value = turnPerStep_ / rate;
  choose();
}

void StepControl::follow(double time, const Review& review) {
  const double crowding = review.crowding.value, before = step_;
  if (fixedStep_ && crowding > kCrowdingLimit) {
    throw Error(
        Status::SimulationFailed,
        "at time {}: the step of {} is unstable for the contacts of {} together; leave STEP out, give one below {}, "
        "or soften the contact",
        show(time, kTime), show(step_, kTime), namesOf(review.crowding.pair),
        show(step_ * kCrowdingAimedAt / crowding, kTime));
  }
  // Crowding grows as the step or as its square; each way, the more cautious of the two is taken.
  const double slack = kCrowdingAimedAt / crowding;
  limits_[Crowded] = {step_ * std::min(slack, std::sqrt(slack)), review.crowding.pair};
  limits_[Loaded] = {1 / review.rate.value, review.rate.pair};
  choose();
  if (review.stiffened.value > 0) {
    const auto [a, b] = review.stiffened.pair;
    observer_.event({.time = time, .kind = "stiffen", .subject = a, .other = b, .value = review.stiffened.value});
    observer_.note("stiffening",
                   fmt::format("at time {}: contact between {} stiffened to {}; step {}", show(time, kTime),
                               namesOf({a, b}), show(review.stiffened.value, kStiffness), show(step_, kTime)));
  } else if (step_ < before / kHeadroom) {
    observer_.note("step", fmt::format("at time {}: step {}, {}", show(time, kTime), show(step_, kTime), cause()));
  }
}

}  // namespace pawl
