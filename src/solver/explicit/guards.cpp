#include "solver/explicit/guards.hpp"

#include <algorithm>

namespace pawl {

void Guards::checkFinite(double time) const {
  BodyId first = kNone;
  for (uint32_t slot = 0; slot < slots_.spheres; ++slot) {
    const Twin& motion = slots_.motion[slot];
    // Squares, because the rest of the program takes them.
    const double size =
        norm(vectorOf(slots_.position[slot])) + 2 * norm(vectorOf(motion.linear) * 2) + norm(vectorOf(motion.angular));
    if (!std::isfinite(size)) first = std::min(first, slots_.ids[slot]);
  }
  if (first == kNone) return;
  throw Error(Status::SimulationFailed,
              "at time {}: the motion of {} is no longer finite; check its mass, the loads on it and the stiffness of "
              "its contacts",
              model_.units.show(time, dimension::kTime), model_.nameOf(first));
}

void Guards::judgeOverlap(double time, const Worst& deepest) const {
  const auto [a, b] = deepest.pair;
  const std::optional<ContactLaw> law = rules_.lawOf(a, b);
  const char* remedy =
      law && law->isHertz() ? "raise their YOUNG_MODULUS" : "raise the STIFFNESS, or leave it out for pawl to choose";
  const std::string when = model_.units.show(time, dimension::kTime);
  if (deepest.value > kFatalOverlap) {
    throw Error(
        Status::SimulationFailed,
        "at time {}: {} and {} are passing through each other, with an overlap of {:.0f}% of the smaller one's size; "
        "{}, and shorten any STEP",
        when, model_.nameOf(a), model_.nameOf(b), 100 * deepest.value, remedy);
  }
  observer_.warn("overlap",
                 fmt::format("at time {}: the overlap of {} and {} passed {:g}% of the smaller one's size; {}", when,
                             model_.nameOf(a), model_.nameOf(b), 100 * kWarnedOverlap, remedy));
}

/// Only a step that the user gave is long enough for one sphere to leap over another between two cycles. A sphere that
/// leaps into a plane stays there, and is found by its overlap.
void Guards::checkLeaps(double time, double step) const {
  const Vec3 reference = slots_.velocity(slots_.spheres / 2);
  for (uint32_t a = 0; a < slots_.spheres; ++a) {
    const bool isFast = 2 * norm(slots_.velocity(a) - reference) * step > kFatalOverlap * smallestSize_;
    for (uint32_t b = 0; isFast && (slots_.roles[a] & kNeverTouches) == 0 && b < slots_.spheres; ++b) {
      const Vec3 end = vectorOf(slots_.position[a]) - vectorOf(slots_.position[b]);
      const Vec3 move = (slots_.velocity(a) - slots_.velocity(b)) * step;
      const double back = dot(end, move) / dot(move, move);  // the share of the move since they were nearest
      if (!(back > 0 && back < 1) || (slots_.roles[b] & kSolid) != 0) continue;
      const double radii = slots_.radius(a) + slots_.radius(b), size = 2 * std::min(slots_.radius(a), slots_.radius(b));
      const double unseen = std::min({radii, norm(end), norm(end - move)}) - norm(end - move * back);
      if (unseen < kWarnedOverlap * size || !rules_.lawOf(slots_.ids[a], slots_.ids[b])) continue;
      throw Error(Status::SimulationFailed,
                  "at time {}: {} passed through {} within one step; leave STEP out, or give a much shorter one",
                  model_.units.show(time, dimension::kTime), model_.nameOf(slots_.ids[a]),
                  model_.nameOf(slots_.ids[b]));
    }
  }
}

}  // namespace pawl
