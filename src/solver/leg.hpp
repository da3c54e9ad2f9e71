#pragma once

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
  uint64_t mostFreeCycles = UINT64_MAX;  // the cycle loop hands over once nothing has touched for this many

  /// Whether anything acts but contact, gravity and constant loads.
  bool isLively() const { return Forces::areIn(model) || controller.hasWork() || order.extension != nullptr; }
};

/// The model's energies, and a sum that gains what loads, drives and dampers put into it.
struct Account {
  Account(const Model& model, const State& state);

  Energies energies;
  double supplied;
};

}  // namespace pawl
