#pragma once

#include <span>
#include <vector>

#include "physics/rotor.hpp"
#include "solver/leg.hpp"

namespace pawl {

/// The motion without contact, and the states, as y' = f(t, y). The State is where f is worked out.
class Equations {
 public:
  /// Numbers of y that are of one kind and belong together.
  struct Group {
    enum class Kind : uint8_t { Position, Velocity, Attitude, Spin, Cell, Kinds };

    Kind kind;
    uint32_t begin, size;
    uint32_t owner;  // a body or a cell
  };

  /// For those of `bodies` that can move. With `turnsAll`, even plain spheres are turned, unless they are particles.
  Equations(const Leg& leg, Forces& forces, Team& team, std::span<const BodyId> bodies, bool turnsAll);

  size_t size() const { return size_; }
  /// The rest of y, work and angles, has no bearing on the choice of step.
  const std::vector<Group>& groups() const { return groups_; }
  /// Those that have a rate.
  const std::vector<uint32_t>& cells() const { return cells_; }
  /// By body: how far from the origin it and the ends of its connectors are, which sets how finely its forces are
  /// rounded.
  std::vector<double> extents() const;
  /// "the motion of ball".
  std::string describe(const Group& group) const;

  double interval = 0;  // if it is above 0, systems with memory are tried too, with this DT

  double workIn(std::span<const double> y) const { return y[firstCell_ + model_.rates.size()]; }
  void pack(std::span<double> y) const;
  /// Puts y into the State, and with it the forced motions and the values of control systems.
  void unpack(double time, std::span<const double> y, Switchboard* board);
  /// Unpacks, and finds the forces too.
  void derive(double time, std::span<const double> y, std::span<double> slope, Switchboard* board);
  /// The same, and then shows the board the conditions of WHEN blocks and of the observer.
  void survey(double time, std::span<const double> y, std::span<double> slope, Switchboard& board);

 private:
  struct Mover {
    BodyId id;
    uint32_t at;
    double inverseMass;
    Vec3 pull;  // the acceleration from gravity and a constant force
  };
  struct Spinner {
    BodyId id;
    uint32_t at;
    Rotor rotor;
    Vec3 moment;
  };

  uint32_t add(Group::Kind kind, uint32_t size, uint32_t owner);

  const Model& model_;
  State& state_;
  Controller& controller_;
  Observer& observer_;
  Forces& forces_;
  Team& team_;
  std::vector<Mover> movers_;
  std::vector<Spinner> spinners_;
  std::vector<uint32_t> cells_;
  std::vector<Group> groups_;
  uint32_t size_ = 0, firstCell_ = 0, firstAngle_ = 0;
};

}  // namespace pawl
