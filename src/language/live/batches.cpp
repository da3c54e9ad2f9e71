#include "language/live/batches.hpp"

#include <algorithm>
#include <cmath>

#include "language/statements/solids.hpp"
#include "language/statements/zones.hpp"
#include "parts/room.hpp"

namespace pawl {
namespace {

constexpr double kEndless = Supply::kEndless;
constexpr double kRounding = 1 + 1e-10;  // of sums of times and masses
constexpr double kStride = 16;           // radii that a particle may go between batches: hundreds of cycles at least
constexpr double kBlindWait = 0.1;       // of a run, if nothing tells how soon particles will move

bool acts(const Model& model, const Flow& flow) {
  return model.exists(Item{ItemKind::Flow, static_cast<uint32_t>(&flow - model.flows.data())});
}

/// Solves speed t + acceleration t^2 / 2 = distance.
double timeToGo(double distance, double speed, double acceleration) {
  const double twiceMean = speed + std::sqrt(speed * speed + 2 * acceleration * distance);
  return twiceMean > 0 ? 2 * distance / twiceMean : kEndless;
}

Vec3 velocityOf(const Model& model, const Flow& source, const Supply& supply) {
  return supply.velocity.value_or(model.sets[source.particles.id].velocity);
}

/// When its next particle is due; never, if it has closed.
double dueTime(const Model& model, const Flow& source, const Supply& supply) {
  const double count = source.count + 1,
               mass = source.mass + massOf(model.sets[source.particles.id].particle, supply.nextRadius);
  const double due = supply.start + (supply.isRateOfMass ? mass : count) / supply.rate;
  const bool isClosed = supply.lastBatch * kRounding >= supply.end || due > supply.end * kRounding ||
                        count > supply.mostCount || mass > supply.mostMass * kRounding;
  return isClosed ? kEndless : due;
}

double waitOfSource(const Session& session, const Flow& source, const Supply& supply, double duration) {
  const Model& model = session.model;
  const double due = dueTime(model, source, supply), now = session.state.time;
  if (due == kEndless) return kEndless;
  const Vec3 velocity = velocityOf(model, source, supply);
  double clearing = kEndless;
  for (const Vec3 way : {velocity, model.gravity}) {
    if (way == Vec3{}) continue;
    const double distance = std::min(depthOf(source.zone, unit(way)), kStride * supply.largest);
    clearing =
        std::min(clearing, timeToGo(distance, dot(velocity, unit(way)), std::max(dot(model.gravity, unit(way)), 0.0)));
  }
  const double wait = source.longestWait.value_or(clearing < kEndless ? clearing : kBlindWait * duration);
  return std::min(std::max(std::max(supply.start - now, 0.0) + wait, due - now), supply.end - now);
}

/// Above 0 if the sink leaves a particle there.
double clearanceOf(const Flow& sink, Vec3 centre) {
  return distanceTo(sink.zone, centre) * (sink.takesOutside ? -1 : 1);
}

/// Until the first particle could be a stride into it, or half way through.
double waitOfSink(const Session& session, const Flow& sink, double duration) {
  if (sink.longestWait) return *sink.longestWait;
  const Model& model = session.model;
  const double gravity = norm(model.gravity), deepest = sink.takesOutside ? kEndless : leastDepthOf(sink.zone) / 2;
  double wait = gravity > 0 ? kEndless : kBlindWait * duration;
  model.forEachBody(sink.particles, [&](BodyId id) {
    if (model.traitsOf(id).cluster == kNone) return;
    const BodyState& body = session.state.bodies[id];
    const double distance =
        std::max(clearanceOf(sink, body.position), 0.0) + std::min(deepest, kStride * model.bodies[id].radius);
    wait = std::min(wait, timeToGo(distance, norm(body.velocity), gravity));
  });
  return wait;
}

void drain(Session& session, Flow& sink) {
  const Model& model = session.model;
  model.forEachBody(sink.particles, [&](BodyId id) {
    if (model.traitsOf(id).cluster == kNone || clearanceOf(sink, session.state.bodies[id].position) > 0) return;
    ++sink.count, sink.mass += model.mass(id);
    removeBody(session, id);
  });
}

/// A source's region as the model stands.
class Spout {
 public:
  Spout(Session& session, Flow& source, Supply& supply)
      : session_(session),
        source_(source),
        supply_(supply),
        obstacles_(session, source.zone, supply.container),
        room_({regionOf(source.zone), supply.smallest, supply.largest}, obstacles_.balls, obstacles_.walls,
              obstacles_.solids) {}

  /// False if there is no room.
  bool emit(double radius) {
    constexpr int kTries = 2000;
    const std::optional<Vec3> centre = room_.anywhere(radius, supply_.random, kTries);
    if (!centre) return false;
    room_.occupy({*centre, radius});
    const BodySet& cluster = session_.model.sets[source_.particles.id];
    addParticle(session_, cluster.particle, {*centre, radius}, velocityOf(session_.model, source_, supply_),
                supply_.spin.value_or(cluster.spin));
    ++source_.count, source_.mass += massOf(cluster.particle, radius);
    return true;
  }

 private:
  Session& session_;
  Flow& source_;
  Supply& supply_;
  Obstacles obstacles_;
  Room room_;
};

void feed(Session& session, Flow& source, Supply& supply) {
  const Model& model = session.model;
  const double now = session.state.time;
  const auto isDue = [&] { return dueTime(model, source, supply) <= now * kRounding; };
  if (isDue()) {
    Spout spout(session, source, supply);
    while (isDue() && spout.emit(supply.nextRadius))
      supply.nextRadius = supply.random.uniform(supply.smallest, supply.largest);
  }
  if (isDue() && !std::exchange(supply.hasLagged, true)) {
    session.warn("source", source.place,
                 fmt::format("at time {}: {} cannot keep up, as its region is full; enlarge that, raise the VELOCITY, "
                             "or lower the rate",
                             model.units.show(now, dimension::kTime), source.name));
  }
  supply.lastBatch = now;
}

}  // namespace

double waitForBatch(const Session& session, double duration) {
  double wait = kEndless;
  for (const Flow& flow : session.model.flows) {
    if (!acts(session.model, flow)) continue;
    wait = std::min(
        wait, flow.supply ? waitOfSource(session, flow, *flow.supply, duration) : waitOfSink(session, flow, duration));
  }
  return wait;
}

bool performBatch(Session& session) {
  Model& model = session.model;
  bool hasChanged = false;
  for (const bool feeds : {false, true}) {  // sinks first, as they may make room
    for (Flow& flow : model.flows) {
      if (flow.supply.has_value() != feeds || !acts(model, flow)) continue;
      const double before = flow.count;
      try {
        flow.supply ? feed(session, flow, *flow.supply) : drain(session, flow);
      } catch (Error& error) {
        error.placeAt(flow.place);
        throw;
      }
      hasChanged |= flow.count > before;
    }
  }
  if (hasChanged) model.dropEndedLaws();
  return hasChanged;
}

void addForerunners(Session& session) {
  for (Flow& flow : session.model.flows) {
    if (!flow.supply || !acts(session.model, flow)) continue;
    Supply& supply = *flow.supply;
    Spout spout(session, flow, supply);
    for (int k = 0; k < 2; ++k) spout.emit(supply.smallest);
  }
}

}  // namespace pawl
