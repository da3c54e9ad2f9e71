#pragma once

#include <algorithm>
#include <cmath>
#include <limits>

#include "physics/forces/forces.hpp"
#include "solver/controller.hpp"
#include "solver/run.hpp"

namespace pawl {

/// A stretch of a run that one method takes, and in which the Model stays as it is.
struct Leg {
  const Model& model;
  State& state;
  const RunOrder& order;
  Observer& observer;
  Controller& controller;
  double end;
  double longestStep = order.longestStep.value_or(std::numeric_limits<double>::infinity());
  bool isFirst = true;
  bool followsEdit = false;
  bool isTrial = false;                  // it only finds the forces
  uint64_t mostFreeCycles = UINT64_MAX;  // the cycle loop hands over once nothing has touched for this many
  Archive* saved = nullptr;              // if the leg goes on from a checkpoint
  Keeper keepRun;                        // saves what outlasts the leg

  /// False if the run is to stop. `keepMethod` saves all that the method needs to go on from here.
  bool poll(const Keeper& keepMethod) const {
    return observer.progress(state.time, state.cycles,
                             [&](Archive& archive) { keepRun(archive), keepMethod(archive); });
  }

  /// Whether anything acts but contact, gravity and constant loads.
  bool isLively() const { return Forces::areIn(model) || controller.hasWork() || order.extension != nullptr; }
  /// In radians: how far the fastest oscillation may go in one step of the cycle loop.
  double turnPerCycle() const { return std::min(50 * std::sqrt(order.tolerance), 0.3); }
  /// Warns if a forced body is further from where it was expected than `allowed`. Returns how far it is.
  double checkLeap(BodyId id, Vec3 expected, double allowed) const;
};

/// The model's energies, and a sum that gains what loads, drives and dampers put into it.
struct Account {
  Account(const Model& model, const State& state);

  Energies energies;
  double supplied;
};

}  // namespace pawl
