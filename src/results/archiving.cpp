// What a macro has measured and put out so far.

#include "results/archiving.hpp"

#include "results/log_text.hpp"

namespace pawl {
inline namespace {

template <class T>
void keepAs(Archive& archive, const char* name, Datum& datum) {
  archive(name, std::holds_alternative<T>(datum) ? std::get<T>(datum) : datum.emplace<T>());
}

void keepDatum(Archive& archive, const char* name, Datum& datum) {
  archive.within(name, [&] {
    size_t kind = datum.index();
    archive("kind", kind);
    kind == 0   ? keepAs<double>(archive, "numbers", datum)
    : kind == 1 ? keepAs<Vec3>(archive, "numbers", datum)
                : keepAs<std::string>(archive, "text", datum);
  });
}

void keep(Archive& archive, NamedDatum& datum) {
  archive("name", datum.name)("units", datum.units);
  keepDatum(archive, "value", datum.value);
}

void keep(Archive& archive, Expectation::Comparison& comparison) {
  keepDatum(archive, "actual", comparison.actual), keepDatum(archive, "expected", comparison.expected);
  archive("tolerance", comparison.tolerance);
}

void keep(Archive& archive, Expectation& e) {
  archive("file", e.file)("line", e.line)("passed", e.passed)("comparison", e.comparison);
}

void keep(Archive& archive, Series& s) {
  archive("name", s.name)("units", s.units)("width", s.width)("values", s.values);
}

void keep(Archive& archive, ContactLog::Request& r) {
  archive("place", r.place)("subject", r.subject)("other", r.other)("start", r.start)("end", r.end)("every", r.every);
}

}  // namespace

void keep(Archive& archive, Gauge& gauge) {
  archive.here(gauge.formula);
  if (archive.isLoading()) gauge = Gauge(std::move(gauge.formula));
}

void Track::keep(Archive& archive) {
  archive("has_run", hasRun)("least", least)("greatest", greatest)("last", last_)("integral", integral_);
  archive("start", start_)("time", time_)("spare_looks", spareLooks_);
}

void ContactLog::keep(Archive& archive) {
  archive("requests", requests_)("rows", rows_)("most_rows", mostRows)("next_cycle", nextCycle_);
}

void keep(Archive& archive, Instruments& instruments) {
  archive("series", instruments.series)("tracks", instruments.tracks)("contacts", instruments.contacts);
  for (Track& track : instruments.tracks) archive("track_gauges", track.gauge);
}

void EndCondition::keep(Archive& archive) {
  archive("gauge", gauge)("held_for", heldFor_)("was_ever_false", wasEverFalse_)("true_since", trueSince_);
}

void Sampler::keep(Archive& archive) { archive("number", number_)("earlier", earlier_); }

void Recorder::keep(Archive& archive) {
  archive("sampler", sampler_)("tracks", instruments_.tracks)("warned", warned_);
}

void Ledger::keep(Archive& archive) {
  archive("start", start_)("end", end_)("edits", edits_)("work", work_)("dissipated", dissipated_);
  archive("peak_work", peakWork_)("deepest", deepest_)("deepest_share", deepestShare_)("run_seconds", runSeconds_);
  archive("search_seconds", searchSeconds_)("observer_seconds", observerSeconds_)("body_cycles", bodyCycles_);
  archive("rebuilds", rebuilds_);
}

void Output::keep(Archive& archive) {
  archive("parameters", outcome.parameters)("results", outcome.results)("expectations", outcome.expectations);
  archive("times", outcome.times)("series", outcome.series)("warnings", outcome.warnings)("remarks", remarks_);
  double seconds = secondsSinceStart();
  archive("event_bytes", events_.bytes)("contact_bytes", contacts_.bytes);
  archive("seconds", seconds)("writing_seconds", writingSeconds_);
  if (archive.isLoading()) earlierSeconds_ = seconds, events_.pending.clear();
}

}  // namespace pawl
