#pragma once

// What the statements that make springs, dampers and actuators share.

#include "language/live/law_writer.hpp"
#include "language/session.hpp"

namespace pawl {

/// `point` is in the world, as the model stands. `on` is a body, a marker or the ground.
Anchor anchorAt(Session& session, Item on, Vec3 point);

/// name, a, b, pa, pb.
std::vector<Parameter> lineParameters();

/// Makes a connector from a statement's first arguments: lineParameters, or for a rotary one, name, a and b. Its name
/// is declared at once, so that its options may read its own LENGTH.
class ConnectorWriter : public LawWriter {
 public:
  ConnectorWriter(Session& owner, const Arguments& given, ItemKind kind);

  Item item;
  Term coordinate, rate;  // the arguments of its laws
  double asBuilt = 0;     // the coordinate

  Connector& connector() const { return session.model.connectors[item.id]; }
  /// Both are terms in `coordinate` and `rate`. See Connector.
  void finish(Term effort, Term energy = 0);
  /// A term's value as the model stands; NaN in a rehearsal, unless it is constant.
  double presentValue(Term term) const;
};

}  // namespace pawl
