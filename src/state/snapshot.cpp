#include "state/snapshot.hpp"

#include <tuple>

namespace pawl {

void shiftInTime(const Model& model, State& state, double lead) {
  const Snapshot then{model, state, lead};
  for (auto& [id, turning] : state.turning) turning.attitude = then.attitude(id);
  model.forEachBody(kEverything, [&](BodyId id) {
    if (!state.angles.empty()) state.angles[id] += then.turn(id);
    BodyState& body = state.bodies[id];
    std::tie(body.position, body.velocity, body.spin) = std::tuple(then.position(id), then.velocity(id), then.spin(id));
  });
  state.time = then.time();
}

}  // namespace pawl
