// All that the solvers remember in the middle of a run. What they can work out again from the Model is left out.

#include "solver/archiving.hpp"

#include "solver/adaptive/error_norm.hpp"
#include "solver/adaptive/flips.hpp"
#include "solver/explicit/coupling.hpp"

namespace pawl {
inline namespace {

void keep(Archive& archive, Least& least) { archive("value", least.value)("pair", least.pair); }

}  // namespace

void keep(Archive& archive, Worst& worst) { archive("value", worst.value)("pair", worst.pair); }

void keep(Archive& archive, RunOrder& o) {
  archive("duration", o.duration)("step", o.step)("method", o.method)("tolerance", o.tolerance);
  archive("longest_step", o.longestStep)("calm_every", o.calmEvery)("most_steps", o.mostSteps)("turn", o.turn);
}

void keep(Archive& archive, RunReport& r) {
  archive("ending", r.ending)("cycles", r.cycles)("contacts", r.contacts)("rebuilds", r.rebuilds);
  archive("adaptive_steps", r.adaptiveSteps)("rejected_steps", r.rejectedSteps)("shortest_step", r.shortestStep);
  archive("start", r.start)("end", r.end)("work", r.work)("dissipated", r.dissipated)("edits", r.edits);
  archive("peak_work", r.peakWork)("deepest", r.deepest)("deepest_time", r.deepestTime);
  archive("search_seconds", r.searchSeconds)("observer_seconds", r.observerSeconds);
}

void Controller::keep(Archive& archive) {
  archive("has_stopped", hasStopped_)("next", next_)("last_firing", lastFiring_)("firings", firings_);
}

void StepDemands::keep(Archive& archive) {
  archive("accurate", accurate)("stable", stable)("hertz", hertz)("automatic_turn", automaticTurn);
  archive("allowed_overlap", allowedOverlap)("size", size)("resting_speed", restingSpeed);
}

void StepControl::keep(Archive& archive) {
  archive("limits", limits_)("cause", cause_)("culprits", culprits_)("liveliest", liveliest_)("step", step_);
  archive("design_speed", designSpeed_)("design", design_)("most_haste", mostHaste_);
  archive("most_stable_haste", mostStableHaste_);
}

void Timetable::keep(Archive& archive) { archive("shortened", shortened_)("peaks", peaks_); }

void LivelinessProbe::keep(Archive& archive) {
  archive("timetable", timetable_)("random", random_)("rate", rate_)("peak", peak_)("fall", fall_);
  archive("mode", now_.mode)("scales", scales_);
}

void Coupling::keep(Archive& archive) {
  for (std::vector<Wire>* wires : {&free_, &forced_}) {
    for (Wire& wire : *wires) {
      archive("velocity", wire.velocity)("spin", wire.spin)("linear", wire.linear)("angular", wire.angular);
    }
  }
  archive("probe", probe_)("cycles_to_probe", cyclesToProbe_)("last_kick", lastKick_)("unbooked_kick", unbookedKick_);
  archive("next_sample", nextSample_)("next_stop", nextStop_)("is_first", isFirst_);
  if (archive.isLoading()) findSlots();
}

void ErrorNorm::keep(Archive& archive) { archive("extents", extents_)("origin", origin_)("peaks", peaks_); }

void Flips::Doubt::keep(Archive& archive) { archive("flips", flips)("margin", margin); }
void Flips::keep(Archive& archive) { archive("since", since_)("counts", counts_)("doubts", doubts_); }

}  // namespace pawl
