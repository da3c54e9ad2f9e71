#include "results/recorder.hpp"

#include <limits>

#include "results/log_text.hpp"

namespace pawl {

Recorder::Recorder(const Model& model, const State& state, Output& output, Instruments& instruments,
                   EndCondition* until, Place statement, double start, double duration, double interval)
    : model_(model),
      state_(state),
      output_(output),
      instruments_(instruments),
      until_(until),
      statement_(statement),
      start_(start),
      duration_(duration),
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
  for (const Gauge* gauge : gauges_) items.insert(gauge->needs.items.begin(), gauge->needs.items.end());
  items.erase(kEverything);
  for (const Item item : instruments_.contacts.watchedItems()) items.insert(item);
  std::vector<BodyId> bodies;
  for (const Item item : items) model_.forEachBody(item, [&](BodyId id) { bodies.push_back(id); });
  return bodies;
}

void Recorder::begin(const RunPlan& plan) {
  output_.log(
      fmt::format("  {}\n  {} thread{}", describeMethod(model_, plan), plan.threads, plan.threads == 1 ? "" : "s"));
  output_.open();
}

std::optional<Attention> Recorder::attention(double time, double next) {
  const std::optional<Attention> forGauges = sampler_.isDue(time, next) ? atSamples_ : everyCycle_;
  if (!instruments_.contacts.isDue(state_)) return forGauges;
  Attention needed = forGauges.value_or(Attention{});
  needed.listsContacts = true;
  return needed;
}

void Recorder::touch(double /*time*/, std::span<const ContactRecord> contacts) {
  instruments_.contacts.write({model_, state_}, contacts, output_);
}

/// A step of free flight may be long, but the motion within it is known exactly. So it is looked at in between, finely
/// against the time since the run began, as far as the size of the model makes that cheap.
std::optional<double> Recorder::lookBack(const Snapshot& now, const Cycle& cycle) {
  constexpr double kLooks = 2e4;
  const double span = cycle.isFree ? cycle.elapsed : 0;
  const double wanted =
      span > 0
          ? kLooks * span / (std::max(cycle.time - start_, span) * (1.0 + static_cast<double>(model_.bodies.size())))
          : 0;
  const int looks = 1 + static_cast<int>(wanted);
  for (int left = looks - 1; left >= 0; --left) {
    const double early = -span * (left + 1) / looks, late = -span * left / looks;
    const std::optional<double> end = until_ != nullptr ? until_->observe(now, early, late) : std::nullopt;
    for (Track& track : instruments_.tracks) track.add(now.at(end.value_or(late)));
    if (end) return end;
  }
  return {};
}

std::optional<double> Recorder::observe(const Snapshot& now, const Cycle& cycle) {
  const std::optional<double> end = everyCycle_ ? lookBack(now, cycle) : std::nullopt;
  if (sampler_.isDue(cycle.time, cycle.next)) {
    sampler_.observe(now, cycle, end ? cycle.time + *end : std::numeric_limits<double>::infinity());
  }
  return end;
}

void Recorder::follow(Stretch& step) {
  if (until_ != nullptr) step.end = std::min(step.end, until_->deadline().value_or(step.end));
  constexpr double kFewestPanels = 250;
  for (Track& track : instruments_.tracks) track.follow(step, duration_ / kFewestPanels);
  sampler_.follow(step);
}

void Recorder::watch(const Snapshot& now) {
  if (until_ != nullptr) valueOf(until_->gauge.formula, now);
}

bool Recorder::progress(double time, uint64_t cycles, const Keeper& keep) {
  progress_.update(time, cycles);
  output_.commitIfDue();
  return !offerCheckpoint(keep);
}

void Recorder::warn(std::string_view topic, const std::string& text) {
  if (warned_.emplace(topic).second) output_.warn(topic, statement_, text);
}

}  // namespace pawl
