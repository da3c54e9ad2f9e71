#pragma once

// What the actuator and the cylinders share: inner states, and a stroke between two end stops.

#include "language/statements/connectors.hpp"

namespace pawl {

/// By default, an actuator's full force compresses it, or an end stop, by this share of its stroke.
constexpr double kGive = 1e-3;

class ActuatorWriter : public ConnectorWriter {
 public:
  ActuatorWriter(Session& owner, const Arguments& given, ItemKind kind);

  /// `coordinate` and `rate` as the laws of cells read them.
  Term length, speed;

  /// False where a rehearsal may have made up numbers for those it cannot know, which then need not agree.
  bool isCertain() const { return session.doubt == Doubt::None; }
  /// Like setRate, but the cell stands still once the element, or a body of it, is deleted.
  void setInnerRate(uint32_t cell, Term change, std::string_view what);
  /// For the masses that its ends have now.
  double criticalDamping(double stiffness) const;
  /// The pull of stops at two lengths; there is none at 0 or at infinity. Throws if it is built outside them.
  Term endStops(double shortest, double longest, double stiffness, std::string_view remedy);
  std::string show(double value, Dimension of) const { return session.model.units.show(value, of); }
};

void addCylinderStatements(std::vector<Statement>& table);

}  // namespace pawl
