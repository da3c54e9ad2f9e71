#include "state/connection.hpp"

#include <cmath>
#include <numbers>

namespace pawl {
namespace {

/// The twist is what is left of the relative turn once the axis has been swung back by the shortest way. Its gradient
/// is (n_a + n_b) / (1 + n_a . n_b), so a spring on it stores energy exactly, however the axes part.
void twist(Connection& c, const Connector& connector, const Snapshot& now) {
  const auto attitude = [&](BodyId id) { return id != kNone ? now.attitude(id) : Rotation{}; };
  const auto spin = [&](BodyId id) { return id != kNone ? now.spin(id) : Vec3{}; };
  const Rotation a = attitude(connector.a.body), unturned = attitude(connector.b.body) * connector.unturned;
  const Rotation turn = unturned.inverse() * a;
  const Vec3 axisOfA = a * connector.axisInA, axisOfB = unturned * connector.axisInA;
  const Vec3 gradient = (axisOfA + axisOfB) / (1 + dot(axisOfA, axisOfB));

  constexpr double kTurn = 2 * std::numbers::pi;
  const double angle = 2 * std::atan2(dot(turn.v, connector.axisInA), turn.w);
  c.coordinate = angle + kTurn * std::round((now.cell(connector.turns) - angle) / kTurn);
  c.rate = dot(spin(connector.a.body) - spin(connector.b.body), gradient);
  c.onA = {{}, -gradient}, c.onB = {{}, gradient};
}

}  // namespace

Connection::Connection(const Connector& connector, const Snapshot& now) {
  if (connector.isRotary) {
    twist(*this, connector, now);
    return;
  }
  const Attachment a = attachmentOf(connector.a, now), b = attachmentOf(connector.b, now);
  const Vec3 span = a.position - b.position, velocity = a.velocity - b.velocity;
  coordinate = norm(span);
  // Ends that meet are about to part along their relative velocity.
  const Vec3 direction = coordinate > 0       ? span * (1 / coordinate)
                         : velocity != Vec3{} ? velocity / norm(velocity)
                                              : Vec3{};
  rate = dot(velocity, direction);
  onA = {-direction, cross(direction, a.arm)}, onB = {direction, cross(b.arm, direction)};
}

std::vector<BodyId> bodiesUnder(const Force& force, const Model& model) {
  std::vector<BodyId> ids = model.bodiesOf(force.on);
  if (force.at.body == kNone) std::erase_if(ids, [&](BodyId id) { return model.traitsOf(id).isMassless(); });
  return ids;
}

double effortOf(const Connector& connector, const Snapshot& now) {
  return valueOf(connector.effort, now, Connection(connector, now).arguments()).x;
}

double storedEnergy(const Snapshot& now) {
  double sum = 0;
  for (const Connector& connector : now.model.connectors) {
    if (now.model.acts(connector) && !connector.energy.isZero(0)) {
      sum += valueOf(connector.energy, now, Connection(connector, now).arguments()).x;
    }
  }
  return sum;
}

}  // namespace pawl
