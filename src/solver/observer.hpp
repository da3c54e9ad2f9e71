#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/keeper.hpp"
#include "physics/contact/findings.hpp"
#include "state/snapshot.hpp"

namespace pawl {

/// A row of events.csv.
struct Event {
  double time;
  std::string_view kind;
  BodyId subject = kNone, other = kNone;
  std::optional<Vec3> place;
  double value = 0;
};

/// How a method starts.
struct RunPlan {
  double step = 0;
  std::string cause;
  int threads = 1;
  Placement placement;
  bool isAdaptive = false;
};

/// How much of the State must be brought up to date for one look at it.
struct alignas(4) Attention {
  enum class Bodies : uint8_t { None, Watched, All };
  Bodies bodies = Bodies::None;
  bool contacts = false;  // elastic energy, the largest overlap, and the forces on planes
  bool mayEnd = false;
  bool listsContacts = false;  // of the watched bodies, for Observer::touch
};

/// One instant at which the forces are known.
struct Cycle {
  double time;
  double elapsed, next;  // the steps before and after it; 0 at the ends of a run
  bool isFree;           // nothing has touched since the cycle before
};

/// A step of a method that can show the model at any instant of it.
class Stretch {
 public:
  double begin = 0, end = 0;

  /// It holds until the next call. Without `withForces`, accelerations are out of date.
  virtual Snapshot at(double time, bool withForces) = 0;

 protected:
  ~Stretch() = default;
};

/// Follows a run without changing it.
class Observer {
 public:
  Observer() = default;
  Observer(const Observer&) = delete;
  Observer& operator=(const Observer&) = delete;
  virtual ~Observer() = default;

  virtual std::vector<BodyId> watchedBodies() const { return {}; }
  virtual void begin(const RunPlan& /*plan*/) {}
  /// Asked before every cycle. Nothing means that observe need not be called for it.
  virtual std::optional<Attention> attention(double /*time*/, double /*next*/) { return {}; }
  /// To end the run, returns when, relative to the cycle: 0, or if it is free, back to the cycle before.
  virtual std::optional<double> observe(const Snapshot& /*now*/, const Cycle& /*cycle*/) { return {}; }
  /// The contacts of a cycle whose attention asked for them, ordered by pair.
  virtual void touch(double /*time*/, std::span<const ContactRecord> /*contacts*/) {}
  /// Looks into a step, whose end is observed next. It may move that end to an earlier instant.
  virtual void follow(Stretch& /*step*/) {}
  /// Evaluates the conditions that may end the run, so that their switches are on the snapshot's board.
  virtual void watch(const Snapshot& /*now*/) {}
  /// Called many times a second. False stops the run at the next cycle. `keep` can save the solver as it is now.
  virtual bool progress(double /*time*/, uint64_t /*cycles*/, const Keeper& /*keep*/) { return true; }

  virtual void event(const Event& /*event*/) {}
  /// Remarks on one topic may be many, and an observer may show only the first few.
  virtual void note(std::string_view /*topic*/, const std::string& /*text*/) {}
  virtual void warn(std::string_view /*topic*/, const std::string& /*text*/) {}
};

}  // namespace pawl
