#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "base/keeper.hpp"
#include "results/contact_log.hpp"
#include "results/end_condition.hpp"
#include "results/output.hpp"
#include "results/progress.hpp"
#include "results/sampler.hpp"
#include "results/stop_request.hpp"
#include "results/track.hpp"

namespace pawl {

/// What a macro follows during its runs.
struct Instruments {
  std::vector<Gauge> series;  // of Outcome::series
  std::vector<Track> tracks;
  ContactLog contacts;
};

/// The observer of one RUN.
class Recorder : public Observer {
 public:
  /// `statement` is where warnings point. `until` may be null.
  Recorder(const Model& model, const State& state, Output& output, Instruments& instruments, EndCondition* until,
           Place statement, double start, double duration, double interval);

  /// Saves the run if that is due, and tells whether to stop.
  std::function<bool(const Keeper& keepSolver)> offerCheckpoint = [](const Keeper&) { return isStopRequested(); };

  std::vector<BodyId> watchedBodies() const override;
  void begin(const RunPlan& plan) override;
  std::optional<Attention> attention(double time, double next) override;
  std::optional<double> observe(const Snapshot& now, const Cycle& cycle) override;
  void touch(double time, std::span<const ContactRecord> contacts) override;
  void follow(Stretch& step) override;
  void watch(const Snapshot& now) override;
  bool progress(double time, uint64_t cycles, const Keeper& keep) override;
  void event(const Event& event) override { output_.event(event, model_); }
  void note(std::string_view topic, const std::string& text) override { output_.note(topic, "  " + text); }
  void warn(std::string_view topic, const std::string& text) override;
  void keep(Archive& archive);

 private:
  std::optional<double> lookBack(const Snapshot& now, const Cycle& cycle);

  const Model& model_;
  const State& state_;
  Output& output_;
  Instruments& instruments_;
  EndCondition* until_;
  Place statement_;
  double start_, duration_;
  Sampler sampler_;
  Progress progress_;
  std::vector<const Gauge*> gauges_;
  std::optional<Attention> everyCycle_;
  Attention atSamples_;
  std::set<std::string, std::less<>> warned_;
};

}  // namespace pawl
