#include "results/recorder.hpp"

#include <limits>

#include "results/stop_request.hpp"

namespace pawl {

Recorder::Recorder(const Model& model, Output& output, Instruments& instruments, EndCondition* until, Place statement,
                   double start, double duration, double interval)
    : model_(model),
      output_(output),
      instruments_(instruments),
      until_(until),
      statement_(statement),
      sampler_(instruments.series, output.outcome, start, duration, interval),
      progress_(output, model.units, start, duration) {
  if (until != nullptr) gauges_.push_back(&until->gauge);
  for (Track& track : instruments.tracks) {
    track.hasRun = false;
    gauges_.push_back(&track.gauge);
  }
  const auto attention = [&] {
    Attention needed = attentionFor(gauges_);
    needed.mayEnd = until != nullptr;
    return needed;
  };
  if (!gauges_.empty()) everyCycle_ = attention();
  for (const Gauge& gauge : instruments.series) gauges_.push_back(&gauge);
  atSamples_ = attention();
}

std::vector<BodyId> Recorder::watchedBodies() const {
  std::set<Item> items;
  for (const Gauge* gauge : gauges_) items.insert(gauge->items.begin(), gauge->items.end());
  items.erase(kEverything);
  std::vector<BodyId> bodies;
  for (const Item item : items) model_.forEachBody(item, [&](BodyId id) { bodies.push_back(id); });
  return bodies;
}

void Recorder::begin(const RunPlan& plan) {
  output_.log(fmt::format("  step {}, {}\n  {} thread{}", model_.units.show(plan.step, dimension::kTime), plan.cause,
                          plan.threads, plan.threads == 1 ? "" : "s"));
  output_.open();
}

std::optional<Attention> Recorder::attention(double time, double next) {
  return sampler_.isDue(time, next) ? atSamples_ : everyCycle_;
}

std::optional<double> Recorder::observe(const Snapshot& now, const Cycle& cycle) {
  const std::optional<double> end = until_ != nullptr ? until_->observe(now, cycle) : std::nullopt;
  for (Track& track : instruments_.tracks) track.add({now.model, now.state, end.value_or(0)});
  if (sampler_.isDue(cycle.time, cycle.next)) {
    sampler_.observe(now, cycle, end ? cycle.time + *end : std::numeric_limits<double>::infinity());
  }
  return end;
}

bool Recorder::progress(double time, uint64_t cycles) {
  progress_.update(time, cycles);
  output_.commitIfDue();
  return !isStopRequested();
}

void Recorder::warn(std::string_view topic, const std::string& text) {
  if (warned_.emplace(topic).second) output_.warn(topic, statement_, text);
}

}  // namespace pawl
