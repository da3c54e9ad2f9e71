#include "solver/equations.hpp"

#include <algorithm>
#include <cmath>

#include "state/connection.hpp"

namespace pawl {
namespace {

using Kind = Equations::Group::Kind;

Vec3 vectorAt(std::span<const double> y, size_t at) { return {y[at], y[at + 1], y[at + 2]}; }
void put(std::span<double> y, size_t at, Vec3 v) { y[at] = v.x, y[at + 1] = v.y, y[at + 2] = v.z; }

/// One that is of unit length already keeps its bits, so that a condition which has just turned true stays so.
Rotation attitudeAt(std::span<const double> y, size_t at) {
  const Rotation q{y[at], vectorAt(y, at + 1)};
  const double squared = square(q.w) + dot(q.v, q.v),
               scale = std::abs(squared - 1) < 1e-15 ? 1 : 1 / std::sqrt(squared);
  return {q.w * scale, q.v * scale};
}

}  // namespace

uint32_t Equations::add(Kind kind, uint32_t size, uint32_t owner) {
  groups_.push_back({kind, size_, size, owner});
  return std::exchange(size_, size_ + size);
}

Equations::Equations(const Leg& leg, Forces& forces, Team& team, std::span<const BodyId> bodies, bool turnsAll)
    : model_(leg.model),
      state_(leg.state),
      controller_(leg.controller),
      observer_(leg.observer),
      forces_(forces),
      team_(team) {
  for (const BodyId id : bodies) {
    const Traits& traits = model_.traitsOf(id);
    if (traits.isFixed && !traits.isForced) continue;
    const double inverseMass = traits.isFixed ? 0 : 1 / model_.mass(id);
    const Vec3 pull = traits.isFixed ? Vec3{} : model_.gravity + traits.force * inverseMass;
    movers_.push_back({id, add(Kind::Position, 3, id), inverseMass, pull});
    add(Kind::Velocity, 3, id);
    const bool isPlain = traits.cluster == kNone && !traits.isFixed && traits.lockedCount() == 0;
    if (!forces.needsAxes(id) && !(turnsAll && isPlain)) continue;
    spinners_.push_back(
        {id, add(Kind::Attitude, 4, id), {model_, state_, id}, traits.isFixed ? Vec3{} : traits.moment});
    add(Kind::Spin, 3, id);
  }
  firstCell_ = size_;
  for (const auto& [cell, rate] : model_.rates) cells_.push_back(cell), add(Kind::Cell, 1, cell);
  cells_.push_back(State::kWork);
  for (const Force& force : model_.forces) cells_.push_back(force.work);
  for (const Connector& connector : model_.connectors) {
    cells_.push_back(connector.work);
    if (connector.isRotary) cells_.push_back(connector.turns);
  }
  firstAngle_ = firstCell_ + static_cast<uint32_t>(cells_.size());
  size_ = firstAngle_ + (state_.angles.empty() ? 0 : 3 * static_cast<uint32_t>(movers_.size()));
}

std::vector<double> Equations::extents() const {
  std::vector<double> extents(model_.bodies.size());
  // Where the other free bodies are in the State depends on what is recorded, so they must not count.
  model_.forEachBody(kEverything, [&](BodyId id) {
    if (model_.traitsOf(id).isFixed) extents[id] = norm(state_.bodies[id].position);
  });
  for (const Mover& mover : movers_) extents[mover.id] = norm(state_.bodies[mover.id].position);
  for (const Connector& connector : model_.connectors) {
    if (!model_.acts(connector)) continue;
    const Snapshot now{model_, state_};
    const double reach =
        std::max(norm(attachmentOf(connector.a, now).position), norm(attachmentOf(connector.b, now).position));
    for (const BodyId id : {connector.a.body, connector.b.body}) {
      if (id != kNone) extents[id] = std::max(extents[id], reach);
    }
  }
  // A formula may read any other body.
  const double least = extents.empty() ? 0 : 1e-6 * std::ranges::max(extents);
  for (double& extent : extents) extent = std::max(extent, least);
  return extents;
}

std::string Equations::describe(const Group& group) const {
  if (group.kind == Kind::Cell) return model_.rates.at(group.owner).subject;
  return (group.kind <= Kind::Velocity ? "the motion of " : "the spin of ") + model_.nameOf(group.owner);
}

void Equations::pack(std::span<double> y) const {
  size_t angle = firstAngle_;
  for (const Mover& mover : movers_) {
    put(y, mover.at, state_.bodies[mover.id].position), put(y, mover.at + 3, state_.bodies[mover.id].velocity);
    if (angle < size_) put(y, std::exchange(angle, angle + 3), state_.angles[mover.id]);
  }
  for (const Spinner& spinner : spinners_) {
    y[spinner.at] = spinner.rotor.turning->attitude.w;
    put(y, spinner.at + 1, spinner.rotor.turning->attitude.v), put(y, spinner.at + 4, state_.bodies[spinner.id].spin);
  }
  for (size_t k = 0; k < cells_.size(); ++k) y[firstCell_ + k] = state_.cells[cells_[k]];
}

void Equations::unpack(double time, std::span<const double> y, Switchboard* board) {
  state_.time = time;
  size_t angle = firstAngle_;
  for (const Mover& mover : movers_) {
    BodyState& body = state_.bodies[mover.id];
    body.position = vectorAt(y, mover.at), body.velocity = vectorAt(y, mover.at + 3);
    if (angle < size_) state_.angles[mover.id] = vectorAt(y, std::exchange(angle, angle + 3));
  }
  for (const Spinner& spinner : spinners_) {
    spinner.rotor.turning->attitude = attitudeAt(y, spinner.at);
    state_.bodies[spinner.id].spin = vectorAt(y, spinner.at + 4);
  }
  for (size_t k = 0; k < cells_.size(); ++k) state_.cells[cells_[k]] = y[firstCell_ + k];
  forces_.impose(board);
  if (interval > 0 || controller_.firstWithMemory() == nullptr) controller_.evaluate(board, interval);
}

void Equations::derive(double time, std::span<const double> y, std::span<double> slope, Switchboard* board) {
  unpack(time, y, board);
  forces_.apply(board, team_);
  const auto loadOn = [&](BodyId id) { return state_.loads.empty() ? Load{} : state_.loads[id]; };
  size_t angle = firstAngle_;
  for (const Mover& mover : movers_) {
    const BodyState& body = state_.bodies[mover.id];
    put(slope, mover.at, body.velocity),
        put(slope, mover.at + 3, mover.pull + loadOn(mover.id).force * mover.inverseMass);
    if (angle < size_) put(slope, std::exchange(angle, angle + 3), body.spin);
  }
  for (const auto& [id, at, rotor, moment] : spinners_) {
    const Vec3 spin = state_.bodies[id].spin, half = spin * 0.5, axis = vectorAt(y, at + 1);
    rotor.turning->spinRate = rotor.rateUnder(moment + loadOn(id).moment) + rotor.gyroscopicRate(spin);
    slope[at] = -dot(half, axis);  // q' = spin q / 2
    put(slope, at + 1, half * y[at] + cross(half, axis)), put(slope, at + 4, rotor.turning->spinRate);
    state_.rates[State::kWork] += dot(moment, spin);
  }
  forces_.findRates(board);
  for (size_t k = 0; k < cells_.size(); ++k) slope[firstCell_ + k] = state_.rates[cells_[k]];
}

void Equations::survey(double time, std::span<const double> y, std::span<double> slope, Switchboard& board) {
  derive(time, y, slope, &board);
  controller_.watch(board);
  observer_.watch({model_, state_, 0, &board});
}

}  // namespace pawl
