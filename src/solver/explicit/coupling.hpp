#pragma once

#include <vector>

#include "base/keeper.hpp"
#include "solver/explicit/step_control.hpp"

namespace pawl {

/// Joins force laws and control systems, which work on the State, to the cycle loop, which works on Slots. The bodies
/// that they read or move are *wired*, and only those are copied to and fro.
///
/// A cycle is: arrive, act, depart, the sweep, conclude. The leapfrog method knows velocities only between cycles, so
/// laws get one that is carried on by the last acceleration. States take their rates from the middle of the step,
/// where the velocity is exact, so a state that acts as a spring gains no energy. Other cells are predicted and then
/// corrected by the trapezoidal rule. All of it is of second order.
class Coupling {
 public:
  Coupling(const Leg& leg, Forces& forces, Slots& slots, Steering& steering, Team& team);

  /// Brings the wired bodies and the cells in the State to the present instant.
  void arrive(double elapsed, ContactSystem& contacts);
  /// Now and then, tells the step control how fast the laws are.
  void pace(StepControl& control);
  /// The next instant that a cycle must fall on.
  double nextStop() const { return std::min(nextSample_, nextStop_); }
  void findForces();
  /// Runs the control systems and finds the forces. Returns why the leg must end here, if it must.
  std::optional<Ending> act(double elapsed, double next);
  /// Hands the loads and the forced motions to the slots.
  void depart(double elapsed, double next, ContactSystem& contacts);
  /// Adds its own needs to the observer's: a law that an observer reads must not depend on who shares a chunk.
  void widen(Attention& attention) const {
    attention.bodies = std::max(attention.bodies, needed_.bodies), attention.contacts |= needed_.contacts;
  }
  bool readsContacts() const { return needed_.contacts; }
  void conclude(double elapsed, double next);
  /// Between two cycles. In loading, the slots must have been sorted already.
  void keep(Archive& archive);

 private:
  struct Wire {
    BodyId id;
    uint32_t slot, drive;  // the second takes its load, unless it is steered
    Vec3 force;            // its constant one
    Vec3 velocity, spin;   // as given to the laws
    Vec3 linear, angular;  // the slot's, before the last kick; of a forced body, where it has drifted to
  };

  struct Integrand {
    uint32_t cell;
    double lastRate = 0;
  };

  std::vector<BodyId> wire();
  void findSlots();
  /// Moves on by `span`, to an instant `shortBy` before that of the slots' positions and `sinceKick` after that of
  /// their velocities.
  void drift(double span, double shortBy, double sinceKick);
  void drift(Wire& wire, double span, double shortBy, double ahead);
  double missedPower(const Wire& wire) const;
  void takeOver(Wire& wire);
  void drive(Wire& wire, double next);
  template <class Visit>
  double sumOverFree(Visit visit);

  const Leg& leg_;
  State& state_;
  Forces& forces_;
  Slots& slots_;
  Steering& steering_;
  Team& team_;
  std::vector<Wire> free_, forced_;
  Attention needed_;
  Equations equations_;
  LivelinessProbe probe_;
  std::vector<Integrand> centred_, corrected_;  // by the midpoint rule, and by the trapezoidal one
  std::vector<Load> lastLoads_;
  uint64_t rebuilds_ = UINT64_MAX, cyclesToProbe_ = 0;
  double lastKick_ = 0, unbookedKick_ = 0, nextSample_ = 0, nextStop_ = 0;
  bool isFirst_ = false;
  bool mayBeStruck_ = false;  // by a control system, at this instant
};

}  // namespace pawl
